import { normalQuantile } from '../../numeric/distributions';
import { quantilesIn } from '../../numeric/quantiles';
import { rankingOf } from '../../numeric/ranking';
import { checkpoint } from '../../runtime/host';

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
  checkpoint();
  const ranking = rankingOf(r);
  const n = ranking.count;
  const step = n > most ? Math.ceil(n / (most / 2)) | 1 : 1;
  const tail = Math.min(n - 1, most / 5);
  const [low, high] = n ? [ranking.at(tail), ranking.at(n - 1 - tail)] : [0, 0];
  const places: number[] = [];
  for (let i = 0, sampled = 0; i < r.length; i++) {
    if (r[i] < low || r[i] > high || (i === sampled && r[i] === r[i])) places.push(i);
    if (i === sampled) sampled += step;
  }
  places.sort((a, b) => r[a] - r[b]);
  const offset = n <= 10 ? 3 / 8 : 1 / 2;
  let position = -1;
  const x = Float64Array.from(places, (i) => {
    position = Math.max(position + 1, ranking.below(r[i]));
    return normalQuantile((position + 1 - offset) / (n + 1 - 2 * offset));
  });
  const y = Float64Array.from(places, (i) => r[i]);
  const ends = [x[0], x[x.length - 1]];
  const [lower, upper] = quantilesIn(ranking, [0.25, 0.75]);
  const heights = ends.map((score) => (lower + upper + (score * (upper - lower)) / normalQuantile(0.75)) / 2);
  return { places, x, y, count: n, line: { x: ends, y: heights } };
}
