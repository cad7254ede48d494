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

/** R's type 7 quantiles at increasing `probabilities`, in linear time. `values` must hold no NaN, and is left as it is. */
export function quantiles(values: ArrayLike<number>, probabilities: readonly number[]): number[] {
  const last = values.length - 1;
  if (last < 0) return probabilities.map(() => NaN);
  const work = new Float64Array(values);
  let placed = -1;
  const smallest = (k: number): number => {
    if (k > placed) select(work, k, placed + 1, last);
    placed = Math.max(placed, k);
    return work[k];
  };
  return probabilities.map((probability) => {
    const position = last * probability;
    const below = smallest(Math.floor(position));
    return below + (position % 1) * (smallest(Math.ceil(position)) - below);
  });
}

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
