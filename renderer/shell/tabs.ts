import type { Component } from 'svelte';
import type { Tab } from '../state/view.svelte';

const screens = import.meta.glob<Component>('../*/*Tab.svelte', { import: 'default' });

/** The Data tab is `data/DataTab.svelte`, and so on. Each loads when first needed. */
export async function loadTab(tab: Tab): Promise<Component | undefined> {
  return screens[`../${tab.toLowerCase()}/${tab}Tab.svelte`]?.();
}

/** One tab in each idle moment, so that none is waited for later. */
export function prefetchTabs([next, ...rest]: readonly Tab[]): void {
  if (next) requestIdleCallback(() => void loadTab(next).then(() => prefetchTabs(rest)));
}
