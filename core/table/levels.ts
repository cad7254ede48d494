import { sharedCodes } from '../runtime/shared';
import { allRows } from './rows';
import { levelCounts } from './summary';
import { type FactorColumn, sortLevels } from './table';

/** With `levels` as its levels. Each old level becomes `renamed(level)`, or missing if that is not among them. */
export function withLevels(
  column: FactorColumn,
  levels: readonly string[],
  renamed = (level: string): string => level,
): FactorColumn {
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const recoded = Int32Array.from(column.levels, (level) => codeOf.get(renamed(level)) ?? -1);
  if (recoded.every((code, old) => code === old)) return { ...column, levels };
  const codes = sharedCodes(column.codes.length);
  for (let row = 0; row < codes.length; row++)
    codes[row] = column.codes[row] < 0 ? -1 : recoded[column.codes[row]];
  return { ...column, codes, levels };
}

/** New levels take their alphabetical place, unless the user has chosen an order: then they come last. */
export function addLevels(column: FactorColumn, labels: readonly string[]): FactorColumn {
  const all = [...new Set([...column.levels, ...labels])];
  if (all.length === column.levels.length) return column;
  const isSorted = sortLevels(column.levels).every((level, code) => level === column.levels[code]);
  return withLevels(column, isSorted ? sortLevels(all) : all);
}

export function withoutUnusedLevels(column: FactorColumn): FactorColumn {
  const counts = levelCounts(column, allRows(column.codes.length));
  if (!counts.includes(0)) return column;
  return withLevels(
    column,
    column.levels.filter((_, code) => counts[code] > 0),
  );
}
