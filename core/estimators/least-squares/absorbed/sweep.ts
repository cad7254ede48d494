import { givenLayout, type Layout } from '../../../design/layout';
import { LANES, type Sweep, withEmptied } from '../../../design/sweeps';
import type { Moments } from '../../../linear/moments';
import { indices, mean } from '../../../numeric/sums';
import { packedIndex } from '../../../numeric/symmetric';
import { checkpoint } from '../../../runtime/host';
import type { Pairs } from './pairs';
import { LEAST_LEFT, prepareReduced, solveReduced } from './reduced';
import { sumColumns } from './sums';

/** A column's least-squares fit by the factors: `mean` plus one effect for a row's level of each of `Pairs.factors`. */
export interface Effects {
  mean: number;
  byFactor(): Float64Array[];
  /** The column's weighted sum of squares about its mean, and what is too little of it to be more than rounding. */
  squares: number;
  floor: number;
}

/** In place. A row whose code is −1 becomes NaN. */
export function subtractEffects(values: Float64Array, codes: Int32Array, effects: Float64Array): void {
  for (let i = 0; i < values.length; i++) values[i] -= codes[i] < 0 ? NaN : effects[codes[i]];
}

/** The swept columns' cross-products with no pass over the rows: the columns' own, less what the factors explain. */
interface Difference {
  /** Packed, with the constant first. */
  products: Float64Array;
  /** How many times the subtraction magnifies errors. NaN or infinite if it leaves nothing of a column. */
  magnification: number;
}

/** What the factors do not explain of some columns. It is formed as the layout is read, and never held whole. */
export interface Swept {
  layout: Layout;
  effects: Effects[];
  /** Only where all the columns were swept at once. */
  difference?: Difference;
}

const SAMPLED_ROWS = 64;

/** Levels that are weakly linked can have huge effects that cancel, so their squares count beside the column's own. */
function differenceOf(
  own: Float64Array,
  explained: Float64Array,
  effectSquares: readonly number[],
): Difference {
  const products = new Float64Array(own.length);
  products[0] = own[0];
  const losses = effectSquares.map((squares, j) => {
    for (let k = 0; k <= j; k++)
      products[packedIndex(j + 1, k + 1)] = own[packedIndex(j + 1, k + 1)] - explained[packedIndex(j, k)];
    const diagonal = packedIndex(j + 1, j + 1);
    return (own[diagonal] + squares) / Math.max(0, products[diagonal]);
  });
  return { products, magnification: Math.max(...losses) };
}

function sweepTogether(
  pairs: Pairs,
  columns: readonly Float64Array[],
): { sweep: Sweep; effects: Effects[]; difference: Difference } {
  const { factors, rest, weights, firsts } = pairs;
  // Columns are taken from origins among their values, so that a large offset costs no digits.
  const origins = columns.map((values) => mean(values.subarray(0, SAMPLED_ROWS)));
  const sums = sumColumns({ columns, origins, weights }, [factors[0], rest], () => prepareReduced(pairs));
  const [totalWeight] = sums.products;
  const centres = columns.map((_, j) => sums.products[packedIndex(j + 1, 0)] / totalWeight);
  const squares = centres.map((centre, j) =>
    Math.max(0, sums.products[packedIndex(j + 1, j + 1)] - totalWeight * centre ** 2),
  );
  const { byLevel, effectSquares, effects: lanes, products } = solveReduced(pairs, sums, squares);
  const effects = columns.map((_, j) => {
    const centre = origins[j] + centres[j];
    const floor = Math.max(LEAST_LEFT * squares[j], 2 ** -100 * totalWeight * centre ** 2);
    const others = firsts.slice(1).map((end, k) => byLevel.subarray(LANES * firsts[k], LANES * end));
    return {
      mean: centre,
      byFactor: () => [lane(lanes.groups, j, -centres[j]), ...others.map((own) => lane(own, j))],
      squares: squares[j],
      floor,
    };
  });
  const ways: Sweep['ways'] = [
    { codes: factors[0].codes, effects: lanes.groups },
    { codes: rest.codes, effects: lanes.combinations },
  ];
  return {
    sweep: { origins, ways, emptied: [] },
    effects,
    difference: differenceOf(sums.products, products, effectSquares),
  };
}

function lane(lanes: Float64Array, place: number, plus = 0): Float64Array {
  const values = new Float64Array(lanes.length / LANES);
  for (let k = 0; k < values.length; k++) values[k] = lanes[k * LANES + place] + plus;
  return values;
}

/** The columns follow those that are swept already, and are not written to. */
export function sweep(pairs: Pairs, columns: readonly Float64Array[], before?: Layout): Swept {
  const batches = indices(Math.ceil(columns.length / LANES)).map((k) => {
    checkpoint({ label: 'Absorbing', fraction: (k * LANES) / columns.length });
    return sweepTogether(pairs, columns.slice(k * LANES, (k + 1) * LANES));
  });
  const earlier = before?.dense.flatMap(({ given }) => (given ? [given] : [])) ?? [];
  const sweeps = [...(before?.sweeps ?? []), ...batches.map((batch) => batch.sweep)];
  return {
    layout: { ...givenLayout([...earlier, ...columns]), sweeps },
    effects: batches.flatMap(({ effects }) => effects),
    difference: sweeps.length === 1 ? batches[0]?.difference : undefined,
  };
}

/** The moments, with the layout that gives them: in it, a newly swept column of which only rounding is left is all 0. */
export function sweptMoments(
  { layout, effects }: Swept,
  moments: (layout: Layout) => Moments,
): { layout: Layout; moments: Moments } {
  const first = moments(layout);
  const start = layout.dense.length - effects.length;
  const emptied = effects.flatMap(({ floor }, j) =>
    Number.isFinite(floor) && first.magnitudes[start + j] <= floor ? [start + j - 1] : [],
  );
  if (!emptied.length) return { layout, moments: first };
  const cleared = { ...layout, sweeps: withEmptied(layout.sweeps ?? [], emptied) };
  return { layout: cleared, moments: moments(cleared) };
}
