import { indices } from '../numeric/sums';
import { filterRows, type RowSet } from '../table/rows';
import { fewValues } from '../table/summary';
import { type Column, storedValues } from '../table/table';

const MOST_FACTORS = 20;

/** A two-level experiment. An effect is a mask of factors, and a run is the mask of those at their low level. */
interface TwoLevelDesign {
  names: string[];
  /** Distinct, and without centre points. */
  runs: number[];
}

/** A product of factors, by their positions, with its share in the estimate of the first effect of its group. */
export interface Effect {
  factors: number[];
  weight: number;
}

export interface AliasStructure {
  /** Whether every pair of effects is either identical or unrelated. */
  isRegular: boolean;
  /** The defining relation: the products that are constant over the runs, shortest first. */
  words: Effect[];
  /** Effects of up to `order` factors that are estimated together. */
  groups: Effect[][];
  order: number;
}

export const bitsOf = (mask: number): number[] => indices(MOST_FACTORS).filter((bit) => mask & (1 << bit));
export const bitCount = (mask: number): number => (mask ? 1 + bitCount(mask & (mask - 1)) : 0);
const valueAt = (effect: number, run: number): number => (bitCount(effect & run) % 2 ? -1 : 1);

/** The rows that are not centre points, where several three-level columns are all at their middle value. */
function cornerRows(columns: readonly Column[], rows: RowSet): RowSet {
  const middles = columns.flatMap((column) => {
    const levels = column.kind === 'numeric' ? fewValues(storedValues(column), rows, 3) : null;
    return levels?.length === 3 ? [{ values: storedValues(column), middle: levels[1] }] : [];
  });
  if (middles.length < 2) return rows;
  return filterRows(rows, (row) => middles.some(({ values, middle }) => values[row] !== middle));
}

/** The two-level columns among a model's `own` and the `others`, less any other that only relabels an earlier one. */
export function twoLevelDesign(
  own: readonly Column[],
  others: readonly Column[],
  allRows: RowSet,
): TwoLevelDesign | null {
  const rows = cornerRows(own, allRows);
  const names: string[] = [];
  const masks = new Uint32Array(rows.length);
  for (const column of [...own, ...others]) {
    const isOwn = own.includes(column);
    if (names.length === MOST_FACTORS || (!isOwn && names.length < 2)) break;
    const values = storedValues(column);
    const [low, high] = fewValues(values, rows, 2) ?? [];
    if (high === undefined || (column.kind === 'categorical' && low < 0)) continue;
    if (rows.some((row) => Number.isNaN(values[row]))) continue;
    const differs = (bit: number, i: number): number => ((masks[i] >> bit) & 1) ^ +(values[rows[i]] === low);
    if (!isOwn && names.some((_, bit) => masks.every((_, i) => differs(bit, i) === differs(bit, 0))))
      continue;
    for (let i = 0; i < rows.length; i++) if (values[rows[i]] === low) masks[i] |= 1 << names.length;
    names.push(column.name);
  }
  return names.length < 3 ? null : { names, runs: [...new Set(masks)] };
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

/** Two effects have the same column, but for its sign, when their values agree on a basis of the runs. */
function completeAliases({ names, runs }: TwoLevelDesign, basis: readonly number[]): AliasStructure {
  const order = names.length <= 8 ? 3 : 2;
  const signatures = new Uint32Array(2 ** names.length);
  names.forEach((_, bit) => {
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
    group.effects.push({ factors: bits, weight: valueAt(mask ^ group.leader, runs[0]) });
    groups.set(signatures[mask], group);
  }
  const [words, ...others] = [...groups.values()].map(({ effects }) => effects);
  return { isRegular: runs.length === 2 ** basis.length, words, groups: others, order };
}

/** With orthogonal main effects, as in a Plackett-Burman design, an interaction's share in one is the mean of their product. */
function partialAliases({ names, runs }: TwoLevelDesign): AliasStructure | null {
  const meanOf = (effect: number): number =>
    runs.reduce((sum, run) => sum + valueAt(effect, run), 0) / runs.length;
  const mains = names.map((_, bit) => 1 << bit);
  const pairs = mains.flatMap((a, i) => mains.slice(i + 1).map((b) => a | b));
  if ([...mains, ...pairs].some((effect) => meanOf(effect))) return null;
  const groups = mains.map((main) =>
    [main, ...pairs]
      .map((effect) => ({ factors: bitsOf(effect), weight: meanOf(main ^ effect) }))
      .filter(({ weight }) => weight),
  );
  return { isRegular: false, words: [], groups, order: 2 };
}

/** Null for a full factorial, and for runs that follow no fractional design. A few lost runs are allowed for. */
export function aliasStructure(design: TwoLevelDesign): AliasStructure | null {
  const basis = basisOf(design.runs);
  const isMostlyRun = design.runs.length > 0.75 * 2 ** basis.length;
  if (!isMostlyRun) return partialAliases(design);
  return basis.length < design.names.length ? completeAliases(design, basis) : null;
}
