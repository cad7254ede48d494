import { quantiles } from '../../numeric/quantiles';
import { indices, mean } from '../../numeric/sums';
import type { Factor, Point } from './factors';

const LEAST_ROWS = 20;
/** The rows' own spacing is measured at this many of them, among at most so many others. */
const SAMPLED = { from: 60, among: 1_000 };
const TIMES_SPACING = 2.5;
/** In standard deviations: a smaller gap is not worth a warning, however dense the rows. */
const LEAST_GAP = 0.5;

const spreadOut = (count: number, most: number): number[] =>
  indices(Math.min(count, most)).map((i) => Math.floor((i * count) / Math.min(count, most)));

/**
 * The region is convex, so it spans holes between clusters and reaches out to a stray row. A point is isolated if its
 * second nearest row is much further off than nine in ten rows are from their own second nearest other setting.
 */
export function isIsolated(factors: readonly Factor[], point: Point): boolean {
  const numbers = factors.flatMap(({ values, levels, nuisance, min, max }, k) => {
    if (levels || nuisance || min === max) return [];
    const centre = mean(values);
    return [{ values, at: point[k], variance: mean(values.map((value) => (value - centre) ** 2)) }];
  });
  const count = factors[0].values.length;
  if (!numbers.length || count < LEAST_ROWS) return false;
  const secondNearest = (from: number[], rows: Iterable<number>, beyond: number): number => {
    let first = Infinity;
    let second = Infinity;
    for (const row of rows) {
      let squared = 0;
      for (let j = 0; j < numbers.length; j++)
        squared += (numbers[j].values[row] - from[j]) ** 2 / numbers[j].variance;
      if (squared <= beyond) continue;
      second = Math.min(second, Math.max(first, squared));
      first = Math.min(first, squared);
    }
    return Math.sqrt(second);
  };
  const gap = secondNearest(
    numbers.map(({ at }) => at),
    factors[0].values.keys(),
    -1,
  );
  if (gap < LEAST_GAP) return false;
  const others = spreadOut(count, SAMPLED.among);
  const spacings = spreadOut(count, SAMPLED.from).map((row) =>
    secondNearest(
      numbers.map(({ values }) => values[row]),
      others,
      0,
    ),
  );
  return gap > TIMES_SPACING * quantiles(spacings, [0.9])[0];
}
