import { covarianceFor } from '../../model/fit';
import { fUpperTail, tCritical } from '../../numeric/distributions';
import { evenlySpaced } from '../../numeric/sums';
import { filterRows, type RowSet } from '../../table/rows';
import { type Diagnostics, furthest, perRow } from './diagnostics';

/** D = r²h / (p(1 − h)), for standardized residuals r and p coefficients. */
export const cooksFrom = (h: Float64Array, r: Float64Array, p: number): Float64Array =>
  perRow(h.length, (i) => (r[i] * r[i] * h[i]) / (p * (1 - h[i])));

/** Where Cook's distance is D, r² = Dp(1 − h)/h. The part with 0 < r ≤ `reach`, if any lies below `mostLeverage`. */
export function cookContour(
  distance: number,
  p: number,
  mostLeverage: number,
  reach: number,
): Record<'leverages' | 'residuals', number[]> | undefined {
  const from = (distance * p) / (distance * p + reach ** 2);
  if (from >= mostLeverage) return undefined;
  const leverages = evenlySpaced(from, mostLeverage, 30);
  return { leverages, residuals: leverages.map((h) => Math.sqrt((distance * p * (1 - h)) / h)) };
}

/** By Bonferroni's test, so that a sound model of any size has one only one time in twenty. */
export function outlyingRows({ fit, studentized }: Diagnostics): RowSet {
  const t = studentized();
  const limit = tCritical(1 - 0.05 / t.length, covarianceFor(fit).df - 1);
  return filterRows(fit.rows, (_, i) => Math.abs(t[i]) > limit);
}

interface Outliers {
  rows: RowSet;
  /** The largest studentized residual, outlying or not. */
  worst: { row: number; residual: number };
  /** Whether any row moves the fit enough to notice. */
  isInfluential: boolean;
}

export function outliersOf(diagnostics: Diagnostics): Outliers | undefined {
  const t = diagnostics.studentized();
  const [worst] = furthest(t, 1);
  if (worst === undefined) return undefined;
  return {
    rows: outlyingRows(diagnostics),
    worst: { row: diagnostics.fit.rows[worst], residual: t[worst] },
    isInfluential: diagnostics.cooks().some((distance) => distance > 0.01),
  };
}

interface Influence {
  rows: number[];
  largestDistance: number;
  /** The rows of leverage 1. */
  alone: RowSet;
}

/** Cook's own rule: leaving the row out moves the coefficients beyond their 50% confidence region. */
export function influenceOf(diagnostics: Diagnostics): Influence {
  const { fit } = diagnostics;
  const cooks = diagnostics.cooks();
  const h = diagnostics.leverages();
  const largest = furthest(cooks, 20);
  const rows = largest
    .filter((i) => fUpperTail(cooks[i], fit.size, covarianceFor(fit).df) < 0.5)
    .map((i) => fit.rows[i])
    .sort((a, b) => a - b);
  return { rows, largestDistance: cooks[largest[0]], alone: filterRows(fit.rows, (_, i) => h[i] === 1) };
}
