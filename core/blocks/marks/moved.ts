import type { Mark } from '../chart';

const KEYS = { x: ['x', 'x1', 'x2'], y: ['y', 'y1', 'y2', 'lower', 'upper'] };

const listsOf = (mark: Mark, side: 'x' | 'y'): [string, number[]][] =>
  Object.entries(mark).filter(
    (entry): entry is [string, number[]] => KEYS[side].includes(entry[0]) && Array.isArray(entry[1]),
  );

export const coordinatesOf = (mark: Mark, side: 'x' | 'y'): number[] =>
  listsOf(mark, side).flatMap(([, values]) => values);

/** With every coordinate on one axis passed through `move`. */
export const movedMark = (mark: Mark, side: 'x' | 'y', move: (value: number) => number): Mark => ({
  ...mark,
  ...Object.fromEntries(
    listsOf(mark, side).map(([key, values]) => [key, values.map((value) => move(value))]),
  ),
});

/** Boxes and whiskers, laid on their side. */
export const turnedMark = (mark: Mark): Mark =>
  mark.type === 'rects' || mark.type === 'segments'
    ? { ...mark, x1: mark.y1, x2: mark.y2, y1: mark.x1, y2: mark.x2 }
    : mark;
