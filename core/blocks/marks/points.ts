import type { Mark } from '../chart';
import { aboutPoints, type Remark } from '../remarks';
import { keepCloud, rangeOf } from './cloud';

export const MOST_POINTS = 3_000;

/**
 * Which points to draw: all the finite ones if they are few. Otherwise one from each occupied cell of a grid,
 * which keeps every outlier and the cloud's outline, and an even sample, which keeps its density.
 */
export function thin(x: ArrayLike<number>, y: ArrayLike<number>, most = MOST_POINTS): number[] {
  const kept: number[] = [];
  const side = Math.ceil(Math.sqrt(most * 0.7));
  const stride = x.length <= most ? 1 : Math.ceil(x.length / (most * 0.6)) | 1;
  const across = rangeOf(x);
  const up = rangeOf(y);
  // The largest value gets a cell of its own, so that it is always kept; the smallest is kept by name.
  const perX = side / (across.max - across.min) || 0;
  const perY = side / (up.max - up.min) || 0;
  const isTaken = new Uint8Array((side + 1) ** 2);
  let needsLeft = true;
  let needsBottom = true;
  // The first sweep is the even sample. Plain row order would fill each cell from its edge, and stripe a chart against time.
  for (let sweep = 0; sweep < stride; sweep++)
    for (let i = sweep; i < x.length; i += stride) {
      const a = x[i];
      const b = y[i];
      if (a - a !== b - b) continue;
      const cell = (((a - across.min) * perX + 1e-9) | 0) * (side + 1) + (((b - up.min) * perY + 1e-9) | 0);
      const isLeft: boolean = needsLeft && a === across.min;
      const isBottom: boolean = needsBottom && b === up.min;
      if (isTaken[cell] && sweep && !isLeft && !isBottom) continue;
      if (isLeft) needsLeft = false;
      if (isBottom) needsBottom = false;
      isTaken[cell] = 1;
      kept.push(i);
    }
  return kept.sort((i, j) => i - j);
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
  const kept = thin(x, y, most);
  const pick = (values: ArrayLike<number>): number[] => kept.map((i) => values[i]);
  const cloud = rows && x.length > (most ?? MOST_POINTS) ? keepCloud(x, y, rows) : undefined;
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
