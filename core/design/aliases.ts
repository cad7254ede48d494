import { filterRows, type RowSet } from '../table/rows';
import type { Column } from '../table/table';
import { fewValues, valuesOf } from './variable-kinds';

export const MOST_FACTORS = 20;

/** A product of factors, by their positions, with the sign that it carries in its alias group. */
export interface Effect {
  factors: number[];
  sign: 1 | -1;
}

export interface AliasStructure {
  names: string[];
  /** The number of distinct runs, without centre points. */
  runs: number;
  /** Whether every pair of effects is either identical or unrelated. */
  isRegular: boolean;
  /** The defining relation: the products that are constant over the runs, shortest first. */
  words: Effect[];
  /** Effects of up to `order` factors that have the same column, but for its sign. */
  groups: Effect[][];
  order: number;
}

const bitsOf = (mask: number): number[] => [...Array(MOST_FACTORS).keys()].filter((bit) => mask & (1 << bit));
const bitCount = (mask: number): number => (mask ? 1 + bitCount(mask & (mask - 1)) : 0);

/** The rows that are not centre points, where several three-level columns are all at their middle value. */
function cornerRows(columns: readonly Column[], rows: RowSet): RowSet {
  const middles = columns.flatMap((column) => {
    const levels = column.kind === 'numeric' ? fewValues(valuesOf(column), rows, 3) : null;
    return levels?.length === 3 ? [{ values: valuesOf(column), middle: levels[1] }] : [];
  });
  if (middles.length < 2) return rows;
  return filterRows(rows, (row) => middles.some(({ values, middle }) => values[row] !== middle));
}

/** A basis, over the integers modulo 2, for the differences between runs. */
function basisOf(runs: readonly number[]): number[] {
  const basis: number[] = [];
  for (const run of runs) {
    const rest = basis.reduce((left, vector) => Math.min(left, left ^ vector), run ^ runs[0]);
    if (rest) basis.push(rest);
  }
  return basis;
}

/**
 * Which effects of the two-level columns share a column. A run is a mask of the factors at their low level, so an
 * effect's value there is the parity of `effect & run`; two effects are aliased when those agree on a basis of the runs.
 */
export function aliasStructure(columns: readonly Column[], allRows: RowSet): AliasStructure | null {
  const rows = cornerRows(columns, allRows);
  const factors = columns
    .flatMap((column) => {
      const values = valuesOf(column);
      const levels = fewValues(values, rows, 2);
      const isTwoLevel =
        levels?.length === 2 &&
        (column.kind !== 'categorical' || levels[0] >= 0) &&
        rows.every((row) => values[row] >= levels[0]);
      return isTwoLevel ? [{ name: column.name, values, low: levels[0] }] : [];
    })
    .slice(0, MOST_FACTORS);
  if (factors.length < 3) return null;
  const masks = new Uint32Array(rows.length);
  factors.forEach(({ values, low }, bit) =>
    rows.forEach((row, i) => (masks[i] |= +(values[row] === low) << bit)),
  );
  const runs = [...new Set(masks)];
  const basis = basisOf(runs);
  if (basis.length === factors.length) return null;

  const order = factors.length <= 8 ? 3 : 2;
  const signatures = new Uint32Array(2 ** factors.length);
  factors.forEach((_, bit) => {
    const own = basis.reduce((signature, vector, j) => signature | (((vector >> bit) & 1) << j), 0);
    for (let mask = 0; mask < 1 << bit; mask++) signatures[mask | (1 << bit)] = signatures[mask] ^ own;
  });
  const wanted: { mask: number; bits: number[] }[] = [];
  for (let mask = 1; mask < signatures.length; mask++)
    if (!signatures[mask] || bitCount(mask) <= order) wanted.push({ mask, bits: bitsOf(mask) });
  wanted.sort(
    (a, b) => a.bits.length - b.bits.length || a.bits.reduce((gap, bit, i) => gap || bit - b.bits[i], 0),
  );

  const groups = new Map([[0, { leader: 0, effects: [] as Effect[] }]]);
  for (const { mask, bits } of wanted) {
    const group = groups.get(signatures[mask]) ?? { leader: mask, effects: [] };
    group.effects.push({ factors: bits, sign: bitCount((mask ^ group.leader) & runs[0]) % 2 ? -1 : 1 });
    groups.set(signatures[mask], group);
  }
  const [words, ...others] = [...groups.values()].map(({ effects }) => effects);
  const names = factors.map(({ name }) => name);
  return {
    names,
    runs: runs.length,
    isRegular: runs.length === 2 ** basis.length,
    words,
    groups: others,
    order,
  };
}
