import type { Component } from 'svelte';
import { typing } from '../state/session.svelte';
import { type Tab, view } from '../state/view.svelte';

const screens = import.meta.glob<Component>('../*/*Tab.svelte', { import: 'default' });

/** The Data tab is `data/DataTab.svelte`, and so on. Each loads when first needed. */
export async function loadTab(tab: Tab): Promise<Component | undefined> {
  return screens[`../${tab.toLowerCase()}/${tab}Tab.svelte`]?.();
}

/** A field that goes with its tab could no longer commit. */
export async function goToTab(tab: Tab): Promise<void> {
  if (await typing.mayLeave()) view.tab = tab;
}
