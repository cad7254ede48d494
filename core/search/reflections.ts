export function dot(a: Float64Array, b: Float64Array, from = 0, to = a.length): number {
  let sum = 0;
  for (let i = from; i < to; i++) sum += a[i] * b[i];
  return sum;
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
  for (let i = from; i < to; i++) target[i] -= multiple * source[i];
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
