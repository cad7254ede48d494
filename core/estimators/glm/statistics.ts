import { totalWeight } from '../../linear/moments';
import { chiSquareUpperTail } from '../../numeric/distributions';
import { indices, mean, sum } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import { emptyRow } from './family';
import type { GlmFit } from './fit';
import { maximize } from './maximize';
import { problemOf } from './problem';

// A figure that does not exist is NaN.

export const residualDf = (fit: GlmFit): number => fit.rows.length - fit.size;

/** Rounding can take a perfect fit's below 0. */
export const deviance = (fit: GlmFit): number => Math.max(0, fit.expected.deviance);

/** Pearson's χ² over its degrees of freedom. */
const pearsonRatio = (fit: GlmFit): number =>
  residualDf(fit) > 0 ? fit.expected.pearson / residualDf(fit) : NaN;

export const estimatesDispersion = ({ family }: GlmFit): boolean => family.response === 'positive';

/** Pearson's for gamma, where it is 0 if all that is left is rounding. Otherwise 1. */
export function dispersion(fit: GlmFit): number {
  if (!estimatesDispersion(fit)) return 1;
  return fit.expected.pearson < 1e-24 * totalWeight(fit.expected.moments) && residualDf(fit)
    ? 0
    : pearsonRatio(fit);
}

/** Of the negative binomial. Where it is infinite, the fit is Poisson's. */
export const theta = ({ problem: { family } }: GlmFit): number =>
  family.name === 'negbin' ? family.theta : NaN;

export interface ChiSquareTest {
  chiSquared: number;
  df: number;
  p: number;
}

export const chiSquareTest = (chiSquared: number, df: number): ChiSquareTest => ({
  chiSquared,
  df,
  p: chiSquareUpperTail(chiSquared, df),
});

/** Without an offset, the best common mean is the mean of y. */
function devianceAboutMean({ family, problem: { y, weights } }: GlmFit): number {
  const centre = weights ? sum(y.map((value, i) => value * weights[i])) / sum(weights) : mean(y);
  const row = { ...emptyRow(), eta: family.link(centre) };
  const devianceOf = (value: number): number => {
    row.y = value;
    family.weigh(row);
    return row.deviance;
  };
  const ofZero = devianceOf(0);
  const ofOne = devianceOf(1);
  let total = 0;
  for (let i = 0; i < y.length; i++) {
    const own = y[i] === 0 ? ofZero : y[i] === 1 ? ofOne : devianceOf(y[i]);
    total += weights ? weights[i] * own : own;
  }
  return total;
}

/** Of the intercept, if there is one, and the offset. θ counts as known. */
export function nullDeviance(fit: GlmFit): number {
  return remember(nullDeviance, [fit], () => {
    const { plan, encoding, problem, rows } = fit;
    if (encoding.intercept && !plan.offset) return devianceAboutMean(fit);
    const columns = encoding.columns.filter(({ term }) => term < 0);
    const bare = problemOf(plan, { ...encoding, variables: [], terms: [], columns }, problem.family, rows);
    return maximize(bare, indices(columns.length)).point.deviance;
  });
}

export const nullDf = (fit: GlmFit): number => fit.rows.length - Number(fit.encoding.intercept);

/** The share of the null deviance that the terms take up. Without an intercept it would be measured from η = 0. */
export const devianceExplained = (fit: GlmFit): number =>
  fit.encoding.intercept && nullDeviance(fit) > 0 ? Math.max(0, 1 - deviance(fit) / nullDeviance(fit)) : NaN;
