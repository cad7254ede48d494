import type { Phrase } from '../../../blocks/block';
import type { Mark } from '../../../blocks/chart';
import { percentText } from '../../../blocks/format';
import { rangeOf } from '../../../blocks/marks/cloud';
import { curveMarks } from '../../../blocks/marks/curves';
import { MOST_POINTS, thinningNote } from '../../../blocks/marks/points';
import { aboutBands } from '../../../blocks/remarks';
import { counted } from '../../../notice/phrases';
import { tCritical } from '../../../numeric/distributions';
import { MOST_BINNED, smoothed } from '../../../numeric/smoother';
import { evenlySpaced, mean, sumOfSquares } from '../../../numeric/sums';
import type { Placed } from '../../../project/explore/layout';
import type { ChartSpec } from '../../../project/explore/settings';
import { correlation } from '../../../table/correlation';
import { allRows } from '../../../table/rows';
import { fewValues } from '../../../table/summary';
import { numberColumn } from '../../../table/table';
import { rText } from './correlations';
import { type Frame, layered, layerPoints, type Measure, measureOf, type Plot } from './plot';

const MOST_TIMES = 1000;

/** The least-squares line, in the band of its mean: ± t s √(1/n + (x − x̄)² / Sxx). */
function straightLine(x: Float64Array, y: Float64Array, confidence: number): Mark[] {
  const n = x.length;
  const { min, max } = rangeOf(x);
  if (!(min < max)) return [];
  const [xMean, yMean] = [mean(x), mean(y)];
  const xx = sumOfSquares(x, xMean);
  let [xy, squares] = [0, 0];
  for (let i = 0; i < n; i++) xy += (x[i] - xMean) * (y[i] - yMean);
  const slope = xy / xx;
  for (let i = 0; i < n; i++) squares += (y[i] - yMean - slope * (x[i] - xMean)) ** 2;
  const scale = tCritical(confidence, n - 2) * Math.sqrt(squares / (n - 2));
  const at = evenlySpaced(min, max, 41);
  const [fitted, lower, upper] = [0, -1, 1].map((side) =>
    at.map((value) => {
      const reach = side && side * scale * Math.sqrt(1 / n + (value - xMean) ** 2 / xx);
      return yMean + slope * (value - xMean) + reach;
    }),
  );
  return curveMarks('number', at, fitted, lower, upper);
}

export function scatter(
  frame: Frame,
  across: Placed,
  up: Placed,
  trend: ChartSpec['trend'],
  confidence: number,
): Plot {
  const { rows, colours } = frame;
  const [x, y] = [measureOf(across, rows), measureOf(up, rows)];
  const every = allRows(rows.length);
  // Robust steps would take the rarer of two values for outliers.
  const isRobust = !fewValues(y.values, every, 2);
  const trendOf = (xs: Float64Array, ys: Float64Array): Mark[] => {
    if (trend === 'line') return straightLine(xs, ys, confidence);
    const curve = trend === 'smoother' && smoothed(xs, ys, isRobust);
    return curve ? [{ type: 'line', ...curve }] : [];
  };
  let isTrendMissing = false;
  const marks = layered(frame, (layer) => {
    const [xs, ys] = [layer.pick(x.values), layer.pick(y.values)];
    const look = { series: layer.series, contrasting: colours.labels.length < 2 };
    const curves = trendOf(xs, ys).map((mark) => ({ ...mark, ...look }));
    if (xs.length && !curves.length) isTrendMissing = true;
    return [layerPoints(frame, layer, xs, ys, MOST_POINTS), ...curves];
  });
  const { r } = correlation(numberColumn('x', x.values), numberColumn('y', y.values), every);
  const [xName, yName] = [x, y].map(({ name, axis }) => (axis.log ? `the log of ${name}` : name));
  return {
    title: `${y.name} by ${x.name}`,
    x: x.axis,
    y: y.axis,
    marks,
    opening: Number.isNaN(r)
      ? [`${x.name} and ${y.name} do not both vary in these rows.`]
      : [
          `Over all ${counted(rows.length, 'row')}, the correlation of ${yName} with ${xName} is `,
          { strong: `r = ${rText(r)}` },
          '.',
        ],
    notes: [
      trend === 'line' &&
        aboutBands(
          `Lines are least squares, with ${percentText(confidence)} bands for the mean.`,
          'Lines are least squares.',
        ),
      trend === 'smoother' &&
        `Curves are lowess smoothers${rows.length > MOST_BINNED ? ' of a sample' : ''}${isTrendMissing ? ', for groups of ten rows or more' : ''}.`,
      thinningNote(rows.length),
    ],
  };
}

