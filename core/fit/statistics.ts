import { fUpperTail } from '../numeric/distributions';
import { type Fit, responseColumn, weightsOf } from './fit';
import { centredProduct, uncentredSquares } from './moments';

// A figure that does not exist is NaN.

export const rank = (fit: Fit): number => fit.solution.kept.length;

export const residualDf = (fit: Fit): number => fit.moments.rowCount - rank(fit);

/** s². */
export const residualVariance = (fit: Fit): number =>
  residualDf(fit) > 0 ? fit.solution.sse / residualDf(fit) : NaN;

/** About the mean, or about zero without an intercept, as in R. */
export function totalSquares(fit: Fit): number {
  const response = responseColumn(fit);
  return fit.encoding.intercept
    ? centredProduct(fit.moments, response, response)
    : uncentredSquares(fit.moments, response);
}

/** Summed term by term, because TSS − SSE loses digits when little is explained. */
export const explainedSquares = (fit: Fit): number =>
  fit.solution.sequential.slice(Number(fit.encoding.intercept)).reduce((sum, part) => sum + part, 0);

export const rSquared = (fit: Fit): number =>
  explainedSquares(fit) / (explainedSquares(fit) + fit.solution.sse);

export const adjustedRSquared = (fit: Fit): number =>
  1 - (residualVariance(fit) * (fit.rows.length - Number(fit.encoding.intercept))) / totalSquares(fit);

export interface FTest {
  f: number;
  df: number;
  residualDf: number;
  p: number;
}

/** Tests a sum of squares with `df` degrees of freedom against the fit's residual variance. A perfect fit has no test. */
export function fTest(squares: number, df: number, fit: Fit): FTest {
  const f = df > 0 && fit.solution.sse > 0 ? squares / df / residualVariance(fit) : NaN;
  return { f, df, residualDf: residualDf(fit), p: fUpperTail(f, df, residualDf(fit)) };
}

export const overallF = (fit: Fit): FTest =>
  fTest(explainedSquares(fit), rank(fit) - Number(fit.encoding.intercept), fit);

export function logLikelihood(fit: Fit): number {
  const n = fit.rows.length;
  const logWeights = weightsOf(fit.plan, fit)?.reduce((sum, weight) => sum + Math.log(weight), 0) ?? 0;
  return fit.solution.sse > 0
    ? (logWeights - n * (Math.log((2 * Math.PI * fit.solution.sse) / n) + 1)) / 2
    : NaN;
}

/** R's AIC() and BIC(): the residual variance counts as a parameter. */
export const aic = (fit: Fit): number => -2 * logLikelihood(fit) + 2 * (rank(fit) + 1);
export const bic = (fit: Fit): number =>
  -2 * logLikelihood(fit) + Math.log(fit.rows.length) * (rank(fit) + 1);
