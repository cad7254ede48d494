import type { Random } from '../numeric/random';
import { cellText } from '../table/cell-text';
import type { RowSet } from '../table/rows';
import type { Column } from '../table/table';

/** A number for each row that orders and identifies its cell. Missing cells are alike, and come last. */
function keysOf(column: Column, rows: RowSet): Float64Array {
  const keys = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const key = column.kind === 'categorical' ? column.codes[rows[i]] : column.values[rows[i]];
    keys[i] = key !== key || (column.kind === 'categorical' && key < 0) ? Infinity : key + 0;
  }
  return keys;
}

export interface Groups {
  count: number;
  /** Each row's group. Groups are numbered in the order of their values. */
  codes: Int32Array;
  sizes: Uint32Array;
  label(group: number): string;
}

/** Rows with the same cell form a group. */
export function groupsOf(column: Column, rows: RowSet): Groups {
  const keys = keysOf(column, rows);
  const distinct = Float64Array.from(new Set(keys)).sort();
  const codeOf = new Map(Array.from(distinct, (key, code) => [key, code]));
  const codes = new Int32Array(rows.length);
  const [sizes, members] = [new Uint32Array(distinct.length), new Uint32Array(distinct.length)];
  for (let i = 0; i < rows.length; i++) {
    const code = (codes[i] = codeOf.get(keys[i]) as number);
    sizes[code]++;
    members[code] = rows[i];
  }
  return { count: distinct.length, codes, sizes, label: (group) => cellText(column, members[group]) };
}

/** Places 0 to `count` − 1 in random order. With `strata`, in their order, and at random only within each. */
export function shuffledPlaces(count: number, random: Random, strata?: Groups): Uint32Array {
  const places = new Uint32Array(count);
  for (let i = 0; i < count; i++) places[i] = i;
  random.shuffle(places);
  if (!strata) return places;
  const next = new Uint32Array(strata.count);
  for (let group = 1; group < strata.count; group++) next[group] = next[group - 1] + strata.sizes[group - 1];
  const sorted = new Uint32Array(count);
  for (let i = 0; i < count; i++) sorted[next[strata.codes[places[i]]]++] = places[i];
  return sorted;
}
