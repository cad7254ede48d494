import { centredProduct, uncentredSquares } from '../../linear/moments';
import { responseColumn } from '../../linear/system';
import { rank } from '../../model/fit';
import { fUpperTail } from '../../numeric/distributions';
import { sum } from '../../numeric/sums';
import type { LeastSquaresFit } from './fit';

// A figure that does not exist is NaN.

export const residualDf = (fit: LeastSquaresFit): number => fit.moments.rowCount - fit.size;

/** s². */
export const residualVariance = (fit: LeastSquaresFit): number =>
  residualDf(fit) > 0 ? fit.solution.sse / residualDf(fit) : NaN;

export const residualDeviation = (fit: LeastSquaresFit): number => Math.sqrt(residualVariance(fit));

/** What any absorbed factors explain before the terms. */
export const absorbedSquares = (fit: LeastSquaresFit): number => fit.absorbed?.squares ?? 0;

/** About the mean, or about zero without an intercept, as in R. */
export function totalSquares(fit: LeastSquaresFit): number {
  const response = responseColumn(fit);
  return fit.encoding.intercept
    ? centredProduct(fit.moments, response, response) + absorbedSquares(fit)
    : uncentredSquares(fit.moments, response);
}

/** Summed term by term, because TSS − SSE loses digits when little is explained. */
export const explainedSquares = (fit: LeastSquaresFit): number =>
  sum(fit.solution.sequential.slice(Number(fit.encoding.intercept)));

const shareOf = (explained: number, fit: LeastSquaresFit): number =>
  explained / (explained + fit.solution.sse);

export const rSquared = (fit: LeastSquaresFit): number =>
  shareOf(explainedSquares(fit) + absorbedSquares(fit), fit);

/** Of the variation that the absorbed factors leave. */
export const withinRSquared = (fit: LeastSquaresFit): number => shareOf(explainedSquares(fit), fit);

export const adjustedRSquared = (fit: LeastSquaresFit): number =>
  1 - (residualVariance(fit) * (fit.rows.length - Number(fit.encoding.intercept))) / totalSquares(fit);

export interface SquaresLine {
  df: number;
  squares: number;
  meanSquare: number;
}

export const squaresLine = ({ df, squares }: Omit<SquaresLine, 'meanSquare'>): SquaresLine => ({
  df,
  squares,
  meanSquare: squares / df,
});

export interface FTest {
  f: number;
  df: number;
  residualDf: number;
  p: number;
}

/** Tests a sum of squares with `df` degrees of freedom against the fit's residual variance. A perfect fit has no test. */
export function fTest(squares: number, df: number, fit: LeastSquaresFit): FTest {
  const f = df > 0 && fit.solution.sse > 0 ? squares / df / residualVariance(fit) : NaN;
  return { f, df, residualDf: residualDf(fit), p: fUpperTail(f, df, residualDf(fit)) };
}

export const overallF = (fit: LeastSquaresFit): FTest =>
  fTest(explainedSquares(fit), rank(fit) - Number(fit.encoding.intercept), fit);