/** The mean of y at each x, in order. Where there are too many, x is first cut into equal spans. */
function meansAlong(x: Float64Array, y: Float64Array): { x: number[]; y: number[]; isCut: boolean } {
  const distinct = new Set<number>();
  for (let i = 0; i < x.length && distinct.size <= MOST_TIMES; i++) distinct.add(x[i]);
  const isCut = distinct.size > MOST_TIMES;
  const placeOf = new Map([...distinct].sort((a, b) => a - b).map((value, k) => [value, k]));
  const { min, max } = rangeOf(x);
  const spans = MOST_TIMES / 2;
  const [counts, xSums, ySums] = [0, 0, 0].map(() => new Float64Array(MOST_TIMES));
  for (let i = 0; i < x.length; i++) {
    const k = isCut
      ? Math.min(spans - 1, Math.floor((spans * (x[i] - min)) / (max - min)))
      : (placeOf.get(x[i]) ?? 0);
    counts[k]++;
    xSums[k] += x[i];
    ySums[k] += y[i];
  }
  const meansOf = (sums: Float64Array): number[] =>
    [...sums].flatMap((total, k) => (counts[k] ? total / counts[k] : []));
  return { x: meansOf(xSums), y: meansOf(ySums), isCut };
}

/** One series is told by its ends. Among several rows or series the ends are chance, so each half of the span is averaged. */
function course(x: Measure, y: Measure, average: string, isOneSeries: boolean): Phrase[] {
  const { min, max } = rangeOf(x.values);
  const meanWhere = (holds: (value: number) => boolean): Phrase => ({
    strong: y.text(mean(y.values.filter((_, i) => holds(x.values[i])))),
  });
  if (min === max) return [`${x.name} is ${x.text(min)} in every row.`];
  if (isOneSeries) {
    const [first, last] = [min, max].map((end) => meanWhere((value) => value === end));
    return [
      `${y.name} goes from `,
      first,
      ' to ',
      last,
      ` as ${x.name} goes from ${x.text(min)} to ${x.text(max)}.`,
    ];
  }
  const middle = (min + max) / 2;
  return [
    `The ${average} of ${y.name} is `,
    meanWhere((value) => value <= middle),
    ` in the first half of the span of ${x.name}, and `,
    meanWhere((value) => value > middle),
    ' in the second.',
  ];
}

export function timeLine(frame: Frame, across: Placed, up: Placed): Plot {
  const { rows, colours, panels } = frame;
  const [x, y] = [measureOf(across, rows), measureOf(up, rows)];
  let [isAveraged, isCut] = [false, false];
  const marks = layered(frame, (layer) => {
    const [xs, ys] = [layer.pick(x.values), layer.pick(y.values)];
    const means = meansAlong(xs, ys);
    isCut ||= means.isCut;
    isAveraged ||= means.x.length < xs.length;
    const contrasting = colours.labels.length < 2 && means.x.length < xs.length;
    return [
      layerPoints(frame, layer, xs, ys, MOST_POINTS),
      { type: 'line', x: means.x, y: means.y, series: layer.series, contrasting },
    ];
  });
  const average = y.axis.log ? 'geometric mean' : 'mean';
  return {
    title: `${y.name} over ${x.name}`,
    x: x.axis,
    y: y.axis,
    marks,
    opening: course(x, y, average, !isAveraged && colours.labels.length * panels.labels.length === 1),
    notes: [
      isAveraged &&
        `Lines join the ${average}s ${isCut ? `in ${MOST_TIMES / 2} equal spans` : 'at each value'} of ${x.name}.`,
      thinningNote(rows.length),
    ],
  };
}
