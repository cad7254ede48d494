import type { Random } from '../numeric/random';
import { countsOf } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import { sharedCodes } from '../runtime/shared';
import { cellText } from '../table/cell-text';
import { orderRows } from '../table/order';
import type { RowSet } from '../table/rows';
import type { Column } from '../table/table';

const MOST_COUNTED_VALUES = 1e6;

/** Writes each value less `least` into `keys` and counts them, until one is not a whole number. */
function areWhole(
  values: Float64Array,
  rows: RowSet,
  least: number,
  keys: Int32Array,
  counts: Uint32Array,
): boolean {
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    const key = (value - least) | 0;
    if (key + least !== value) return false;
    keys[i] = key;
    counts[key]++;
  }
  return true;
}

/** Gives each row a small whole number that orders and identifies its cell, and counts them. Missing cells come last. */
function countKeys(column: Column, rows: RowSet, keys: Int32Array): Uint32Array {
  if (column.kind === 'categorical') {
    const last = column.levels.length;
    for (let i = 0; i < rows.length; i++) keys[i] = column.codes[rows[i]] < 0 ? last : column.codes[rows[i]];
    const counts = countsOf(keys, last + 1);
    return counts[last] ? counts : counts.slice(0, last);
  }
  const { values, extent } = column;
  const range = extent.max - extent.min + 1;
  if (Number.isInteger(extent.min) && range <= MOST_COUNTED_VALUES) {
    const counts = new Uint32Array(range);
    if (areWhole(values, rows, extent.min, keys, counts)) return counts;
  }
  const keyOf = new Int32Array(values.length);
  let [key, last] = [-1, NaN];
  for (const row of orderRows(rows, column, false)) {
    if (key < 0 || !Object.is(values[row] + 0, last)) key++;
    last = values[row] + 0;
    keyOf[row] = key;
  }
  for (let i = 0; i < rows.length; i++) keys[i] = keyOf[rows[i]];
  return countsOf(keys, key + 1);
}

export interface Groups {
  count: number;
  /** Each row's group. Groups are numbered in the order of their values. */
  codes: Int32Array;
  sizes: Uint32Array;
  label(group: number): string;
}

export type GroupCodes = Omit<Groups, 'label'>;

/** Rows with the same cell form a group. */
export function groupsOf(column: Column, rows: RowSet): Groups {
  const codes = sharedCodes(rows.length);
  const counts = countKeys(column, rows, codes);
  const sizes = counts.includes(0) ? counts.filter((count) => count > 0) : counts;
  if (sizes !== counts) {
    for (let key = 0, group = 0; key < counts.length; key++) if (counts[key]) counts[key] = group++;
    for (let i = 0; i < codes.length; i++) codes[i] = counts[codes[i]];
  }
  return {
    count: sizes.length,
    codes,
    sizes,
    label: (group) => cellText(column, rows[codes.indexOf(group)]),
  };
}

/** `places` group by group, and in their own order within each. Without them, every place from 0. */
export function inGroupOrder(
  { codes, sizes }: Pick<Groups, 'codes' | 'sizes'>,
  places?: Uint32Array,
): Uint32Array {
  const next = new Uint32Array(sizes.length);
  for (let group = 1; group < sizes.length; group++) next[group] = next[group - 1] + sizes[group - 1];
  const sorted = new Uint32Array(codes.length);
  for (let i = 0; i < codes.length; i++) {
    const place = places ? places[i] : i;
    sorted[next[codes[place]]++] = place;
  }
  return sorted;
}

/** Rows that share a group in both form a group. */
export function crossedGroups(first: GroupCodes, second: GroupCodes): GroupCodes {
  const codes = sharedCodes(first.codes.length);
  const metIn = new Int32Array(second.count).fill(-1);
  const pairOf = new Int32Array(second.count);
  const order = inGroupOrder(first);
  let count = 0;
  for (let k = 0; k < order.length; k++) {
    const outer = first.codes[order[k]];
    const inner = second.codes[order[k]];
    if (metIn[inner] !== outer) pairOf[inner] = count++;
    metIn[inner] = outer;
    codes[order[k]] = pairOf[inner];
  }
  return { count, codes, sizes: countsOf(codes, count) };
}

/** Places 0 to `count` − 1 in random order. With `strata`, in their order, and at random only within each. */
export function shuffledPlaces(count: number, random: Random, strata?: Groups): Uint32Array {
  const places = new Uint32Array(count);
  for (let i = 0; i < count; i++) places[i] = i;
  random.shuffle(places);
  checkpoint();
  return strata ? inGroupOrder(strata, places) : places;
}
