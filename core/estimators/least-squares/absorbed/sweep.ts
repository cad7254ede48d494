import { InputError } from '../../../notice/notice';
import { sum } from '../../../numeric/sums';
import { dot } from '../../../numeric/vectors';
import { checkpoint } from '../../../runtime/host';
import { levelSums, type Pairs } from './pairs';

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

/** Σ over a combination's pairs of weight × (its value − the mean value in the pair's group). */
function departures(
  { starts, combinations, pairWeights, groupWeights }: Pairs,
  values: Float64Array,
): Float64Array {
  const sums = new Float64Array(values.length);
  for (let group = 0; group < groupWeights.length; group++) {
    const from = starts[group];
    const to = starts[group + 1];
    if (to - from < 2) continue;
    let total = 0;
    for (let k = from; k < to; k++) total += pairWeights[k] * values[combinations[k]];
    const mean = total / groupWeights[group];
    for (let k = from; k < to; k++)
      sums[combinations[k]] += pairWeights[k] * (values[combinations[k]] - mean);
  }
  return sums;
}

/** Sv. */
function timesReduced(pairs: Pairs, vector: Float64Array): Float64Array {
  const values = new Float64Array(pairs.levels[0].length);
  for (const levels of pairs.levels) for (let k = 0; k < levels.length; k++) values[k] += vector[levels[k]];
  const sums = departures(pairs, values);
  const result = new Float64Array(vector.length);
  for (const levels of pairs.levels) for (let k = 0; k < levels.length; k++) result[levels[k]] += sums[k];
  return result;
}

/** Conjugate gradients, scaled by the levels' weights. `residual` starts as the right side, and is overwritten. */
function solveReduced(pairs: Pairs, residual: Float64Array, tolerance: number): Float64Array {
  const { levelWeights } = pairs;
  const solution = new Float64Array(residual.length);
  const means = residual.map((value, j) => value / levelWeights[j]);
  const direction = means.slice();
  let left = dot(residual, means);
  for (let step = 0; left > tolerance; step++) {
    checkpoint();
    if (step > 20 * residual.length + 1_000)
      throw new InputError(
        'The absorbed factors’ effects cannot be told apart: their levels are too weakly linked, or the weights too unequal. Absorb fewer factors.',
      );
    const image = timesReduced(pairs, direction);
    const length = left / dot(direction, image);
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

function sweepLargest({ factors, weights, groupWeights }: Pairs, values: Float64Array): Float64Array {
  const means = levelSums(factors[0], values, weights).map((total, group) => total / groupWeights[group]);
  subtractEffects(values, factors[0].codes, means);
  return means;
}

/** Leaves in `values` what the factors do not explain: all 0 if that is only rounding. */
export function sweep(pairs: Pairs, values: Float64Array): Effects {
  const { factors, weights, firsts, groupWeights } = pairs;
  const totalWeight = sum(groupWeights);
  const mean = (weights ? dot(weights, values) : sum(values)) / totalWeight;
  for (let i = 0; i < values.length; i++) values[i] -= mean;
  const squares = weightedSquares(values, weights);
  const largest = sweepLargest(pairs, values);
  const others = factors.slice(1);
  const right = new Float64Array(pairs.levelWeights.length);
  others.forEach((factor, k) => right.set(levelSums(factor, values, weights), firsts[k]));
  const solution = solveReduced(pairs, right, TOLERANCE * squares);
  const effects = others.map((_, k) => solution.subarray(firsts[k], firsts[k + 1]));
  others.forEach(({ codes }, k) => subtractEffects(values, codes, effects[k]));
  if (others.length) sweepLargest(pairs, values).forEach((more, group) => (largest[group] += more));
  const floor = Math.max(LEAST_LEFT * squares, 2 ** -100 * totalWeight * mean ** 2);
  if (Number.isFinite(floor) && weightedSquares(values, weights) <= floor) values.fill(0);
  return { mean, byFactor: [largest, ...effects], squares, floor };
}
