import { LANES } from '../../../design/sweeps';
import { InputError } from '../../../notice/notice';
import { packedLength } from '../../../numeric/symmetric';
import { codesIn, type KernelWorkspace, openWorkspace } from '../../../numeric/workspace';
import { checkpoint } from '../../../runtime/host';
import { forEachBatch, meetingsOf, unlinkedSets } from './meetings';
import type { Pairs } from './pairs';

// With D₁ the largest factor's indicators and D₂ the others', the others' effects solve Sb = D₂′W(x − its means
// by D₁), where S = D₂′WD₂ − D₂′WD₁(D₁′WD₁)⁻¹D₁′WD₂. S is singular, which conjugate gradients do not mind.

/** As shares of a column's sum of squares: what the levels' means may still hold, and what counts as nothing left. */
const TOLERANCE = 1e-26;
export const LEAST_LEFT = 1e-17;
/** Below this, relative to the levels' weights, S is 0 in a direction. */
const LEAST_CURVATURE = 1e-12;

/** A row of `LANES` entries, one for each column, for each group of the largest factor and for each combination. */
export type Lanes = Record<'groups' | 'combinations', Float64Array>;

/** With a row of lanes for each of the other factors' levels. */
type Vector = 'solution' | 'residual' | 'direction' | 'image';

interface Room {
  vectors: Record<Vector, Float64Array>;
  /** residual = the right sides. */
  rights(): void;
  /** image = S × direction. */
  times(): void;
  /** Every effect, given the other factors' in `solution`. They take the place of the sums. */
  effects(): Explained;
}

interface Explained {
  effects: Lanes;
  /** The packed cross-products of the columns' fitted values, which are Σ sum × effect. */
  products: Float64Array;
}

/** Adds Σ a × b over the rows from `first` to `end`, for each two lanes. */
function addLaneProducts(
  products: Float64Array,
  a: Float64Array,
  b: Float64Array,
  width: number,
  first: number,
  end: number,
): void {
  for (let j = 0, place = 0; j < width; j++)
    for (let k = 0; k <= j; k++, place++) {
      let total = 0;
      for (let at = LANES * first; at < LANES * end; at += LANES) total += a[at + j] * b[at + k];
      products[place] += total;
    }
}

/** Row `to[i]` of `target` += row `from[i]` of `source`. */
function addRows(
  target: Float64Array,
  to: Int32Array,
  source: Float64Array,
  from: Int32Array,
  width: number,
): void {
  for (let i = 0; i < to.length; i++) {
    const own = LANES * to[i];
    const other = LANES * from[i];
    for (let j = 0; j < width; j++) target[own + j] += source[other + j];
  }
}

/** Σ a × b × scale in one lane. */
function dotLane(lane: number, a: Float64Array, b: Float64Array, scales: Float64Array): number {
  let total = 0;
  for (let i = 0, at = lane; i < scales.length; i++, at += LANES) total += a[at] * scales[i] * b[at];
  return total;
}

/** target = keep × target + multiple × source × scale in one lane. */
function mixLane(
  lane: number,
  target: Float64Array,
  keep: number,
  source: Float64Array,
  multiple: number,
  scales: Float64Array,
): void {
  for (let i = 0, at = lane; i < scales.length; i++, at += LANES)
    target[at] = keep * target[at] + source[at] * scales[i] * multiple;
}

function openRoom(
  pairs: Pairs,
): KernelWorkspace<Vector | 'sums' | 'values' | 'totals' | 'starts' | 'codes' | 'weights'> {
  const { levelWeights, groupWeights, rest } = pairs;
  const meetings = meetingsOf(pairs);
  const vector = LANES * levelWeights.length;
  return openWorkspace({}, false, {
    solution: vector,
    residual: vector,
    direction: vector,
    image: vector,
    sums: LANES * rest.count,
    values: LANES * rest.count,
    totals: LANES * groupWeights.length,
    starts: meetings.starts.length / 2,
    codes: meetings.combinations.length / 2,
    weights: meetings.pairWeights.length,
  });
}

/** What can be done before the sums are known: the pairs are found, and the workspace grows to hold them. */
export function prepareReduced(pairs: Pairs): void {
  unlinkedSets(pairs);
  openRoom(pairs);
}

