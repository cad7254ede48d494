import type { Moments } from '../linear/moments';
import { negligible } from '../linear/solve';
import { packedIndex, packedLength } from '../numeric/symmetric';
import { checkpoint } from '../runtime/host';

/** An estimate is within this share of the true sum of squares. */
export const ESTIMATE_ERROR = 1e-6;
/** Plain doubles lose as many digits as the variance inflation × (total ÷ residual squares) has. */
const MOST_LOSS = 1e7;
const MOST_INFLATION = 1e5;

/**
 * The sweep operator on a packed matrix: it brings column k into the regression, or takes it out again. The block of
 * the columns that are in holds −(X′X)⁻¹, and that of the others what the regression leaves of their products.
 */
function sweep(matrix: Float64Array, size: number, k: number): void {
  const column = new Float64Array(size);
  for (let a = 0; a < size; a++) column[a] = matrix[packedIndex(a, k)];
  const pivot = column[k];
  for (let a = 0, at = 0; a < size; a++) {
    const multiple = column[a] / pivot;
    for (let b = 0; b <= a; b++) matrix[at++] -= multiple * column[b];
  }
  for (let a = 0; a < size; a++) matrix[packedIndex(a, k)] = column[a] / Math.abs(pivot);
  matrix[packedIndex(k, k)] = -1 / pivot;
}

function picked(size: number, entry: (a: number, b: number) => number): Float64Array {
  const matrix = new Float64Array(packedLength(size));
  for (let a = 0, at = 0; a < size; a++) for (let b = 0; b <= a; b++) matrix[at++] = entry(a, b);
  return matrix;
}

function without(columns: readonly number[], others: readonly number[]): number[] {
  const removed = new Set(others);
  return columns.filter((column) => !removed.has(column));
}

/**
 * Estimates the residual sum of squares of a model that differs in a few columns from a `base`, without factorising it.
 * It gives NaN where a column is nearly aliased or the fit nearly perfect. Moving the base costs size² for each column.
 */
export function neighbourEstimator(
  moments: Moments,
): (base: readonly number[], columns: readonly number[], response: number) => number {
  const { sums, magnitudes } = moments;
  const size = magnitudes.length;
  const roots = magnitudes.map(Math.sqrt);
  const leastPivots = magnitudes.map((magnitude, column) =>
    Math.max(1 / MOST_INFLATION, (1e3 * negligible(moments, column)) / magnitude),
  );
  const start = picked(size, (a, b) => sums.hi[packedIndex(a, b)] / roots[a] / roots[b]);
  const matrix = start.slice();
  const swept = new Set<number>();
  /** Since the last fresh start, over which rounding adds up. */
  let removals = 0;
  let inflation = 1;

  /** Stops at a column that is nearly aliased, and then returns false. */
  function moveTo(base: readonly number[]): boolean {
    if (removals > base.length) {
      matrix.set(start);
      swept.clear();
      [removals, inflation] = [0, 1];
    }
    for (const column of without([...swept], base)) {
      checkpoint();
      sweep(matrix, size, column);
      swept.delete(column);
      removals++;
    }
    for (const column of base) {
      if (swept.has(column)) continue;
      if (!(matrix[packedIndex(column, column)] > leastPivots[column])) return false;
      checkpoint();
      sweep(matrix, size, column);
      swept.add(column);
      for (const k of swept) inflation = Math.max(inflation, -matrix[packedIndex(k, k)]);
    }
    return true;
  }

  return (base, columns, response) => {
    if (!moveTo(base) || new Set(columns).size < columns.length) return NaN;
    const leaving = without(base, columns);
    const involved = [...leaving, ...without(columns, base), response];
    const small = picked(involved.length, (a, b) => matrix[packedIndex(involved[a], involved[b])]);
    let worst = inflation;
    for (let k = 0; k < involved.length - 1; k++) {
      const pivot = small[packedIndex(k, k)];
      if (k >= leaving.length && !(pivot > leastPivots[involved[k]])) return NaN;
      worst = Math.max(worst, 1 / pivot);
      sweep(small, involved.length, k);
    }
    const share = small[small.length - 1];
    const isSound = share > leastPivots[response] && worst < MOST_LOSS * share;
    return isSound ? share * magnitudes[response] : NaN;
  };
}
