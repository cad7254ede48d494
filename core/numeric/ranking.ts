import { countBelow } from './sums';

/** Some numbers as if they were sorted. NaN is left out. */
export interface Ranking {
  count: number;
  /** The k-th smallest, from 0. */
  at(k: number): number;
  /** How many are less than `value`. */
  below(value: number): number;
}

const VALUES_PER_BUCKET = 128;
const SAMPLE_SIZE = 1_000;

/** The range of nearly all of an even sample, so that no outlier crowds the rest into one bucket. */
function usualRange(values: Float64Array): [number, number] {
  const step = Math.ceil(values.length / SAMPLE_SIZE) | 1;
  const sample = Float64Array.from({ length: Math.ceil(values.length / step) }, (_, k) => values[k * step])
    .filter(Number.isFinite)
    .sort();
  const tail = sample.length >> 8;
  return [sample[tail], sample[sample.length - 1 - tail]];
}

function bucketOf(value: number, low: number, scale: number, last: number): number {
  const place = (value - low) * scale;
  return place >= last ? last : place > 0 ? place | 0 : 0;
}

/** Where each bucket starts, and then where the last ends. */
function bucketStarts(values: Float64Array, low: number, scale: number, last: number): Uint32Array {
  const starts = new Uint32Array(last + 2);
  for (let i = 0; i < values.length; i++)
    if (values[i] === values[i]) starts[bucketOf(values[i], low, scale, last) + 1]++;
  for (let bucket = 0; bucket <= last; bucket++) starts[bucket + 1] += starts[bucket];
  return starts;
}

function dealtOut(values: Float64Array, low: number, scale: number, starts: Uint32Array): Float64Array {
  const last = starts.length - 2;
  const dealt = new Float64Array(starts[last + 1]);
  const next = starts.slice();
  for (let i = 0; i < values.length; i++)
    if (values[i] === values[i]) dealt[next[bucketOf(values[i], low, scale, last)]++] = values[i];
  return dealt;
}

/** Two passes deal the values into buckets by size. Only a bucket that is looked into is sorted. */
export function rankingOf(values: Float64Array): Ranking {
  const last = Math.floor(values.length / VALUES_PER_BUCKET);
  const [low, high] = usualRange(values);
  const scale = last / (high - low);
  const starts = bucketStarts(values, low, scale, last);
  const dealt = dealtOut(values, low, scale, starts);
  const sorted: Float64Array[] = [];
  const contentsOf = (bucket: number): Float64Array =>
    (sorted[bucket] ??= dealt.subarray(starts[bucket], starts[bucket + 1]).sort());
  return {
    count: dealt.length,
    at(k) {
      const bucket = countBelow(starts, k + 1) - 1;
      return contentsOf(bucket)[k - starts[bucket]];
    },
    below(value) {
      const bucket = bucketOf(value, low, scale, last);
      return starts[bucket] + countBelow(contentsOf(bucket), value);
    },
  };
}
