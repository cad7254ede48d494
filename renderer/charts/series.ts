import type { CustomSeriesOption, SeriesOption } from 'echarts';
import { color } from 'echarts/core';
import type { Mark } from '../../core/blocks/chart';
import { cellLabels, pointLabels } from './labels';
import type { Palette, Pen } from './palette';
import { bubble, label, type MarkOf, type Plot, type Shape } from './plot';

/** Above this, points are drawn as a few long paths: many times quicker than a shape each, and a smaller PDF. */
const MANY_POINTS = 250;
/** A path does not darken where it overlaps itself, so crowding shows only between layers. */
const LAYERS = 8;

/** Each symbol as a short stroke about its centre. */
const STROKES: Record<string, string> = {
  circle: 'h.1',
  rect: 'h.1',
  triangle: 'm0 -1l1 2h-2z',
  diamond: 'm0 -1l1 1l-1 1l-1 -1z',
};

const pairs = (x: number[], y: number[]): number[][] =>
  x.map((value, i) => (Number.isFinite(value + y[i]) ? [value, y[i]] : [NaN, NaN]));

const within = (value: number, most: number): number => Math.min(most, Math.max(-most, value));

function drawn(shapes: (plot: Plot) => Shape[], z: number, clip = true): CustomSeriesOption {
  return {
    type: 'custom',
    data: [0],
    z,
    clip,
    renderItem: ({ coordSys }, api) => {
      const at = (x: number, y: number): number[] => {
        const pixels = api.coord([within(x, 1e200), within(y, 1e200)]);
        return [within(pixels[0], 1e4), within(pixels[1], 1e4)];
      };
      const box = coordSys as unknown as Plot['box'];
      return { type: 'group', children: shapes({ at, box }) } as Shape;
    },
  };
}

function points({ x, y, size, faint }: MarkOf<'points'>, pen: Pen): SeriesOption {
  return {
    type: 'scatter',
    data: pairs(x, y),
    z: 4,
    symbol: pen.symbol,
    symbolSize: size ? (_, { dataIndex }) => bubble(size[dataIndex]) : faint ? 4.5 : x.length > 60 ? 5.5 : 7,
    itemStyle: { color: pen.color, opacity: faint ? 0.35 : 0.75 },
  };
}

function crowdShapes({ x, y, size, faint }: MarkOf<'points'>, pen: Pen, { at }: Plot): Shape[] {
  const plain = x.length > 1000 ? 3.5 : 4.5;
  const layers = Array.from({ length: LAYERS }, () => new Map<number, string>());
  x.forEach((_, i) => {
    const [left, top] = at(x[i], y[i]);
    if (Number.isNaN(left + top)) return;
    const diameter = size ? Math.round(bubble(size[i]) - 2) : plain;
    const layer = layers[i % LAYERS];
    layer.set(
      diameter,
      `${layer.get(diameter) ?? ''}M${Math.round(10 * left) / 10} ${Math.round(10 * top) / 10}${STROKES[pen.symbol]}`,
    );
  });
  const isRound = pen.symbol === 'circle';
  const style = {
    fill: 'none',
    stroke: pen.color,
    opacity: faint ? 0.12 : 0.55,
    lineCap: isRound ? 'round' : 'square',
  } as const;
  return layers.flatMap((layer) =>
    Array.from(layer, ([diameter, pathData]): Shape => {
      const lineWidth = diameter * (isRound ? 1 : pen.symbol === 'rect' ? 0.9 : 0.45);
      return { type: 'path', shape: { pathData }, style: { ...style, lineWidth } };
    }),
  );
}

function bandShapes({ x, lower, upper }: MarkOf<'band'>, pen: Pen, { at }: Plot): Shape[] {
  const runs: number[][] = [[]];
  x.forEach((_, i) => ([x[i], lower[i], upper[i]].some(Number.isNaN) ? runs.push([]) : runs.at(-1)?.push(i)));
  return runs
    .filter((run) => run.length > 1)
    .map((run) => ({
      type: 'polygon',
      shape: {
        points: [...run.map((i) => at(x[i], lower[i])), ...run.map((i) => at(x[i], upper[i])).reverse()],
      },
      style: { fill: pen.color, opacity: 0.14 },
    }));
}

