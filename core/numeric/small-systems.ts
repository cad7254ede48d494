// Plain arithmetic for the many tiny systems of a search. Matrices are square, and given row after row.

export function inner(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let j = 0; j < a.length; j++) total += a[j] * b[j];
  return total;
}

/** Solves (A + ridge·I)x = b by Cholesky's method, from A's lower triangle. Undefined unless that is positive definite. */
export function solveDefinite(
  matrix: Float64Array,
  right: Float64Array,
  ridge = 0,
): Float64Array | undefined {
  const size = right.length;
  const root = matrix.slice();
  const x = right.slice();
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let left = root[i * size + j];
      for (let k = 0; k < j; k++) left -= root[i * size + k] * root[j * size + k];
      if (j === i && !(left + ridge > 0)) return undefined;
      root[i * size + j] = j === i ? Math.sqrt(left + ridge) : left / root[j * size + j];
    }
    for (let k = 0; k < i; k++) x[i] -= root[i * size + k] * x[k];
    x[i] /= root[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) x[i] -= root[k * size + i] * x[k];
    x[i] /= root[i * size + i];
  }
  return x;
}

/** As `solveDefinite`, with about the least ridge that makes it so. */
export function solveDamped(matrix: Float64Array, right: Float64Array): Float64Array {
  const plain = solveDefinite(matrix, right);
  if (plain) return plain;
  const largest = matrix.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-300);
  for (let ridge = 1e-12 * largest; ridge < 1e4 * largest; ridge *= 8)
    if (solveDefinite(matrix, right, ridge)) return solveDefinite(matrix, right, 2 * ridge) as Float64Array;
  return new Float64Array(right.length);
}

const MOST_CHANGES_PER_VARIABLE = 6;

/** The least of ½x′Ax − b′x with each x from `low` to `high`, by an active set. */
export function leastInBox(
  matrix: Float64Array,
  right: Float64Array,
  low: number[],
  high: number[],
): number[] {
  const size = right.length;
  const x = low.map((value, j) => (value + high[j]) / 2);
  const pull = (j: number): number => right[j] - inner(x, matrix.subarray(j * size));
  // 1 at the upper bound, and −1 at the lower.
  const sides = x.map(() => 0);
  for (let change = 0; change < MOST_CHANGES_PER_VARIABLE * size; change++) {
    const free = sides.flatMap((side, j) => (side ? [] : [j]));
    const part = Float64Array.from(free.flatMap((i) => free.map((j) => matrix[i * size + j])));
    const step = solveDamped(part, Float64Array.from(free, pull));
    const room = free.map((j, k) => (step[k] ? ((step[k] > 0 ? high : low)[j] - x[j]) / step[k] : Infinity));
    const length = Math.min(1, ...room);
    free.forEach((j, k) => (x[j] += length * step[k]));
    const blocked = length < 1 ? room.indexOf(length) : -1;
    if (blocked >= 0) sides[free[blocked]] = Math.sign(step[blocked]);
    else {
      const released = sides.findIndex((side, j) => side * pull(j) < -1e-12);
      if (released < 0) break;
      sides[released] = 0;
    }
  }
  return x;
}
