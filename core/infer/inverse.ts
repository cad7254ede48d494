import type { PredictorOf } from '../model/grid';
import { evenlySpaced, indices } from '../numeric/sums';
import type { Intervals } from './intervals';

/** An infinite end is one that the data does not set. */
export type Stretch = Record<'from' | 'to', number>;

export interface Inverse {
  /** Where the fitted curve has the wanted y, in order. */
  solutions: number[];
  /** Every x at which the band holds the wanted y: that of the curve, and that of one new observation. */
  mean: Stretch[];
  observation: Stretch[];
}

type Along = (x: readonly number[]) => Intervals;

const POINTS_INSIDE = 400;
/** Beyond the data the grid widens by this ratio, from a thousandth of the range to a billion times it. */
const WIDENING = 10 ** (1 / 25);
const POINTS_OUTSIDE = 300;
const PARTS = 16;
const NARROWINGS = 12;

const inOrder = (x: readonly number[]): number[] => [...new Set(x)].sort((a, b) => a - b);

/** It also closes in on 0, where a logarithm or a reciprocal changes fastest. */
function gridOver({ min, max }: PredictorOf<'number'>): number[] {
  const steps = indices(POINTS_OUTSIDE).map((k) => WIDENING ** k);
  const outside = steps.flatMap((step) => [
    min - ((max - min) * step) / 1e3,
    max + ((max - min) * step) / 1e3,
  ]);
  return inOrder([
    ...evenlySpaced(min, max, POINTS_INSIDE),
    ...outside,
    ...(min >= 0 ? steps.map((step) => max / step) : []),
  ]);
}

/** The vertices of parabolas through each peak and trough, so that two solutions close to one are not stepped over. */
const turnsOf = (x: readonly number[], y: Float64Array): number[] =>
  x.flatMap((_, i) => {
    const before = (y[i] - y[i - 1]) / (x[i] - x[i - 1]);
    const after = (y[i + 1] - y[i]) / (x[i + 1] - x[i]);
    return before * after < 0
      ? [(x[i - 1] + x[i] + ((x[i + 1] - x[i - 1]) * before) / (before - after)) / 2]
      : [];
  });

/** Where a function passes 0 or ceases to exist, between neighbours of the grid: the two sides of each place. */
function changesOf(
  x: readonly number[],
  valuesAt: (x: readonly number[]) => Float64Array,
): { startsAbove: boolean; changes: (Stretch & Record<'before' | 'after', number>)[] } {
  const stateOf = (value: number): number => (Number.isNaN(value) ? 0 : value >= 0 ? 1 : -1);
  const values = valuesAt(x);
  let changes = indices(x.length - 1)
    .filter((i) => stateOf(values[i]) !== stateOf(values[i + 1]))
    .map((i) => ({ from: x[i], to: x[i + 1], before: values[i], after: values[i + 1] }));
  for (let round = 0; round < NARROWINGS && changes.length; round++) {
    const finer = changes.map(({ from, to }) => evenlySpaced(from, to, PARTS + 1));
    const all = valuesAt(finer.flat());
    changes = changes.map((change, c) => {
      const own = all.subarray(c * (PARTS + 1), (c + 1) * (PARTS + 1));
      const i = own.findIndex((value) => stateOf(value) !== stateOf(change.before));
      return i < 1 ? change : { from: finer[c][i - 1], to: finer[c][i], before: own[i - 1], after: own[i] };
    });
  }
  return { startsAbove: values[0] >= 0, changes };
}

function stretchesOf(x: readonly number[], marginsAt: (x: readonly number[]) => Float64Array): Stretch[] {
  const { startsAbove, changes } = changesOf(x, marginsAt);
  const stretches: Stretch[] = startsAbove ? [{ from: -Infinity, to: Infinity }] : [];
  for (const { from, to, before, after } of changes) {
    const open = stretches.at(-1);
    if (after >= 0)
      stretches.push({ from: Number.isNaN(before) && stretches.length === 0 ? -Infinity : to, to: Infinity });
    else if (before >= 0 && open) open.to = from;
  }
  return stretches;
}

/** Solves for one predictor, and inverts the bands as Fieller did for a straight line. */
export function invert(along: Along, predictor: PredictorOf<'number'>, wanted: number): Inverse {
  const gapsAt = (x: readonly number[]): Float64Array => along(x).mean.centre.map((y) => y - wanted);
  const coarse = gridOver(predictor);
  const grid = inOrder([...coarse, ...turnsOf(coarse, gapsAt(coarse))]);
  const inside = gapsAt(evenlySpaced(predictor.min, predictor.max, PARTS)).filter(Number.isFinite);
  const tolerance = 1e-6 * Math.max(...inside.map(Math.abs));
  // A jump or a pole passes the wanted y without taking it.
  const solutions = changesOf(grid, gapsAt)
    .changes.filter(({ before, after }) => Math.abs(after - before) <= tolerance)
    .map(({ from, to }) => (from + to) / 2);
  const within = (key: 'mean' | 'observation'): Stretch[] =>
    stretchesOf(inOrder([...grid, ...solutions]), (x) => {
      const { lower, upper } = key === 'mean' ? along(x).mean : along(x).observation();
      return lower.map((end, i) => Math.min(wanted - end, upper[i] - wanted));
    });
  return { solutions, mean: within('mean'), observation: within('observation') };
}
