import { type Ranking, rankingOf } from './ranking';

/** Beyond this many values, dealing them into buckets is quicker than selecting among them. */
const MOST_SELECTED = 20_000;

/** Moves the k-th smallest of values[from..to] to k, with none larger before it and none smaller after (Hoare). */
function select(values: Float64Array, k: number, from: number, to: number): void {
  // Pivots that keep missing are rare; sorting what is left then bounds the time.
  for (let rounds = 0; from < to; rounds++) {
    if (rounds > 60) return void values.subarray(from, to + 1).sort();
    const [a, b, c] = [values[from], values[k], values[to]];
    const pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    let i = from;
    let j = to;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const held = values[i];
      values[i++] = values[j];
      values[j--] = held;
    }
    if (j < k) from = i;
    if (k < i) to = j;
  }
}

/** The k-th smallest of `work`, which is rearranged. Each k must be at most one less than the largest before it. */
function selecting(work: Float64Array): (k: number) => number {
  let placed = -1;
  return (k) => {
    if (k > placed) select(work, k, placed + 1, work.length - 1);
    placed = Math.max(placed, k);
    return work[k];
  };
}

/** R's type 7 quantiles at increasing `probabilities`. */
export const quantilesIn = (
  { count, at }: Pick<Ranking, 'count' | 'at'>,
  probabilities: readonly number[],
): number[] =>
  probabilities.map((probability) => {
    if (!count) return NaN;
    const position = (count - 1) * probability;
    const below = at(Math.floor(position));
    return below + (position % 1) * (at(Math.ceil(position)) - below);
  });

/** The same of `values`, in linear time. They must hold no NaN, and are left as they are. */
export const quantiles = (values: ArrayLike<number>, probabilities: readonly number[]): number[] =>
  quantilesIn(
    values.length > MOST_SELECTED
      ? rankingOf(values instanceof Float64Array ? values : new Float64Array(values))
      : { count: values.length, at: selecting(new Float64Array(values)) },
    probabilities,
  );

export const fiveNumbers = (values: ArrayLike<number>): number[] =>
  quantiles(values, [0, 0.25, 0.5, 0.75, 1]);

/** Quartiles, the median, and whiskers to the last value within 1.5 box lengths. */
export function tukeyBox(values: Float64Array): Record<'low' | 'q1' | 'median' | 'q3' | 'high', number> {
  const [q1, median, q3] = quantiles(values, [0.25, 0.5, 0.75]);
  // The allowance keeps a value that lies on the fence within it, however the quartiles were rounded.
  const reach = 1.5 * (q3 - q1) * (1 + 1e-12);
  let low = q1;
  let high = q3;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low && values[i] >= q1 - reach) low = values[i];
    if (values[i] > high && values[i] <= q3 + reach) high = values[i];
  }
  return { low, q1, median, q3, high };
}
