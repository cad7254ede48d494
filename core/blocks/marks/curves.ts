import type { Mark } from '../chart';

/** Fitted values with their intervals: points with whiskers for a factor, or a line in a band for a number. */
export const curveMarks = (
  kind: 'factor' | 'number',
  x: number[],
  y: number[],
  lower: number[],
  upper: number[],
): Mark[] =>
  kind === 'factor'
    ? [
        { type: 'segments', x1: x, x2: x, y1: lower, y2: upper, isInterval: true },
        { type: 'points', x, y },
      ]
    : [
        { type: 'band', x, lower, upper },
        { type: 'line', x, y },
      ];
