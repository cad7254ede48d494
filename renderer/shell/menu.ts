import { TABS } from '../state/view.svelte';
import { goToTab } from './tabs';

/** A menu item named after a tab shows it. Any other reaches whoever listens for `menu:ITEM` on the window. */
export function onMenu(item: string): void {
  const tab = TABS.find((name) => name === item);
  if (tab) void goToTab(tab);
  else window.dispatchEvent(new Event(`menu:${item}`));
}
