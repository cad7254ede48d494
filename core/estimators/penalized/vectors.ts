// Plain doubles over the first `count` entries, unrolled for the thousands of steps along a path.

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

/** target += Σ multiples[k] × vectors[k], over its first `count` entries. Four at a time spare most loads and stores. */
export function addAll(
  target: Float64Array,
  vectors: readonly Float64Array[],
  multiples: readonly number[],
  count: number,
): void {
  let k = 0;
  for (; k + 3 < vectors.length; k += 4) {
    const a = vectors[k],
      b = vectors[k + 1],
      c = vectors[k + 2],
      d = vectors[k + 3];
    const p = multiples[k],
      q = multiples[k + 1],
      r = multiples[k + 2],
      s = multiples[k + 3];
    for (let i = 0; i < count; i++) target[i] += p * a[i] + q * b[i] + (r * c[i] + s * d[i]);
  }
  for (; k < vectors.length; k++) addScaled(target, vectors[k], multiples[k], count);
}
