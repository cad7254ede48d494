import { LANES } from '../../../design/sweeps';
import { InputError } from '../../../notice/notice';
import { indices } from '../../../numeric/sums';
import { dot } from '../../../numeric/vectors';
import { codesIn, openWorkspace } from '../../../numeric/workspace';
import { checkpoint } from '../../../runtime/host';
import { meetingsOf, type Pairs } from './pairs';

// With D₁ the largest factor's indicators and D₂ the others', the others' effects solve Sb = D₂′W(x − its means
// by D₁), where S = D₂′WD₂ − D₂′WD₁(D₁′WD₁)⁻¹D₁′WD₂. S is singular, which conjugate gradients do not mind.

/** As shares of a column's sum of squares: what the levels' means may still hold, and what counts as nothing left. */
const TOLERANCE = 1e-26;
export const LEAST_LEFT = 1e-17;
/** Below this, relative to the levels' weights, S is 0 in a direction. */
const LEAST_CURVATURE = 1e-12;

/** A row of `LANES` entries, one for each column, for each group of the largest factor and for each combination. */
export type Lanes = Record<'groups' | 'combinations', Float64Array>;

/** Gives each combination, in one lane, `sign` times the sum of its levels' entries. */
function addToLane(
  { levels }: Pairs,
  vector: Float64Array,
  sign: number,
  lanes: Float64Array,
  place: number,
): void {
  for (const own of levels)
    for (let k = 0; k < own.length; k++) lanes[k * LANES + place] += sign * vector[own[k]];
}

/** For each level, a lane's sum over its combinations. */
function byLevel({ levels, levelWeights }: Pairs, lanes: Float64Array, place: number): Float64Array {
  const vector = new Float64Array(levelWeights.length);
  for (const own of levels) for (let k = 0; k < own.length; k++) vector[own[k]] += lanes[k * LANES + place];
  return vector;
}

/** The kernel is called on this many groups at a time, since V8 can optimize it only between calls. */
const GROUPS_PER_CALL = 1_024;

/** Passes over the pairs, for several vectors at once. It holds the workspace. */
function openPairs(
  pairs: Pairs,
  given: Lanes,
): {
  /** Sv. */
  times(vectors: readonly Float64Array[]): Float64Array[];
  /** The right sides. */
  rights(count: number): Float64Array[];
  /** Every effect, given the other factors'. They take the place of the sums. */
  effects(solutions: readonly Float64Array[]): Lanes;
} {
  const groups = pairs.groupWeights.length;
  const meetings = meetingsOf(pairs);
  const { kernels, regions } = openWorkspace({}, false, {
    sums: LANES * pairs.rest.count,
    values: LANES * pairs.rest.count,
    totals: LANES * groups,
    starts: Math.ceil(meetings.starts.length / 2),
    codes: Math.ceil(meetings.combinations.length / 2),
    weights: meetings.pairWeights.length,
  });
  const { sums, values, totals, starts, codes, weights } = regions;
  codesIn(starts).set(meetings.starts);
  codesIn(codes).set(meetings.combinations);
  weights.hi.set(meetings.pairWeights);
  const load = (vectors: readonly Float64Array[], sign: number): void => {
    values.hi.fill(0);
    vectors.forEach((vector, place) => addToLane(pairs, vector, sign, values.hi, place));
  };
  const pass = (fromGiven: boolean): void => {
    if (fromGiven) {
      totals.hi.set(given.groups);
      sums.hi.set(given.combinations);
    } else sums.hi.fill(0);
    for (let first = 0; first < groups; first += GROUPS_PER_CALL)
      kernels.departures(
        sums.address,
        values.address,
        fromGiven ? totals.address + 8 * LANES * first : 0,
        starts.address + 4 * first,
        codes.address,
        weights.address,
        Math.min(GROUPS_PER_CALL, groups - first),
      );
  };
  const read = (count: number): Float64Array[] =>
    indices(count).map((place) => byLevel(pairs, sums.hi, place));
  return {
    times(vectors) {
      load(vectors, 1);
      pass(false);
      return read(vectors.length);
    },
    rights(count) {
      load([], 1);
      pass(true);
      return read(count);
    },
    effects(solutions) {
      load(solutions, -1);
      pass(true);
      load(solutions, 1);
      given.groups.set(totals.hi);
      given.combinations.set(values.hi);
      return given;
    },
  };
}

/** Conjugate gradients, scaled by the levels' weights. */
interface Descent {
  solution: Float64Array;
  residual: Float64Array;
  direction: Float64Array;
  /** The sum of squares that the levels' means still hold, and the column's own. */
  left: number;
  squares: number;
}

function startDescent(right: Float64Array, squares: number, weights: Float64Array): Descent {
  const direction = right.map((value, j) => value / weights[j]);
  return {
    solution: new Float64Array(right.length),
    residual: right,
    direction,
    left: dot(right, direction),
    squares,
  };
}

const isUnfinished = ({ left, squares }: Descent): boolean => left > TOLERANCE * squares;

function step(descent: Descent, image: Float64Array, weights: Float64Array): void {
  const { solution, residual, direction, left, squares } = descent;
  const curvature = dot(direction, image);
  // Rounding can leave a little of the right side where S is 0, and a step that way would have no end.
  if (
    left < LEAST_LEFT * squares &&
    curvature <
      LEAST_CURVATURE *
        dot(
          direction,
          direction.map((value, j) => value * weights[j]),
        )
  ) {
    descent.left = 0;
    return;
  }
  const length = left / curvature;
  let now = 0;
  for (let j = 0; j < weights.length; j++) {
    solution[j] += length * direction[j];
    residual[j] -= length * image[j];
    now += (residual[j] * residual[j]) / weights[j];
  }
  descent.left = now;
  for (let j = 0; j < weights.length; j++)
    direction[j] = residual[j] / weights[j] + (now / left) * direction[j];
}

/** From up to `LANES` columns' weighted sums and sums of squares: the other factors' effects by level, and every effect in lanes. */
export function solveReduced(
  pairs: Pairs,
  sums: Lanes,
  squares: readonly number[],
): { solutions: Float64Array[]; effects: Lanes } {
  const weights = pairs.levelWeights;
  const products = openPairs(pairs, sums);
  const descents = products
    .rights(squares.length)
    .map((right, j) => startDescent(right, squares[j], weights));
  for (let steps = 0; descents.some(isUnfinished); steps++) {
    checkpoint();
    if (steps > 20 * weights.length + 1_000)
      throw new InputError(
        'The absorbed factors’ effects cannot be told apart: their levels are too weakly linked, or the weights too unequal. Absorb fewer factors.',
      );
    const active = descents.filter(isUnfinished);
    products
      .times(active.map(({ direction }) => direction))
      .forEach((image, k) => step(active[k], image, weights));
  }
  const solutions = descents.map(({ solution }) => solution);
  return { solutions, effects: products.effects(solutions) };
}
