import { sharedCodes } from '../runtime/shared';
import { levelOrder } from './level-order';
import { allRows } from './rows';
import { levelCounts } from './summary';
import type { FactorColumn } from './table';

/** `recoded` gives each old code's new one, or −1. */
function withCodes(column: FactorColumn, levels: readonly string[], recoded: Int32Array): FactorColumn {
  if (recoded.every((code, old) => code === old)) return { ...column, levels };
  const codes = sharedCodes(column.codes.length);
  for (let row = 0; row < codes.length; row++)
    codes[row] = column.codes[row] < 0 ? -1 : recoded[column.codes[row]];
  return { ...column, codes, levels };
}

/** With `levels` as its levels. Each old level becomes `renamed(level)`, or missing if that is not among them. */
export function withLevels(
  column: FactorColumn,
  levels: readonly string[],
  renamed = (level: string): string => level,
): FactorColumn {
  const labels = column.levels.map((level) => renamed(level));
  // Keyed by the column's own levels, since one typed cell may be joining a million others.
  const codeOf = new Map(labels.map((label) => [label, -1]));
  levels.forEach((level, code) => codeOf.has(level) && codeOf.set(level, code));
  return withCodes(
    column,
    levels,
    Int32Array.from(labels, (label) => codeOf.get(label) ?? -1),
  );
}

/** With the levels at `places` in `labels`, which begins with the column's own. */
function withLevelsAt(
  column: FactorColumn,
  labels: readonly string[],
  places: readonly number[],
): FactorColumn {
  const recoded = new Int32Array(column.levels.length).fill(-1);
  places.forEach((place, code) => place < recoded.length && (recoded[place] = code));
  return withCodes(
    column,
    places.map((place) => labels[place]),
    recoded,
  );
}

/** New levels take their alphabetical place, unless the user has chosen an order: then they come last. */
export function addLevels(column: FactorColumn, labels: readonly string[]): FactorColumn {
  const fresh = new Set(labels);
  for (const level of column.levels) fresh.delete(level);
  if (!fresh.size) return column;
  const all = [...column.levels, ...fresh];
  const places = levelOrder(all);
  const isSorted = places
    .filter((place) => place < column.levels.length)
    .every((place, code) => place === code);
  return isSorted ? withLevelsAt(column, all, places) : { ...column, levels: all };
}

export function withoutUnusedLevels(column: FactorColumn): FactorColumn {
  const counts = levelCounts(column, allRows(column.codes.length));
  if (!counts.includes(0)) return column;
  return withLevelsAt(
    column,
    column.levels,
    [...counts.keys()].filter((code) => counts[code] > 0),
  );
}
