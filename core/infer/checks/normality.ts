import { chiSquareUpperTail, normalQuantile, normalUpperTail } from '../../numeric/distributions';
import { mean, sumOfSquares } from '../../numeric/sums';
import { NO_TEST, type Test } from './test';

/** Royston's approximations were fitted up to this many values. */
export const MOST_SHAPIRO_WILK = 5_000;

const polynomial = (x: number, ...coefficients: number[]): number =>
  coefficients.reduceRight((sum, coefficient) => sum * x + coefficient);

/** What Royston adds to the last two normalised scores, as polynomials in 1/√n. */
const END_CORRECTIONS = [
  [0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
  [0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];

/** The weights of the upper half of the order statistics, from the top down. Over both halves their squares sum to 1. */
function upperWeights(n: number): number[] {
  if (n === 3) return [Math.SQRT1_2];
  const scores = Array.from({ length: n >> 1 }, (_, i) => -normalQuantile((i + 0.625) / (n + 0.25)));
  const squares = (half: number[]): number => 2 * sumOfSquares(half, 0);
  const ends = END_CORRECTIONS.slice(0, n > 5 ? 2 : 1).map(
    (correction, i) => scores[i] / Math.sqrt(squares(scores)) + polynomial(1 / Math.sqrt(n), ...correction),
  );
  const inner = scores.slice(ends.length);
  const scale = Math.sqrt((1 - squares(ends)) / squares(inner));
  return [...ends, ...inner.map((score) => score * scale)];
}

/** Exact for three values; otherwise a transform of 1 − W is close to normal. */
function shapiroWilkTail(w: number, n: number): number {
  if (n === 3) return Math.max(0, (6 / Math.PI) * Math.asin(Math.sqrt(w)) - 2);
  const gap = Math.log1p(-w);
  if (n > 11) {
    const centre = polynomial(Math.log(n), -1.5861, -0.31082, -0.083751, 0.0038915);
    return normalUpperTail((gap - centre) / Math.exp(polynomial(Math.log(n), -0.4803, -0.082676, 0.0030302)));
  }
  const bound = polynomial(n, -2.273, 0.459);
  if (gap >= bound) return 0;
  const centre = polynomial(n, 0.544, -0.39978, 0.025054, -0.0006714);
  const spread = Math.exp(polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322));
  return normalUpperTail((-Math.log(bound - gap) - centre) / spread);
}

/** By Royston's algorithm AS R94, for 3 to 5,000 values. */
export function shapiroWilk(values: Float64Array): Test {
  const n = values.length;
  if (n < 3 || n > MOST_SHAPIRO_WILK) return NO_TEST;
  const sorted = values.toSorted();
  const slope = upperWeights(n).reduce((sum, a, i) => sum + a * (sorted[n - 1 - i] - sorted[i]), 0);
  const statistic = Math.min(1, slope ** 2 / sumOfSquares(sorted));
  return { statistic, p: shapiroWilkTail(statistic, n), df: [] };
}

export interface ShapeTest extends Test {
  skewness: number;
  /** Less 3, so that the normal has 0. */
  kurtosis: number;
}

/** n(S² + K²/4)/6, against χ² with 2 degrees of freedom. */
export function jarqueBera(values: Float64Array): ShapeTest {
  const [n, centre] = [values.length, mean(values)];
  const spread = Math.sqrt(sumOfSquares(values, centre) / n);
  let cubes = 0;
  let fourths = 0;
  for (let i = 0; i < n; i++) {
    const z = (values[i] - centre) / spread;
    cubes += z * z * z;
    fourths += z * z * z * z;
  }
  const [skewness, kurtosis] = [cubes / n, fourths / n - 3];
  const statistic = (n * (skewness ** 2 + kurtosis ** 2 / 4)) / 6;
  return { statistic, p: chiSquareUpperTail(statistic, 2), df: [2], skewness, kurtosis };
}
