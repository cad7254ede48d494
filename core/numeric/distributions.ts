import betainc from '@stdlib/math-base-special-betainc';
import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';

/** Stands for infinite degrees of freedom, because the library's incomplete gamma fails at large df. */
const VAST_DF = 1e20;

/** P(F > f). One of the degrees of freedom may be infinite. Tails are taken directly, since 1 − cdf has no digits left below 1e-16. */
export function fUpperTail(f: number, numeratorDf: number, denominatorDf: number): number {
  if (!(f >= 0 && numeratorDf > 0 && denominatorDf > 0)) return NaN;
  if (f === Infinity) return 0;
  const above = Math.min(numeratorDf, VAST_DF);
  const below = Math.min(denominatorDf, VAST_DF);
  const scaled = above * f;
  return scaled > below
    ? betainc(below / (below + scaled), below / 2, above / 2, true, false)
    : betainc(scaled / (below + scaled), above / 2, below / 2, true, true);
}

/** With infinite degrees of freedom, t is normal. */
export const tTwoSided = (t: number, df: number): number =>
  df === Infinity ? 2 * normalUpperTail(Math.abs(t)) : fUpperTail(t * t, 1, df);

/** The multiple of a standard error that gives an interval of this confidence. */
export function tCritical(confidence: number, df: number): number {
  const tail = (1 - confidence) / 2;
  if (df === Infinity) return -normalQuantile(tail);
  return df > 0 ? -tQuantile(tail, df) : NaN;
}

export const chiSquareUpperTail = (x: number, df: number): number => fUpperTail(x / df, df, Infinity);

export const normalUpperTail = (z: number): number => erfc(z / Math.SQRT2) / 2;

export const normalQuantile = (probability: number): number => -Math.SQRT2 * erfcinv(2 * probability);
