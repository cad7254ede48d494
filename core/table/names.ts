import type { Column } from './table';

/** `name`, or the first of name_2, name_3 and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}_${count}`;
  return free;
}

/** On one line, and without the backticks that quote names in formulas. */
export const cleanName = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll('`', "'")
    .trim();

export const defaultName = (position: number): string => `column${position + 1}`;

/** What tables, axes and sentences call a column: "Body weight", or with its unit "Body weight (kg)". */
export function displayName(
  { name, label, unit }: Pick<Column, 'name' | 'label' | 'unit'>,
  { withUnit = false } = {},
): string {
  const shown = label || name;
  return withUnit && unit ? `${shown} (${unit})` : shown;
}
