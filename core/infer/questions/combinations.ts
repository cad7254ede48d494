import { columnUnit, weightedSum } from '../../linear/coefficients';
import type { Covariance, Fit } from '../../model/fit';
import { type Estimate, estimateCombinations } from '../estimates';

/** How sure a question's answers are to be, and by which errors. */
export interface Certainty {
  confidence: number;
  covariance: Covariance;
}

/** A weight for each design column, and then a constant that is added. */
export const blankWeights = ({ encoding }: Fit): Float64Array =>
  new Float64Array(encoding.columns.length + 1);

/**
 * As `estimateCombinations`, for weights of any size. Estimability is judged for weights the size of a design row,
 * but a slope's are per unit and a user's are arbitrary. So each is brought to that size, by a power of 2, and back.
 */
export function estimateWeights(
  fit: Fit,
  combinations: readonly Float64Array[],
  { confidence, covariance }: Certainty,
): Estimate[] {
  const units = fit.encoding.columns.map((_, column) => columnUnit(fit.coefficients, column));
  const sizes = combinations.map((weights) => {
    const largest = units.reduce((most, unit, j) => Math.max(most, Math.abs(weights[j]) / unit), 0);
    return 2 ** Math.round(Math.log2(largest || 1));
  });
  const scaled = combinations.map((weights, k) => weights.map((weight) => weight / sizes[k]));
  return estimateCombinations(fit, scaled, confidence, covariance).map((found, k) => ({
    ...found,
    estimate: found.estimate * sizes[k],
    standardError: found.standardError * sizes[k],
    lower: found.lower * sizes[k],
    upper: found.upper * sizes[k],
  }));
}

/** The delta method: the combination that has a function's value, and its gradient in the coefficients. */
export function tangent(fit: Fit, value: number, gradient: Float64Array): Float64Array {
  const count = fit.encoding.columns.length;
  const weights = blankWeights(fit);
  weights.set(gradient.subarray(0, count));
  weights[count] = value - weightedSum(fit.coefficients, weights);
  return weights;
}
