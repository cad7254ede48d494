import { distance } from 'fastest-levenshtein';

/** 12345 as "12,345". */
export const countText = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** "1 row", "2 rows". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${countText(count)} ${count === 1 ? noun : plural}`;

/** The first `most` items, and then how many more there are. */
export function firstOf(items: readonly string[], most: number, total = items.length): string[] {
  const shown = items.slice(0, most);
  return total > shown.length ? [...shown, `${countText(total - shown.length)} more`] : shown;
}

/** "a", "a and b", "a, b, c and 4 more". `total` is for a list that has been cut short already. */
export function listText(items: readonly string[], most = 8, total = items.length): string {
  const shown = firstOf(items, most, total);
  return shown.length < 2 ? shown.join() : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

type RowNamer = (row: number) => string | undefined;

/** Table positions, from 0, as the user counts them: "row 4", "rows 2, 3 and 9 more". For a refusal, which cannot show its rows. */
export function firstRowsText(rows: ArrayLike<number>, most = 8, nameOf?: RowNamer): string {
  const names = Array.from(
    { length: Math.min(most, rows.length) },
    (_, i) => nameOf?.(rows[i]) ?? String(rows[i] + 1),
  );
  return `${rows.length === 1 ? 'row' : 'rows'} ${listText(names, most, rows.length)}`;
}

/** "rows 2, 3 and 9", or past `most` of them only "37 rows". */
export const rowsText = (rows: ArrayLike<number>, most = 8, nameOf?: RowNamer): string =>
  rows.length > most ? counted(rows.length, 'row') : firstRowsText(rows, most, nameOf);

/** As many rows as a notice should carry for "Show rows". */
export const noticeRows = (rows: ArrayLike<number>): number[] =>
  Array.from({ length: Math.min(rows.length, 10_000) }, (_, i) => rows[i]);

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** " Did you mean x?" where one of `known` is close to `name`, and otherwise nothing. */
export function suggestion(name: string, known: readonly string[]): string {
  let best = { text: '', gap: Math.max(1, name.length / 2) + 0.1 };
  for (const text of known) {
    // A header of two rows puts a group’s name first.
    const gap = text.endsWith(` ${name}`) ? 0.5 : distance(name.toLowerCase(), text.toLowerCase());
    if (gap < best.gap) best = { text, gap };
  }
  return best.text && ` Did you mean ${best.text}?`;
}

/** A model's short name, which never changes. */
export const modelHandle = (id: number): string => `M${id}`;
