import { normalQuantile } from '../../numeric/distributions';
import { quantiles } from '../../numeric/quantiles';
import { extentOf } from '../../table/table';

function firstAtLeast(sorted: Float64Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

interface NormalQuantiles {
  /** Of the values kept, in rising order, with their normal scores x and themselves y. */
  places: number[];
  x: Float64Array;
  y: Float64Array;
  /** How many values are not NaN. */
  count: number;
  /** The ends of the line through the quartiles. */
  line: Record<'x' | 'y', number[]>;
}

/** As R's `qqnorm` and `qqline`. Of more than `most` values, both tails are kept whole, with an even sample between them. */
export function normalQuantiles(r: Float64Array, most: number): NormalQuantiles {
  // Sorting puts NaN last.
  const sorted = r.toSorted().subarray(0, r.length - extentOf(r).missing);
  const n = sorted.length;
  const step = n > most ? Math.ceil(n / (most / 2)) | 1 : 1;
  const tail = Math.min(n - 1, most / 5);
  const places: number[] = [];
  for (let i = 0; i < r.length; i++)
    if (r[i] < sorted[tail] || r[i] > sorted[n - 1 - tail] || (i % step === 0 && r[i] === r[i]))
      places.push(i);
  places.sort((a, b) => r[a] - r[b]);
  const offset = n <= 10 ? 3 / 8 : 1 / 2;
  let position = -1;
  const x = Float64Array.from(places, (i) => {
    position = Math.max(position + 1, firstAtLeast(sorted, r[i]));
    return normalQuantile((position + 1 - offset) / (n + 1 - 2 * offset));
  });
  const y = Float64Array.from(places, (i) => r[i]);
  const ends = [x[0], x[x.length - 1]];
  const [lower, upper] = quantiles(sorted, [0.25, 0.75]);
  const heights = ends.map((score) => (lower + upper + (score * (upper - lower)) / normalQuantile(0.75)) / 2);
  return { places, x, y, count: n, line: { x: ends, y: heights } };
}
