import { bilinearForm, estimability, weightedSum } from '../linear/coefficients';
import { responseColumn } from '../linear/system';
import { type Covariance, covarianceFor, type Fit } from '../model/fit';
import { tCritical, tTwoSided } from '../numeric/distributions';
import { combinationDf, forEachDf } from './degrees';

export interface Estimate {
  estimate: number;
  standardError: number;
  t: number;
  p: number;
  lower: number;
  upper: number;
  /** Where the estimate has its own, and not the covariance's. */
  df?: number;
}

const NOT_ESTIMABLE: Estimate = { estimate: NaN, standardError: NaN, t: NaN, p: NaN, lower: NaN, upper: NaN };

/** A variance below 0 is rounding, unless the covariance can really give one. */
export const deviationOf = (variance: number, { mayBeNegative }: Covariance): number =>
  Math.sqrt(mayBeNegative ? variance : Math.max(0, variance));

function estimator(
  fit: Fit,
  confidence: number,
  covariance: Covariance,
  near?: Float64Array,
): (weights: ArrayLike<number>, least?: number) => Estimate {
  const critical = forEachDf((df) => tCritical(confidence, df));
  const between = (a: ArrayLike<number>, b: ArrayLike<number>): number =>
    covariance.scale * bilinearForm(fit.coefficients, a, b, covariance.matrix);
  const nearVariance = near ? between(near, near) : 0;
  // Var(b + d) = Var b + 2 Cov(d, b) + Var d, which is quick where d is mostly zeros.
  const varianceOf = (weights: ArrayLike<number>): number => {
    const step = near?.map((weight, j) => weights[j] - weight);
    return near && step
      ? nearVariance + 2 * between(step, near) + between(step, step)
      : between(weights, weights);
  };
  return (weights, least = 0) => {
    const value = weightedSum(fit.coefficients, weights);
    if (Number.isNaN(value)) return NOT_ESTIMABLE;
    const estimate = Math.abs(value) < least ? 0 : value;
    const standardError = deviationOf(varianceOf(weights), covariance);
    const t = standardError > 0 ? estimate / standardError : NaN;
    const df = combinationDf(fit, weights, covariance);
    const margin = critical(df) * standardError;
    return {
      estimate,
      standardError,
      t,
      p: tTwoSided(t, df),
      lower: estimate - margin,
      upper: estimate + margin,
      ...(covariance.satterthwaite && { df }),
    };
  };
}

/** Weighted sums of the coefficients, such as means or differences, each with one weight per design column. NaN where not estimable. */
export function estimateCombinations(
  fit: Fit,
  combinations: readonly ArrayLike<number>[],
  confidence = 0.95,
  covariance = covarianceFor(fit),
  /** Weights from which each combination differs in only a few columns. */
  near?: Float64Array,
): Estimate[] {
  const estimate = estimator(fit, confidence, covariance, near);
  const isEstimable = estimability(fit.coefficients);
  return combinations.map((weights) => (isEstimable(weights) ? estimate(weights) : NOT_ESTIMABLE));
}

/** One per design column. */
export function coefficients(fit: Fit, confidence = 0.95, covariance = covarianceFor(fit)): Estimate[] {
  const estimate = estimator(fit, confidence, covariance);
  const { magnitudes, unbounded } = fit.coefficients;
  const kept = new Set(fit.coefficients.kept.filter((column) => !unbounded?.includes(column)));
  const unit = new Float64Array(fit.encoding.columns.length);
  return fit.encoding.columns.map((_, column) => {
    unit.fill(0)[column] = 1;
    // A coefficient whose share of the fitted values is only rounding, as in a balanced design, is 0.
    const least = 1e-15 * Math.sqrt(magnitudes[responseColumn(fit)] / magnitudes[column]);
    return kept.has(column) ? estimate(unit, least) : NOT_ESTIMABLE;
  });
}
