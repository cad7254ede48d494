import { InputError } from '../../../notice/notice';
import { sum } from '../../../numeric/sums';
import { dot } from '../../../numeric/vectors';
import { checkpoint, defineTask } from '../../../runtime/host';
import type { Pairs } from './pairs';

// With D₁ the largest factor's indicators and D₂ the others', the others' effects solve Sb = D₂′W(x − its means
// by D₁), where S = D₂′WD₂ − D₂′WD₁(D₁′WD₁)⁻¹D₁′WD₂. S is singular, which conjugate gradients do not mind.

/** A column's least-squares fit by the factors: `mean` plus one effect for a row's level of each of `Pairs.factors`. */
export interface Effects {
  mean: number;
  byFactor: Float64Array[];
  /** The column's weighted sum of squares about its mean, and what is too little of it to be more than rounding. */
  squares: number;
  floor: number;
}

/** As shares of a column's sum of squares: what the levels' means may still hold, and what counts as nothing left. */
const TOLERANCE = 1e-26;
const LEAST_LEFT = 1e-17;
const LEAST_CURVATURE = 1e-12;

/** For each combination, the sum of its levels' entries. With no other factor there is one, whose sum is 0. */
function byCombination({ levels }: Pairs, vector: Float64Array): Float64Array {
  const values = new Float64Array(levels.at(0)?.length ?? 1);
  for (const own of levels) for (let k = 0; k < own.length; k++) values[k] += vector[own[k]];
  return values;
}

/** For each level, the sum over its combinations. */
function byLevel({ levels, levelWeights }: Pairs, sums: Float64Array): Float64Array {
  const vector = new Float64Array(levelWeights.length);
  for (const own of levels) for (let k = 0; k < own.length; k++) vector[own[k]] += sums[k];
  return vector;
}

/** Σ over a combination's pairs of weight × (its value − the mean value in the pair's group). */
function departures(
  { starts, combinations, pairWeights, groupWeights }: Pairs,
  values: Float64Array,
): Float64Array {
  const sums = new Float64Array(values.length);
  for (let group = 0; group < groupWeights.length; group++) {
    const from = starts[group] | 0;
    const to = starts[group + 1] | 0;
    if (to - from < 2) continue;
    let total = 0;
    for (let k = from; k < to; k++) total += pairWeights[k] * values[combinations[k]];
    const mean = total / groupWeights[group];
    for (let k = from; k < to; k++) {
      const combination = combinations[k];
      sums[combination] += pairWeights[k] * (values[combination] - mean);
    }
  }
  return sums;
}

/** Conjugate gradients, scaled by the levels' weights. `residual` starts as the right side, and is overwritten. */
function solveReduced(pairs: Pairs, residual: Float64Array, squares: number): Float64Array {
  const { levelWeights } = pairs;
  const solution = new Float64Array(residual.length);
  const means = residual.map((value, j) => value / levelWeights[j]);
  const direction = means.slice();
  let left = dot(residual, means);
  for (let step = 0; left > TOLERANCE * squares; step++) {
    checkpoint();
    if (step > 20 * residual.length + 1_000)
      throw new InputError(
        'The absorbed factors’ effects cannot be told apart: their levels are too weakly linked, or the weights too unequal. Absorb fewer factors.',
      );
    const image = byLevel(pairs, departures(pairs, byCombination(pairs, direction)));
    const curvature = dot(direction, image);
    // Rounding can leave a little of the right side where S is 0, and a step that way would have no end.
    if (left < LEAST_LEFT * squares && curvature < LEAST_CURVATURE * weightedSquares(direction, levelWeights))
      break;
    const length = left / curvature;
    for (let j = 0; j < solution.length; j++) {
      solution[j] += length * direction[j];
      residual[j] -= length * image[j];
      means[j] = residual[j] / levelWeights[j];
    }
    const before = left;
    left = dot(residual, means);
    for (let j = 0; j < solution.length; j++) direction[j] = means[j] + (left / before) * direction[j];
  }
  return solution;
}

