import type { Component, Snippet } from 'svelte';

export type Icon = Component<{ size?: number }>;

/** Gets the attributes that make an element open something, to be spread on it. */
export type Trigger = Snippet<[Record<string, unknown>]>;

export interface Option<Value> {
  value: Value;
  label: string;
  disabled?: boolean;
}

/** Options that are their own labels. */
export const optionsOf = <Name extends string>(names: readonly Name[]): Option<Name>[] =>
  names.map((name) => ({ value: name, label: name }));

export interface MenuAction {
  label: string;
  onSelect?: () => void;
  /** Grey text at the right, such as a shortcut or an example. */
  hint?: string;
  /** Makes the item one of a set of choices. */
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  /** A submenu. */
  items?: readonly MenuItem[];
}

export type MenuItem = MenuAction | { heading: string } | 'separator';
