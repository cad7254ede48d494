import { TABS, view } from '../state/view.svelte';

/** A menu item named after a tab shows it. Any other reaches whoever listens for `menu:ITEM` on the window. */
export function onMenu(item: string): void {
  const tab = TABS.find((name) => name === item);
  if (tab) view.tab = tab;
  else window.dispatchEvent(new Event(`menu:${item}`));
}
