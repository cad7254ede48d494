import { bilinearForm } from '../linear/coefficients';
import { type Hypothesis, hypothesisDf, restrictedMatrix } from '../linear/hypothesis';
import type { Covariance, Fit } from '../model/fit';
import { eigenpairs } from '../numeric/decompositions';
import { sum } from '../numeric/sums';

// The degrees of freedom of a t, and of the denominator of an F. Most covariances have one figure for them all.

/** For a weighted sum of the coefficients, with one weight per design column. */
export function combinationDf(fit: Fit, weights: ArrayLike<number>, covariance: Covariance): number {
  const { satterthwaite, matrix, df } = covariance;
  if (!satterthwaite) return df;
  const form = (middle: Covariance['matrix']): number =>
    bilinearForm(fit.coefficients, weights, weights, middle);
  return satterthwaite.df(form(satterthwaite.slope) / form(matrix) || 0);
}

/** Takes from the later rows, and likewise from the later columns, their regressions on the first `count`. */
function conditioned(variances: number[][], slopes: number[][], count: number): [number[][], number[][]] {
  for (let given = 0; given < count; given++) {
    const multiples = variances.map((row) => row[given] / variances[given][given]);
    for (const matrix of [variances, slopes]) {
      const pivot = matrix[given];
      for (let a = given + 1; a < matrix.length; a++)
        for (let b = given + 1; b < matrix.length; b++)
          matrix[a][b] += multiples[a] * (multiples[b] * pivot[given] - pivot[b]) - multiples[b] * pivot[a];
    }
  }
  const rest = (matrix: number[][]): number[][] => matrix.slice(count).map((row) => row.slice(count));
  return [rest(variances), rest(slopes)];
}

/** Fai and Cornelius's: the F with the same mean as the mean of independent t² with these degrees of freedom. */
function combined(parts: readonly number[]): number {
  if (parts.every((df) => Math.abs(df - parts[0]) < 1e-8)) return parts[0] ?? NaN;
  if (parts.some((df) => df <= 2)) return 2;
  const expected = sum(parts.map((df) => df / (df - 2)));
  return (2 * expected) / (expected - parts.length);
}

/** As lmerTest: each of the restrictions' principal components has its own, and those are combined. */
export function denominatorDf({ restrictions, given }: Hypothesis, covariance: Covariance): number {
  const { satterthwaite, matrix, df } = covariance;
  if (!satterthwaite) return df;
  const count = hypothesisDf({ restrictions, given });
  if (!count) return NaN;
  const all = [...given, ...restrictions];
  const [variances, slopes] = conditioned(
    restrictedMatrix(all, matrix),
    restrictedMatrix(all, satterthwaite.slope),
    given.length,
  );
  const along = (square: number[][], vector: number[]): number =>
    sum(square.map((row, a) => vector[a] * row.reduce((total, entry, b) => total + entry * vector[b], 0)));
  const components = eigenpairs(variances)
    .sort((a, b) => b.value - a.value)
    .slice(0, count);
  return combined(
    components.map(({ vector }) => satterthwaite.df(along(slopes, vector) / along(variances, vector))),
  );
}

/** Makes something costly once for each figure. Fractions that agree to six digits count as one. */
export function forEachDf<Made>(make: (df: number) => Made): (df: number) => Made {
  const known = new Map<number, Made>();
  return (df) => {
    const key = Number.isInteger(df) ? df : Number(df.toPrecision(6));
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as Made;
  };
}
