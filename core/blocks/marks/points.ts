import { checkpoint } from '../../runtime/host';
import type { Mark } from '../chart';
import { aboutPoints, type Remark } from '../remarks';
import { keepCloud, rangeOf } from './cloud';

export const MOST_POINTS = 3_000;

/**
 * Which points to draw: all the finite ones if they are few. Otherwise one from each occupied cell of a grid,
 * which keeps every outlier and the cloud's outline, and an even sample, which keeps its density.
 */
export function thin(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  most = MOST_POINTS,
  { min: left, max: right } = rangeOf(x),
  { min: bottom, max: top } = rangeOf(y),
): number[] {
  const side = Math.ceil(Math.sqrt(most * 0.7));
  const stride = x.length <= most ? 1 : Math.ceil(x.length / (most * 0.6)) | 1;
  // The largest value gets a cell of its own, so that it is always kept; the smallest of each axis gets a further one.
  const perX = side / (right - left) || 0;
  const perY = side / (top - bottom) || 0;
  const cells = (side + 1) ** 2;
  // A cell goes to the point that follows the sample most closely. Plain row order would fill it from its edge, and stripe a chart against time.
  const gaps = new Int32Array(cells + 2).fill(stride);
  const owners = new Int32Array(cells + 2).fill(-1);
  const kept: number[] = [];
  const claim = (cell: number, gap: number, i: number): void => {
    if (gap >= gaps[cell]) return;
    gaps[cell] = gap;
    owners[cell] = i;
  };
  for (let from = 0; from < x.length; from += stride)
    for (let i = from, end = Math.min(x.length, from + stride); i < end; i++) {
      const a = x[i];
      const b = y[i];
      if (a - a !== b - b) continue;
      if (i === from) kept.push(i);
      claim((((a - left) * perX + 1e-9) | 0) * (side + 1) + (((b - bottom) * perY + 1e-9) | 0), i - from, i);
      if (a === left) claim(cells, i - from, i);
      if (b === bottom) claim(cells + 1, i - from, i);
    }
  return [...new Set([...kept, ...owners.filter((i) => i >= 0)])].sort((i, j) => i - j);
}

export interface PointOptions {
  /** The table position of each point, which makes it selectable. */
  rows?: ArrayLike<number>;
  size?: ArrayLike<number>;
  series?: string;
  muted?: boolean;
  most?: number;
}

/** A scatter, thinned if it is large. */
export function pointsMark(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  { rows, size, most, ...look }: PointOptions = {},
): Extract<Mark, { type: 'points' }> {
  checkpoint();
  const [across, up] = [rangeOf(x), rangeOf(y)];
  const kept = thin(x, y, most, across, up);
  const pick = (values: ArrayLike<number>): number[] => kept.map((i) => values[i]);
  const cloud = rows && x.length > (most ?? MOST_POINTS) ? keepCloud(x, y, rows, across, up) : undefined;
  return {
    type: 'points',
    x: pick(x),
    y: pick(y),
    rows: rows && pick(rows),
    cloud,
    size: size && pick(size),
    ...look,
  };
}

/** The note for a chart of `count` rows, if it has been thinned. */
export const thinningNote = (count: number, most = MOST_POINTS): Remark | undefined =>
  count > most
    ? aboutPoints(
        'A sample of the rows is drawn, with the extremes kept. The figures, and a selection by dragging, use every row.',
      )
    : undefined;
