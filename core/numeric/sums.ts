export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** The mean, corrected by a second pass so that a large common offset costs no digits. */
export function mean(values: ArrayLike<number>): number {
  const count = values.length;
  let total = 0;
  for (let i = 0; i < count; i++) total += values[i];
  const rough = total / count;
  let drift = 0;
  for (let i = 0; i < count; i++) drift += values[i] - rough;
  return rough + drift / count;
}

/** Σ(value − centre)². */
export function sumOfSquares(values: ArrayLike<number>, centre = mean(values)): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += (values[i] - centre) * (values[i] - centre);
  return total;
}

export const standardDeviation = (values: ArrayLike<number>): number =>
  Math.sqrt(sumOfSquares(values) / (values.length - 1));

/** `count` evenly spaced values, both ends included. */
export const evenlySpaced = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => (i === count - 1 ? to : from + ((to - from) * i) / (count - 1)));

/** 0, 1, … `count` − 1. */
export const indices = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

export const finiteOrNaN = (value: number): number => (value - value === 0 ? value : NaN);

/** How often each code from 0 to `range` − 1 occurs. */
export function countsOf(codes: Int32Array, range: number): Uint32Array {
  const counts = new Uint32Array(range);
  for (let i = 0; i < codes.length; i++) counts[codes[i]]++;
  return counts;
}

/** How many of some increasing values are less than `limit`. */
export function countBelow(sorted: Float64Array | Uint32Array, limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
