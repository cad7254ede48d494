import type { Component } from 'svelte';
import { typing } from '../state/session.svelte';
import { type Tab, view } from '../state/view.svelte';

const screens = import.meta.glob<Component>('../*/*Tab.svelte', { import: 'default' });

/** The Data tab is `data/DataTab.svelte`, and so on. Each loads when first needed. */
export async function loadTab(tab: Tab): Promise<Component | undefined> {
  return screens[`../${tab.toLowerCase()}/${tab}Tab.svelte`]?.();
}

/** One tab in each idle moment, so that none is waited for later. */
export function prefetchTabs([next, ...rest]: readonly Tab[]): void {
  if (next) requestIdleCallback(() => void loadTab(next).then(() => prefetchTabs(rest)));
}

/** A field that goes with its tab could no longer commit. */
export async function goToTab(tab: Tab): Promise<void> {
  if (await typing.mayLeave()) view.tab = tab;
}
