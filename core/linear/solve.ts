import type { WideArray } from '../numeric/double-double';
import { type Factor, factorize, invert } from '../numeric/factorize';
import { packedIndex } from '../numeric/symmetric';
import type { Alias } from './coefficients';
import { centredProduct, type Moments, uncentredSquares } from './moments';

/** One column of Moments regressed on some others. If the moments are shifted, the intercept must come first among them. */
interface Regression {
  /** The columns that are estimable, in order. */
  kept: number[];
  sse: number;
  /** Per kept column, the sum of squares that it explains after those before it. */
  sequential: number[];
}

export interface Solution extends Regression {
  /** Per kept column, on the shifted columns: only the intercept differs from the model's own. */
  coefficients: WideArray;
  /** (X′WX)⁻¹ on the kept, shifted columns; packed. */
  inverse: WideArray;
  aliased: Alias[];
  /** The largest factor by which collinearity multiplies a variance. Plain doubles lose as many digits as it has. */
  inflation: number;
  /** Whether rounding in plain doubles could show, so that the moments should be formed again in double-double. */
  needsExact: boolean;
}

/**
 * The sum of squares up to which what is left of a column counts as nothing: 10⁻¹² of its centred norm, or the
 * rounding of its values. The last term is the arithmetic's own noise.
 */
export function negligible(moments: Moments, column: number): number {
  const noise = moments.exact ? 1e-28 : 1e-13;
  return Math.max(
    1e-24 * centredProduct(moments, column, column),
    2 ** -104 * uncentredSquares(moments, column),
    noise * moments.magnitudes[column],
    moments.floors?.[column] ?? 0,
  );
}

function regressionOf(
  moments: Moments,
  columns: readonly number[],
  response: number,
): Regression & { factor: Factor } {
  let rank = 0;
  const factor = factorize(moments.sums, [...columns, response], moments.exact, (column, leftOver) => {
    const isKept = column !== response && rank < moments.rowCount && leftOver > negligible(moments, column);
    if (isKept) rank++;
    return isKept;
  });
  const { coordinates, leftOver } = factor.remainders[factor.remainders.length - 1];
  return {
    factor,
    kept: factor.kept,
    sse: rank < moments.rowCount && leftOver > negligible(moments, response) ? leftOver : 0,
    sequential: factor.kept.map((_, k) => coordinates.hi[k] ** 2 * factor.triangle.hi[packedIndex(k, k)]),
  };
}

/** Sums of squares alone, at a third of the cost of `solve`. No row is read, so sub-models are cheap. */
export function regress(moments: Moments, columns: readonly number[], response: number): Regression {
  const { kept, sse, sequential } = regressionOf(moments, columns, response);
  return { kept, sse, sequential };
}

export const MOST_PLAIN_INFLATION = 1e5;

export function solve(moments: Moments, columns: readonly number[], response: number): Solution {
  const { factor, kept, sse, sequential } = regressionOf(moments, columns, response);
  const { inverse, coefficients } = invert(factor);
  const aliased = factor.remainders
    .slice(0, -1)
    .map(({ column }, k) => ({ column, combination: coefficients[k] }));
  const { magnitudes } = moments;
  const inflation = kept.reduce(
    (most, column, k) => Math.max(most, inverse.hi[packedIndex(k, k)] * magnitudes[column]),
    1,
  );
  const isMostlyOffset = (column: number, k: number): boolean =>
    inverse.hi[packedIndex(k, k)] * uncentredSquares(moments, column) > 1e14;
  const isDoubtful =
    inflation > MOST_PLAIN_INFLATION ||
    sse * MOST_PLAIN_INFLATION < magnitudes[response] ||
    aliased.some(({ column }) => magnitudes[column] > 0) ||
    kept.some(isMostlyOffset);
  const needsExact = !moments.exact && isDoubtful;
  return {
    kept,
    sse,
    sequential,
    coefficients: coefficients[aliased.length],
    inverse,
    aliased,
    inflation,
    needsExact,
  };
}
