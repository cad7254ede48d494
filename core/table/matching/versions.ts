import { checkpoint } from '../../runtime/host';
import { type Column, lengthOf } from '../table';
import { type Groups, groupsOf, scrambled, sizesOf } from './groups';

/** A column in two versions of a file. Both are of one kind. */
export interface ColumnPair {
  old: Column;
  fresh: Column;
  /** The old rows whose cell was not recorded. */
  unknown: Uint32Array;
}

export const UNKNOWN = -1;

/** A column's cells in one list: the old version's rows, then the fresh one's. Equal cells have one code. */
export interface Field extends Groups, ColumnPair {
  oldSizes: Int32Array;
  freshSizes: Int32Array;
  /** The code of missing cells, if there are any. */
  missing: number | undefined;
  /** The chance that two old rows share a value. Where none do, it is as if one pair did. */
  coincidence: number;
}

/** What is known of which rows are the same record. Rows are numbered as in a Field. */
export interface Lineup {
  oldCount: number;
  /** Each row's counterpart in the other version, or −1. */
  partners: Int32Array;
}

function keysOf(column: Column, levelKeys: Map<string, number>): Float64Array {
  // Adding 0 makes −0 a 0, and Infinity, which no cell holds, has one bit pattern where NaN has many.
  if (column.kind !== 'categorical')
    return column.values.map((value) => (value === value ? value + 0 : Infinity));
  for (const level of column.levels) if (!levelKeys.has(level)) levelKeys.set(level, levelKeys.size);
  const keys = column.levels.map((level) => levelKeys.get(level) ?? Infinity);
  return new Float64Array(column.codes).map((code) => (code < 0 ? Infinity : keys[code]));
}

export function fieldOf(pair: ColumnPair): Field {
  checkpoint();
  const oldCount = lengthOf(pair.old);
  const keys = new Float64Array(oldCount + lengthOf(pair.fresh));
  const levelKeys = new Map<string, number>();
  keys.set(keysOf(pair.old, levelKeys));
  keys.set(keysOf(pair.fresh, levelKeys), oldCount);
  const groups = groupsOf(keys);
  const missing = groups.codes[keys.indexOf(Infinity)] as number | undefined;
  for (const row of pair.unknown) groups.codes[row] = UNKNOWN;
  const oldSizes = sizesOf(groups, 0, oldCount);
  const known = oldCount - pair.unknown.length;
  const coincidence = oldSizes.reduce((sum, size) => sum + size * (size - 1), 1) / (known * (known - 1) + 1);
  const freshSizes = sizesOf(groups, oldCount, keys.length);
  return { ...pair, ...groups, oldSizes, freshSizes, missing, coincidence };
}

export const emptyLineup = (oldCount: number, freshCount: number): Lineup => ({
  oldCount,
  partners: new Int32Array(oldCount + freshCount).fill(-1),
});

/** Does nothing if either row has a partner already. */
export function link({ partners }: Lineup, old: number, fresh: number): void {
  if (partners[old] >= 0 || partners[fresh] >= 0) return;
  partners[old] = fresh;
  partners[fresh] = old;
}

export const linkCount = ({ partners, oldCount }: Lineup): number =>
  partners.subarray(0, oldCount).reduce((count, partner) => count + Number(partner >= 0), 0);

export interface Likeness {
  /** Counts of cells. One that was not recorded is neither. */
  agreeing: number;
  differing: number;
  /** That another record would agree in those cells. */
  chance: number;
}

export function likenessOf(fields: readonly Field[], old: number, fresh: number): Likeness {
  const likeness = { agreeing: 0, differing: 0, chance: 1 };
  for (const field of fields) {
    const code = field.codes[old];
    if (code === field.codes[fresh]) {
      likeness.agreeing++;
      likeness.chance *= Math.max(field.coincidence, (field.oldSizes[code] - 1) / lengthOf(field.old));
    } else if (code !== UNKNOWN) likeness.differing++;
  }
  return likeness;
}

/** Whether the columns have so few values between them that a new or corrected row may well read as another did. */
export const areCoarse = (fields: readonly Field[], oldCount: number): boolean =>
  fields.reduce((chance, { coincidence }) => chance * coincidence, oldCount) > 1;

/** The share of linked rows in which a column is unchanged. */
export function agreementOf({ codes }: Field, { partners, oldCount }: Lineup): number {
  let compared = 0;
  let agreeing = 0;
  for (let row = 0; row < oldCount; row++) {
    if (partners[row] < 0 || codes[row] === UNKNOWN) continue;
    compared++;
    if (codes[row] === codes[partners[row]]) agreeing++;
  }
  return compared && agreeing / compared;
}

const HASH_RANGE = 2 ** 52;

/** In place. A row's hash is the sum of its cells' modulo 2⁵², so that a sign of −1 takes a column out again. */
export function addToHashes(hashes: Float64Array, { codes }: Field, place: number, sign: 1 | -1): void {
  const salt = scrambled(place + 1);
  for (let row = 0; row < hashes.length; row++) {
    const low = scrambled((codes[row] === UNKNOWN ? ~row : codes[row]) ^ salt);
    const sum = hashes[row] + sign * ((scrambled(low + salt) >>> 12) * 2 ** 32 + (low >>> 0));
    hashes[row] = sum < 0 ? sum + HASH_RANGE : sum >= HASH_RANGE ? sum - HASH_RANGE : sum;
  }
}

export function rowHashes(fields: readonly Field[], { partners }: Lineup): Float64Array {
  const hashes = new Float64Array(partners.length);
  fields.forEach((field, place) => addToHashes(hashes, field, place, 1));
  return hashes;
}
