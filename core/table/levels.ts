import { sharedCodes } from '../runtime/shared';
import { areInOrder, placesAmong, sortLevels } from './level-order';
import { allRows } from './rows';
import { levelCounts } from './summary';
import type { FactorColumn } from './table';

/** `recoded` gives each old code's new one, or −1. */
function withCodes(column: FactorColumn, levels: readonly string[], recoded: Int32Array): FactorColumn {
  let same = 0;
  while (same < recoded.length && recoded[same] === same) same++;
  if (same === recoded.length) return { ...column, levels };
  const old = column.codes;
  const codes = sharedCodes(old.length);
  for (let row = 0; row < codes.length; row++) codes[row] = old[row] < 0 ? -1 : recoded[old[row]];
  return { ...column, codes, levels };
}

const FEW_LABELS = 4;

/** Each label's place in `levels`, or −1. One typed cell may be joining a million others, so those get no index. */
function codesAmong(levels: readonly string[], labels: readonly string[]): Int32Array {
  if (labels.length <= FEW_LABELS) return Int32Array.from(labels, (label) => levels.indexOf(label));
  const codeOf = new Map(labels.map((label) => [label, -1]));
  levels.forEach((level, code) => codeOf.has(level) && codeOf.set(level, code));
  return Int32Array.from(labels, (label) => codeOf.get(label) ?? -1);
}

/** With `levels` as its levels. Each old level becomes `renamed(level)`, or missing if that is not among them. */
export function withLevels(
  column: FactorColumn,
  levels: readonly string[],
  renamed = (level: string): string => level,
): FactorColumn {
  return withCodes(
    column,
    levels,
    codesAmong(
      levels,
      column.levels.map((level) => renamed(level)),
    ),
  );
}

/** New levels take their alphabetical place, unless the user has chosen an order: then they come last. */
export function addLevels(column: FactorColumn, labels: readonly string[]): FactorColumn {
  const old = column.levels;
  const known = codesAmong(old, labels);
  const fresh = [...new Set(labels.filter((_, k) => known[k] < 0))];
  if (!fresh.length) return column;
  if (!areInOrder(old)) return { ...column, levels: old.concat(fresh) };
  const sorted = sortLevels(fresh);
  const places = placesAmong(old, sorted);
  const recoded = new Int32Array(old.length);
  for (let code = 0, k = 0; code < old.length; code++) {
    while (k < places.length && places[k] === code) k++;
    recoded[code] = code + k;
  }
  const levels = old.concat(sorted);
  old.forEach((level, code) => (levels[recoded[code]] = level));
  sorted.forEach((level, k) => (levels[places[k] + k] = level));
  return withCodes(column, levels, recoded);
}

/**
 * An identifier's edit: what adding `label`, writing it to `row` and dropping the unused level would give, in one pass.
 * Undefined unless the label is new and the row is alone in its level.
 */
export function withLoneCellRenamed(
  column: FactorColumn,
  row: number,
  label: string,
): FactorColumn | undefined {
  const { codes: old, levels: known } = column;
  const counts = levelCounts(column, allRows(old.length));
  const from = old[row];
  if (counts[from] !== 1 || counts.includes(0) || known.includes(label)) return undefined;
  const place = areInOrder(known) ? placesAmong(known, [label])[0] : known.length;
  const codes = sharedCodes(old.length);
  for (let i = 0; i < old.length; i++) codes[i] = old[i] + Number(old[i] >= place) - Number(old[i] > from);
  codes[row] = place - Number(place > from);
  // Joining slices copies a long list ten times quicker than `toSpliced` or a loop does.
  const levels =
    place > from
      ? known.slice(0, from).concat(known.slice(from + 1, place), label, known.slice(place))
      : known.slice(0, place).concat(label, known.slice(place, from), known.slice(from + 1));
  return { kind: 'categorical', name: column.name, codes, levels };
}

export function withoutUnusedLevels(column: FactorColumn): FactorColumn {
  const counts = levelCounts(column, allRows(column.codes.length));
  if (!counts.includes(0)) return column;
  const recoded = new Int32Array(counts.length);
  let kept = 0;
  for (let code = 0; code < counts.length; code++) recoded[code] = counts[code] ? kept++ : -1;
  const levels = column.levels.filter((_, code) => counts[code]);
  return withCodes(column, levels, recoded);
}
