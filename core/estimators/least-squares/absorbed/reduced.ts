import { InputError } from '../../../notice/notice';
import { dot, subtract } from '../../../numeric/vectors';
import { openWorkspace } from '../../../numeric/workspace';
import { checkpoint } from '../../../runtime/host';
import type { Pairs } from './pairs';

// With D₁ the largest factor's indicators and D₂ the others', the others' effects solve Sb = D₂′W(x − its means
// by D₁), where S = D₂′WD₂ − D₂′WD₁(D₁′WD₁)⁻¹D₁′WD₂. S is singular, which conjugate gradients do not mind.

/** How many systems the kernel takes at once. */
export const LANES = 8;

/** As shares of a column's sum of squares: what the levels' means may still hold, and what counts as nothing left. */
const TOLERANCE = 1e-26;
export const LEAST_LEFT = 1e-17;
/** Below this, relative to the levels' weights, S is 0 in a direction. */
const LEAST_CURVATURE = 1e-12;

/** For each combination, the sum of its levels' entries. With no other factor there is one, whose sum is 0. */
export function byCombination({ levels, rest }: Pairs, vector: Float64Array): Float64Array {
  const values = new Float64Array(rest.count);
  for (const own of levels) for (let k = 0; k < own.length; k++) values[k] += vector[own[k]];
  return values;
}

/** For each level, the sum over its combinations. */
export function byLevel({ levels, levelWeights }: Pairs, sums: Float64Array): Float64Array {
  const vector = new Float64Array(levelWeights.length);
  for (const own of levels) for (let k = 0; k < own.length; k++) vector[own[k]] += sums[k];
  return vector;
}

function lane(values: Float64Array, place: number): Float64Array {
  const own = new Float64Array(values.length / LANES);
  for (let k = 0; k < own.length; k++) own[k] = values[k * LANES + place];
  return own;
}

/** Sv for several vectors in one pass over the pairs. `means` then gives each group's mean of D₂v. It holds the workspace. */
function openProducts(pairs: Pairs): {
  times(vectors: readonly Float64Array[]): Float64Array[];
  means(place: number): Float64Array;
} {
  const groups = pairs.groupWeights.length;
  const { kernels, regions } = openWorkspace(
    {
      sums: LANES * pairs.rest.count,
      values: LANES * pairs.rest.count,
      means: LANES * groups,
      starts: Math.ceil(pairs.starts.length / 2),
      codes: Math.ceil(pairs.combinations.length / 2),
      weights: pairs.pairWeights.length,
    },
    false,
  );
  const { sums, values, means, starts, codes, weights } = regions;
  new Uint32Array(starts.hi.buffer, starts.address).set(pairs.starts);
  new Int32Array(codes.hi.buffer, codes.address).set(pairs.combinations);
  weights.hi.set(pairs.pairWeights);
  return {
    times(vectors) {
      vectors.forEach((vector, place) =>
        byCombination(pairs, vector).forEach((value, k) => (values.hi[k * LANES + place] = value)),
      );
      sums.hi.fill(0);
      kernels.departures(
        sums.address,
        values.address,
        means.address,
        starts.address,
        codes.address,
        weights.address,
        groups,
      );
      return vectors.map((_, place) => byLevel(pairs, lane(sums.hi, place)));
    },
    means: (place) => lane(means.hi, place),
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
  subtract(solution, -left / curvature, direction);
  subtract(residual, left / curvature, image);
  const means = residual.map((value, j) => value / weights[j]);
  descent.left = dot(residual, means);
  for (let j = 0; j < means.length; j++) direction[j] = means[j] + (descent.left / left) * direction[j];
}

/** For up to `LANES` right sides, each with its column's sum of squares: the other factors' effects, and their mean in each group. */
export function solveReduced(
  pairs: Pairs,
  systems: readonly { right: Float64Array; squares: number }[],
): Record<'solution' | 'means', Float64Array>[] {
  const weights = pairs.levelWeights;
  const products = openProducts(pairs);
  const descents = systems.map(({ right, squares }) => startDescent(right, squares, weights));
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
  products.times(descents.map(({ solution }) => solution));
  return descents.map(({ solution }, place) => ({ solution, means: products.means(place) }));
}