/** In place. A row whose code is −1 becomes NaN. */
export function subtractEffects(values: Float64Array, codes: Int32Array, effects: Float64Array): void {
  for (let i = 0; i < values.length; i++) values[i] -= codes[i] < 0 ? NaN : effects[codes[i]];
}

function weightedSquares(values: Float64Array, weights?: Float64Array): number {
  if (!weights) return dot(values, values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += weights[i] * values[i] * values[i];
  return total;
}

/** Takes `mean` off the values, and gives their weighted sum in each pair. */
function centredSums(
  { weights, pairCodes, pairWeights }: Pairs,
  values: Float64Array,
  mean: number,
): Float64Array {
  const sums = new Float64Array(pairWeights.length);
  for (let i = 0; i < values.length; i++) {
    values[i] -= mean;
    sums[pairCodes[i]] += weights ? weights[i] * values[i] : values[i];
  }
  return sums;
}

/** Each group's mean, once its pairs' combinations have had `effects` taken off. */
function groupMeans(
  { starts, combinations, pairWeights, groupWeights }: Pairs,
  sums: Float64Array,
  effects: Float64Array,
): Float64Array {
  const means = new Float64Array(groupWeights.length);
  for (let group = 0, k = 0; group < means.length; group++) {
    let total = 0;
    for (; k < starts[group + 1]; k++) total += sums[k] - pairWeights[k] * effects[combinations[k]];
    means[group] = total / groupWeights[group];
  }
  return means;
}

function rightSide(pairs: Pairs, sums: Float64Array): Float64Array {
  const { starts, combinations, pairWeights } = pairs;
  const right = byCombination(pairs, new Float64Array(pairs.levelWeights.length));
  const means = groupMeans(pairs, sums, right);
  for (let group = 0, k = 0; group < means.length; group++)
    for (; k < starts[group + 1]; k++) right[combinations[k]] += sums[k] - pairWeights[k] * means[group];
  return byLevel(pairs, right);
}

function pairEffects(
  { starts, combinations }: Pairs,
  largest: Float64Array,
  others: Float64Array,
): Float64Array {
  const effects = new Float64Array(combinations.length);
  for (let group = 0, k = 0; group < largest.length; group++)
    for (; k < starts[group + 1]; k++) effects[k] = largest[group] + others[combinations[k]];
  return effects;
}

/** Leaves in `values` what the factors do not explain: all 0 if that is only rounding. */
export function sweep(pairs: Pairs, values: Float64Array): Effects {
  const { weights, firsts, groupWeights, pairCodes } = pairs;
  const totalWeight = sum(groupWeights);
  const mean = (weights ? dot(weights, values) : sum(values)) / totalWeight;
  const sums = centredSums(pairs, values, mean);
  const squares = weightedSquares(values, weights);
  const solution = solveReduced(pairs, rightSide(pairs, sums), squares);
  const others = byCombination(pairs, solution);
  const largest = groupMeans(pairs, sums, others);
  subtractEffects(values, pairCodes, pairEffects(pairs, largest, others));
  const floor = Math.max(LEAST_LEFT * squares, 2 ** -100 * totalWeight * mean ** 2);
  if (Number.isFinite(floor) && weightedSquares(values, weights) <= floor) values.fill(0);
  const effects = firsts.slice(1).map((end, k) => solution.subarray(firsts[k], end));
  return { mean, byFactor: [largest, ...effects], squares, floor };
}

const sweepParts = defineTask(
  'sweep',
  ({ pairs, columns }: { pairs: Pairs; columns: readonly Float64Array[] }, part) => {
    checkpoint({ label: 'Absorbing', fraction: part / columns.length });
    return sweep(pairs, columns[part]);
  },
);

/** Below this, sending the pairs to other threads costs more than it saves. */
const LEAST_SHARED_ROWS = 50_000;

/** The columns must be in shared memory. */
export const sweepAll = (pairs: Pairs, columns: readonly Float64Array[]): Effects[] =>
  pairs.pairCodes.length < LEAST_SHARED_ROWS
    ? columns.map((values) => sweep(pairs, values))
    : sweepParts({ pairs, columns }, columns.length);
