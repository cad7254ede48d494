import { tCritical, tTwoSided } from '../numeric/distributions';
import { store, Wide, wideArray, type WideArray } from '../numeric/double-double';
import { indices } from '../numeric/sums';
import { packedIndex } from '../numeric/symmetric';
import { type Fit, responseColumn } from './fit';
import { departureForm, MOST_ESTIMABLE_DEPARTURE } from './per-row';
import { residualDf, residualVariance } from './statistics';

/** The coefficients' covariance: `scale` times a matrix laid out like `Solution.inverse`. */
export interface Covariance {
  matrix: WideArray;
  scale: number;
}

export const ordinaryCovariance = (fit: Fit): Covariance => ({
  matrix: fit.solution.inverse,
  scale: residualVariance(fit),
});

/** Weights on the model's coefficients, one per design column, as weights on the shifted `columns`. */
function shifted(fit: Fit, weights: ArrayLike<number>, columns: readonly number[]): WideArray {
  const result = wideArray(columns.length);
  const value = new Wide();
  const onIntercept = fit.encoding.intercept ? weights[0] : 0;
  columns.forEach((column, k) => {
    if (onIntercept)
      store(result, k, value.set(weights[column]).addProduct(-onIntercept, 0, fit.moments.shifts[column], 0));
    else result.hi[k] = weights[column];
  });
  return result;
}

function dot(a: WideArray, b: WideArray): Wide {
  const sum = new Wide().set(0);
  for (let k = 0; k < a.hi.length; k++) if (a.hi[k]) sum.addProduct(a.hi[k], a.lo[k], b.hi[k], b.lo[k]);
  return sum;
}

/** Σ weight × coefficient, counting a column that is not estimable as 0. */
function valueOf(fit: Fit, weights: ArrayLike<number>): number {
  const sum = dot(shifted(fit, weights, fit.solution.kept), fit.solution.coefficients);
  return sum.addProduct(weights[0], 0, fit.moments.shifts[responseColumn(fit)], 0).hi;
}

/** The covariance of two weighted sums of the coefficients. */
function covarianceOf(
  fit: Fit,
  first: ArrayLike<number>,
  second: ArrayLike<number>,
  { matrix, scale }: Covariance = ordinaryCovariance(fit),
): number {
  const { kept } = fit.solution;
  const [a, b] = [shifted(fit, first, kept), shifted(fit, second, kept)];
  const inB = indices(kept.length).filter((k) => b.hi[k]);
  const [sum, row] = [new Wide().set(0), new Wide()];
  for (let j = 0; j < kept.length; j++) {
    if (!a.hi[j]) continue;
    row.set(0);
    for (const k of inB)
      row.addProduct(matrix.hi[packedIndex(j, k)], matrix.lo[packedIndex(j, k)], b.hi[k], b.lo[k]);
    sum.addProduct(row.hi, row.lo, a.hi[j], a.lo[j]);
  }
  return scale * sum.hi;
}

export interface Estimate {
  estimate: number;
  standardError: number;
  t: number;
  p: number;
  lower: number;
  upper: number;
}

const NOT_ESTIMABLE: Estimate = { estimate: NaN, standardError: NaN, t: NaN, p: NaN, lower: NaN, upper: NaN };

function estimator(
  fit: Fit,
  confidence: number,
  covariance: Covariance,
  near?: Float64Array,
): (weights: ArrayLike<number>, least?: number) => Estimate {
  const critical = tCritical(confidence, residualDf(fit));
  const between = (a: ArrayLike<number>, b: ArrayLike<number>): number => covarianceOf(fit, a, b, covariance);
  const nearVariance = near ? between(near, near) : 0;
  // Var(b + d) = Var b + 2 Cov(d, b) + Var d, which is quick where d is mostly zeros.
  const varianceOf = (weights: ArrayLike<number>): number => {
    const step = near?.map((weight, j) => weights[j] - weight);
    return near && step
      ? nearVariance + 2 * between(step, near) + between(step, step)
      : between(weights, weights);
  };
  return (weights, least = 0) => {
    const value = valueOf(fit, weights);
    const estimate = Math.abs(value) < least ? 0 : value;
    const standardError = Math.sqrt(Math.max(0, varianceOf(weights)));
    const t = standardError > 0 ? estimate / standardError : NaN;
    const margin = critical * standardError;
    return {
      estimate,
      standardError,
      t,
      p: tTwoSided(t, residualDf(fit)),
      lower: estimate - margin,
      upper: estimate + margin,
    };
  };
}

/** Weighted sums of the coefficients, such as means or differences, each with one weight per design column. NaN where not estimable. */
export function estimateCombinations(
  fit: Fit,
  combinations: readonly ArrayLike<number>[],
  confidence = 0.95,
  covariance = ordinaryCovariance(fit),
  /** Weights from which each combination differs in only a few columns. */
  near?: Float64Array,
): Estimate[] {
  const estimate = estimator(fit, confidence, covariance, near);
  const departure = departureForm(fit);
  return combinations.map((weights) =>
    Math.abs(dot(shifted(fit, weights, departure.columns), departure.weights).hi) <= MOST_ESTIMABLE_DEPARTURE
      ? estimate(weights)
      : NOT_ESTIMABLE,
  );
}

/** One per design column. */
export function coefficients(fit: Fit, confidence = 0.95, covariance = ordinaryCovariance(fit)): Estimate[] {
  const estimate = estimator(fit, confidence, covariance);
  const { magnitudes } = fit.moments;
  const kept = new Set(fit.solution.kept);
  const unit = new Float64Array(fit.encoding.columns.length);
  return fit.encoding.columns.map((_, column) => {
    unit.fill(0)[column] = 1;
    // A coefficient whose share of the fitted values is only rounding, as in a balanced design, is 0.
    const least = 1e-15 * Math.sqrt(magnitudes[responseColumn(fit)] / magnitudes[column]);
    return kept.has(column) ? estimate(unit, least) : NOT_ESTIMABLE;
  });
}
