/** The Cholesky factor L of a matrix that gains and loses columns, row by row. Row i has at least i + 1 entries. */
export type Factor = Float64Array[];

export function dot(a: Float64Array, b: Float64Array, count: number): number {
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 3 < count; i += 4) {
    even += a[i] * b[i] + a[i + 2] * b[i + 2];
    odd += a[i + 1] * b[i + 1] + a[i + 3] * b[i + 3];
  }
  for (; i < count; i++) even += a[i] * b[i];
  return even + odd;
}

/** target += multiple × values, over the first `count` entries. */
export function addScaled(target: Float64Array, values: Float64Array, multiple: number, count: number): void {
  let i = 0;
  for (; i + 3 < count; i += 4) {
    target[i] += multiple * values[i];
    target[i + 1] += multiple * values[i + 1];
    target[i + 2] += multiple * values[i + 2];
    target[i + 3] += multiple * values[i + 3];
  }
  for (; i < count; i++) target[i] += multiple * values[i];
}

export function largestSize(values: Float64Array, count = values.length): number {
  let largest = 0;
  for (let i = 0; i < count; i++) largest = Math.max(largest, Math.abs(values[i]));
  return largest;
}

function solveLower(factor: Factor, values: Float64Array): void {
  for (let i = 0; i < factor.length; i++) values[i] = (values[i] - dot(factor[i], values, i)) / factor[i][i];
}

/** (LL′)⁻¹ values, in place. */
export function solveWith(factor: Factor, values: Float64Array): void {
  solveLower(factor, values);
  for (let i = factor.length - 1; i >= 0; i--) {
    values[i] /= factor[i][i];
    addScaled(values, factor[i], -values[i], i);
  }
}

const LEAST_SHARE = 1e-13;

/** Turns a new last row of the matrix into L's, in place. Returns the share of it that the others leave. */
export function asNextRow(factor: Factor, row: Float64Array): number {
  const last = factor.length;
  const diagonal = row[last];
  solveLower(factor, row);
  const rest = Math.max(diagonal - dot(row, row, last), LEAST_SHARE * diagonal);
  row[last] = Math.sqrt(rest);
  return rest / diagonal;
}

/** Takes out a row and its column. Givens rotations make the later rows triangular again. */
export function removeRow(factor: Factor, place: number): void {
  factor.splice(place, 1);
  const cosines = new Float64Array(factor.length);
  const sines = new Float64Array(factor.length);
  for (let i = place; i < factor.length; i++) {
    const row = factor[i];
    let carried = row[place];
    for (let j = place; j < i; j++) {
      row[j] = cosines[j] * carried + sines[j] * row[j + 1];
      carried = cosines[j] * row[j + 1] - sines[j] * carried;
    }
    row[i] = Math.sqrt(carried * carried + row[i + 1] * row[i + 1]);
    cosines[i] = carried / row[i];
    sines[i] = row[i + 1] / row[i];
  }
}