/** Passes over the pairs, for `width` vectors at once. It holds the workspace. */
function openPairs(pairs: Pairs, given: Lanes, width: number): Room {
  const { groupWeights, rest, levels } = pairs;
  const meetings = meetingsOf(pairs);
  const { kernels, regions } = openRoom(pairs);
  const { sums, values, totals, starts, codes, weights } = regions;
  const [solution, residual, direction, image] = [
    regions.solution,
    regions.residual,
    regions.direction,
    regions.image,
  ].map(({ hi }) => hi);
  codesIn(starts).set(meetings.starts);
  codesIn(codes).set(meetings.combinations);
  weights.hi.set(meetings.pairWeights);
  totals.hi.set(given.groups);
  // With one other factor, its levels are the combinations.
  const combinations = levels.length === 1 ? undefined : new Int32Array(rest.count).map((_, k) => k);
  /** Gives each combination the sum of its levels' entries. */
  const load = (byLevel: Float64Array): void => {
    if (!combinations) return values.hi.set(byLevel);
    values.hi.fill(0);
    for (const own of levels) addRows(values.hi, combinations, byLevel, own, width);
  };
  const sumByLevel = (out: Float64Array): void => {
    if (!combinations) return out.set(sums.hi);
    out.fill(0);
    for (const own of levels) addRows(out, own, sums.hi, combinations, width);
  };
  const pass = (into: number, fromTotals: boolean): void =>
    forEachBatch(groupWeights.length, (first, end) =>
      kernels.departures(
        into,
        values.address,
        fromTotals ? totals.address + 8 * LANES * first : 0,
        starts.address + 4 * first,
        codes.address,
        weights.address,
        width,
        end - first,
      ),
    );
  return {
    vectors: { solution, residual, direction, image },
    rights() {
      sums.hi.set(given.combinations);
      pass(sums.address, true);
      sumByLevel(residual);
    },
    times() {
      load(direction);
      sums.hi.fill(0);
      pass(sums.address, false);
      sumByLevel(image);
    },
    effects() {
      const products = new Float64Array(packedLength(width));
      const replace = (own: Float64Array, effects: Float64Array): void => {
        forEachBatch(own.length / LANES, (first, end) =>
          addLaneProducts(products, own, effects, width, first, end),
        );
        own.set(effects);
      };
      load(solution);
      replace(given.combinations, values.hi);
      const ones = new Float64Array(rest.count).fill(1);
      for (let j = 0; j < width; j++) mixLane(j, values.hi, 0, values.hi, -1, ones);
      pass(0, true);
      replace(given.groups, totals.hi);
      return { effects: given, products };
    },
  };
}

/** Conjugate gradients, scaled by the levels' weights. */
function descend(
  { vectors, rights, times }: Room,
  levelWeights: Float64Array,
  squares: readonly number[],
): void {
  const { solution, residual, direction, image } = vectors;
  const inverses = levelWeights.map((weight) => 1 / weight);
  const ones = new Float64Array(levelWeights.length).fill(1);
  /** Turns a lane's direction, and gives the sum of squares that the levels' means still hold. */
  const turn = (j: number, before: number): number => {
    const now = dotLane(j, residual, residual, inverses);
    mixLane(j, direction, now / before, residual, 1, inverses);
    return now;
  };
  const isUnfinished = (own: number, j: number): boolean => own > TOLERANCE * squares[j];
  const step = (own: number, j: number): number => {
    if (!isUnfinished(own, j)) return 0;
    const curvature = dotLane(j, direction, image, ones);
    // Rounding can leave a little of the right side where S is 0, and a step that way would have no end.
    if (
      own < LEAST_LEFT * squares[j] &&
      curvature < LEAST_CURVATURE * dotLane(j, direction, direction, levelWeights)
    )
      return 0;
    mixLane(j, solution, 1, direction, own / curvature, ones);
    mixLane(j, residual, 1, image, -own / curvature, ones);
    return turn(j, own);
  };
  rights();
  let left = squares.map((_, j) => turn(j, Infinity));
  for (let steps = 0; left.some(isUnfinished); steps++) {
    checkpoint();
    if (steps > 20 * levelWeights.length + 1_000)
      throw new InputError(
        'The absorbed factors’ effects cannot be told apart: their levels are too weakly linked, or the weights too unequal. Absorb fewer factors.',
      );
    times();
    left = left.map(step);
  }
}

/** From up to `LANES` columns' weighted sums and sums of squares: the other factors' effects by level, in lanes, with their weighted squares, and every effect. */
export function solveReduced(
  pairs: Pairs,
  sums: Lanes,
  squares: readonly number[],
): Explained & { byLevel: Float64Array; effectSquares: number[] } {
  const room = openPairs(pairs, sums, squares.length);
  descend(room, pairs.levelWeights, squares);
  const byLevel = room.vectors.solution.slice();
  const effectSquares = squares.map((_, j) => dotLane(j, byLevel, byLevel, pairs.levelWeights));
  return { byLevel, effectSquares, ...room.effects() };
}
