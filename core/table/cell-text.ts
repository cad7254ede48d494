import type { Column } from './table';

export const DAY_MS = 86_400_000;

/** Days since 1970-01-01 as "2026-03-14", with as much of the time of day as there is. */
export function dateText(days: number): string {
  const date = new Date(Math.round(days * DAY_MS));
  if (Number.isNaN(date.getTime())) return String(days);
  return date
    .toISOString()
    .replace(/(T00:00:00\.000|:00\.000|\.000)?Z$/, '')
    .replace('T', ' ');
}

/** A cell in full, as text that reads back as the same value. Empty where it is missing. */
export function cellText(column: Column, row: number): string {
  if (column.kind === 'categorical') return column.codes[row] < 0 ? '' : column.levels[column.codes[row]];
  const value = column.values[row];
  return Number.isNaN(value) ? '' : column.kind === 'date' ? dateText(value) : String(value);
}
