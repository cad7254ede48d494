import type { Axis, Chart, Mark } from '../../core/blocks/chart';
import { formatCell } from '../../core/blocks/format';
import { dateText } from '../../core/table/cell-text';

/** From a chart's values to pixels. */
export interface Scale {
  x(value: number): number;
  y(value: number): number;
}

/** And back, from pixels to values. */
export interface TwoWayScale extends Scale {
  inverse: Scale;
}

export interface Pixel {
  x: number;
  y: number;
}

/** What the pointer is on. The lines are plain text. */
export interface Hit extends Pixel {
  lines: string[];
  row?: number;
}

const REACH = 12;

function valueLine(axis: Axis, ...values: number[]): string {
  const middle = (values[0] + values[values.length - 1]) / 2;
  const text =
    axis.categories?.[Math.round(middle)] ??
    values.map((value) => (axis.dates ? dateText(value) : formatCell(value, 'number'))).join(' to ');
  return axis.label ? `${axis.label}: ${text}` : text;
}

function nearestPoint(chart: Chart, scale: Scale, pointer: Pixel, type: 'points' | 'line'): Hit | undefined {
  let best: { mark: Extract<Mark, { type: typeof type }>; i: number } | undefined;
  let gap = REACH;
  for (const mark of chart.marks) {
    if (mark.type !== type) continue;
    for (let i = 0; i < mark.x.length; i++) {
      const distance = Math.hypot(scale.x(mark.x[i]) - pointer.x, scale.y(mark.y[i]) - pointer.y);
      if (distance < gap) [best, gap] = [{ mark, i }, distance];
    }
  }
  if (!best) return undefined;
  const { mark, i } = best;
  const row = mark.type === 'points' ? mark.rows?.[i] : undefined;
  const names = [
    row === undefined || mark.type !== 'points' ? '' : (mark.names?.[i] ?? `Row ${row + 1}`),
    mark.series ?? '',
  ].filter(Boolean);
  const lines = [...names, valueLine(chart.x, mark.x[i]), valueLine(chart.y, mark.y[i])];
  return { x: scale.x(mark.x[i]), y: scale.y(mark.y[i]), lines, row };
}

export const isBetween = (value: number, a: number, b: number): boolean =>
  value >= Math.min(a, b) && value <= Math.max(a, b);

function rectUnder(chart: Chart, scale: Scale, pointer: Pixel): Hit | undefined {
  for (const mark of chart.marks) {
    if (mark.type !== 'rects') continue;
    const { x1, x2, y1, y2, shade } = mark;
    const i = x1.findIndex(
      (_, k) =>
        isBetween(pointer.x, scale.x(x1[k]), scale.x(x2[k])) &&
        isBetween(pointer.y, scale.y(y1[k]), scale.y(y2[k])),
    );
    if (i < 0) continue;
    const ends = (a: number, b: number): number[] => (a === 0 && !shade && !chart.x.dates ? [b] : [a, b]);
    // A bar may stand on others, so its figure is its own height.
    const heights = mark.bars ? [y2[i] - y1[i]] : ends(y1[i], y2[i]);
    const lines = [valueLine(chart.x, x1[i], x2[i]), valueLine(chart.y, ...heights)];
    const { shades } = chart;
    if (shades && shade) lines.push(valueLine(shades, shades.min + shade[i] * (shades.max - shades.min)));
    return { ...pointer, lines: mark.series ? [mark.series, ...lines] : lines };
  }
  return undefined;
}

export const hitAt = (chart: Chart, scale: Scale, pointer: Pixel): Hit | undefined =>
  nearestPoint(chart, scale, pointer, 'points') ??
  nearestPoint(chart, scale, pointer, 'line') ??
  rectUnder(chart, scale, pointer);

/** The points that stand for table rows, from left to right. */
export function rowPoints(chart: Chart, scale: Scale): (Pixel & { row: number })[] {
  return chart.marks
    .flatMap((mark) =>
      mark.type === 'points' && mark.rows
        ? mark.rows.map((row, i) => ({ row, x: scale.x(mark.x[i]), y: scale.y(mark.y[i]) }))
        : [],
    )
    .filter(({ x, y }) => Number.isFinite(x + y))
    .sort((a, b) => a.x - b.x);
}