function segmentShapes(
  { x1, y1, x2, y2 }: MarkOf<'segments'>,
  pen: Pen,
  lineWidth: number,
  { at }: Plot,
): Shape[] {
  const moves = x1.map((_, i) => `M${at(x1[i], y1[i]).join(' ')}L${at(x2[i], y2[i]).join(' ')}`);
  const pathData = moves.filter((move) => !move.includes('NaN')).join('');
  const style = { fill: 'none', stroke: pen.color, lineWidth };
  return pathData ? [{ type: 'path', shape: { pathData }, style }] : [];
}

function rectShapes(mark: MarkOf<'rects'>, pen: Pen, palette: Palette, { at }: Plot): Shape[] {
  return mark.x1.flatMap((_, i): Shape[] => {
    const [a, b] = [at(mark.x1[i], mark.y1[i]), at(mark.x2[i], mark.y2[i])];
    const shade = mark.shade?.[i];
    if ([...a, ...b, shade].some(Number.isNaN)) return [];
    const [width, height] = [Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1])];
    const fill =
      shade === undefined
        ? color.modifyAlpha(pen.color, palette.isGrey && mark.series ? 0.65 : 0.22)
        : color.lerp(Math.min(1, Math.max(0, shade)), [...palette.shades]);
    const style = { fill, stroke: shade === undefined ? pen.color : fill, lineWidth: 1 };
    return [
      { type: 'rect', shape: { x: Math.min(a[0], b[0]), y: Math.min(a[1], b[1]), width, height }, style },
    ];
  });
}

function ruleShapes(mark: MarkOf<'rule'>, stroke: string, palette: Palette, { at, box }: Plot): Shape[] {
  if (!Number.isFinite(mark.x ?? mark.y)) return [];
  const [x, y] = at(mark.x ?? 0, mark.y ?? 0);
  const isUpright = mark.x !== undefined;
  const shape = isUpright
    ? { x1: x, x2: x, y1: box.y, y2: box.y + box.height }
    : { x1: box.x, x2: box.x + box.width, y1: y, y2: y };
  const line: Shape = { type: 'line', shape, style: { stroke, lineWidth: 1, lineDash: [4, 3] } };
  if (!mark.label) return [line];
  const isRight = !isUpright || x > box.x + box.width / 2;
  const isAbove = !isUpright && y > box.y + 16;
  const corner = [shape.x2 + (isRight ? -4 : 4), shape.y1 + (isAbove ? -2 : 3)];
  const style = { align: isRight ? 'right' : 'left', verticalAlign: isAbove ? 'bottom' : 'top' };
  // A curve may pass behind the words.
  return [line, label(mark.label, corner, palette.text, { ...style, stroke: palette.surface, lineWidth: 3 })];
}

/** Text is centred on a chart of shaded cells, and otherwise set beside its point. */
export function markSeries(mark: Mark, pen: Pen, palette: Palette, marks: readonly Mark[]): SeriesOption {
  const hasCells = marks.some((other) => other.type === 'rects' && other.shade);
  const inked = { ...pen, color: palette.ink };
  switch (mark.type) {
    case 'points': {
      const [dots, ink] = hasCells && mark.muted ? [{ ...mark, faint: true }, inked] : [mark, pen];
      return mark.x.length > MANY_POINTS
        ? drawn((plot) => crowdShapes(dots, ink, plot), 4)
        : points(dots, ink);
    }
    case 'line':
      return {
        type: 'line',
        data: pairs(mark.x, mark.y),
        z: 5,
        symbol: pen.symbol,
        showSymbol: Boolean(mark.dots),
        symbolSize: 8,
        itemStyle: { color: pen.color },
        lineStyle: {
          color: pen.color,
          width: mark.muted ? 1.25 : 2,
          type: pen.dash.length ? pen.dash : 'solid',
        },
      };
    case 'band':
      return drawn((plot) => bandShapes(mark, pen, plot), 1);
    case 'segments':
      if (hasCells) return drawn((plot) => segmentShapes(mark, inked, 0.8, plot), 3);
      return drawn((plot) => segmentShapes(mark, pen, mark.muted ? 1 : 1.5, plot), mark.muted ? 3 : 5);
    case 'rects':
      return drawn((plot) => rectShapes(mark, pen, palette, plot), 2);
    case 'rule':
      return drawn((plot) => ruleShapes(mark, mark.series ? pen.color : palette.muted, palette, plot), 3);
    case 'text': {
      const hasContours = marks.some(({ type }) => type === 'segments');
      const fill = mark.series ? pen.color : palette.text;
      return drawn(
        (plot) =>
          hasCells ? cellLabels(mark, hasContours, palette, plot) : pointLabels(mark, marks, fill, plot),
        6,
        false,
      );
    }
  }
}
