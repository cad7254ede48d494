import betainc from '@stdlib/math-base-special-betainc';
import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';

/** P(F > f). Tails are taken directly, since 1 − cdf has no digits left below 1e-16. */
export function fUpperTail(f: number, numeratorDf: number, denominatorDf: number): number {
  if (!(f >= 0 && numeratorDf > 0 && denominatorDf > 0)) return NaN;
  if (f === Infinity) return 0;
  const scaled = numeratorDf * f;
  return scaled > denominatorDf
    ? betainc(denominatorDf / (denominatorDf + scaled), denominatorDf / 2, numeratorDf / 2, true, false)
    : betainc(scaled / (denominatorDf + scaled), numeratorDf / 2, denominatorDf / 2, true, true);
}

export const tTwoSided = (t: number, df: number): number => fUpperTail(t * t, 1, df);

/** The multiple of a standard error that gives an interval of this confidence. */
export const tCritical = (confidence: number, df: number): number =>
  df > 0 ? -tQuantile((1 - confidence) / 2, df) : NaN;

/** By way of F with a vast denominator, because the library's incomplete gamma fails at large df. */
export const chiSquareUpperTail = (x: number, df: number): number => fUpperTail(x / df, df, 1e20);

export const normalUpperTail = (z: number): number => erfc(z / Math.SQRT2) / 2;

export const normalQuantile = (probability: number): number => -Math.SQRT2 * erfcinv(2 * probability);
