// Both loops take four coordinates a turn, which V8 does not do by itself.

export function dot(a: Float64Array, b: Float64Array, from = 0, to = a.length): number {
  let first = 0;
  let second = 0;
  let i = from;
  for (; i + 3 < to; i += 4) {
    first += a[i] * b[i] + a[i + 1] * b[i + 1];
    second += a[i + 2] * b[i + 2] + a[i + 3] * b[i + 3];
  }
  for (; i < to; i++) first += a[i] * b[i];
  return first + second;
}

export const squares = (values: Float64Array, from = 0, to = values.length): number =>
  dot(values, values, from, to);

/** target −= multiple × source. */
export function subtract(
  target: Float64Array,
  multiple: number,
  source: Float64Array,
  from = 0,
  to = target.length,
): void {
  let i = from;
  for (; i + 3 < to; i += 4) {
    target[i] -= multiple * source[i];
    target[i + 1] -= multiple * source[i + 1];
    target[i + 2] -= multiple * source[i + 2];
    target[i + 3] -= multiple * source[i + 3];
  }
  for (; i < to; i++) target[i] -= multiple * source[i];
}

/** Fills `out` column by column from a matrix that is stored row by row, with `size` entries in each. */
export function transposeInto(out: Float64Array, matrix: Float64Array, size: number): Float64Array {
  const rows = out.length / size;
  for (let at = 0, row = 0, to = 0; at < out.length; at++) {
    out[to] = matrix[at];
    to += rows;
    if (to >= out.length) to = ++row;
  }
  return out;
}

/** Householder's reflection of the coordinates `from` to `to`, which turns that part of `pivot` onto `axis`. */
export function reflect(
  vectors: Iterable<Float64Array>,
  pivot: Float64Array,
  from: number,
  to: number,
  axis: number,
): void {
  const normal = pivot.slice();
  const length = Math.sqrt(squares(normal, from, to)) * (normal[axis] < 0 ? -1 : 1);
  normal[axis] += length;
  const scale = 1 / (length * normal[axis]);
  for (const vector of vectors) subtract(vector, scale * dot(vector, normal, from, to), normal, from, to);
}
