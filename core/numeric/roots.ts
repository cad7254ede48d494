interface RootSearch {
  from: number;
  least: number;
  most: number;
  tolerance: number;
}

const FIRST_STRIDE = 0.1;
const MOST_TRIALS = 200;

/**
 * Where a function that is costly to call falls through 0: by secants, kept within what is known of the root.
 * The result is the last point tried. It is ±Infinity if the root lies beyond a limit, and NaN if none is found.
 */
export function fallingRoot(
  valueAt: (x: number) => number,
  { from, least, most, tolerance }: RootSearch,
): number {
  let low = -Infinity;
  let high = Infinity;
  let last = { x: NaN, value: NaN };
  let x = from;
  for (let trial = 0; trial < MOST_TRIALS; trial++) {
    const value = valueAt(x);
    if (Number.isNaN(value)) break;
    if (value > 0) low = x;
    else high = x;
    if (low >= most || high <= least) return value > 0 ? Infinity : -Infinity;
    const secant = x - (value * (x - last.x)) / (value - last.value);
    if (!value || Math.abs(secant - x) < tolerance || high - low < tolerance) return x;
    last = { x, value };
    const stride = FIRST_STRIDE * 3 ** trial;
    if (secant > low && secant < high && Math.abs(secant - x) < stride) x = secant;
    else x = high - low < Infinity ? (low + high) / 2 : x + Math.sign(value) * stride;
    x = Math.min(most, Math.max(least, x));
  }
  return NaN;
}
