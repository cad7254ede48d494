import type { ChartBlock } from '../../../../blocks/block';
import type { Axis, Mark } from '../../../../blocks/chart';
import { formatCell } from '../../../../blocks/format';
import { boxMarks, jittered, splitByCode } from '../../../../blocks/marks/boxes';
import { keepCloud } from '../../../../blocks/marks/cloud';
import { MOST_POINTS, pointsMark } from '../../../../blocks/marks/points';
import { smootherMarks } from '../../../../blocks/marks/smoother';
import { levelCodes } from '../../../../design/factor';
import { columnRef } from '../../../../formula/expression';
import { rank } from '../../../../model/fit';
import { predictorNamed } from '../../../../model/grid';
import { normalQuantile } from '../../../../numeric/distributions';
import { quantiles } from '../../../../numeric/quantiles';
import { evenlySpaced } from '../../../../numeric/sums';
import { axisOf, MOST_CATEGORIES } from '../../../../results/fit-charts';
import { responseLabel } from '../../../../results/wording';
import { evaluate } from '../../../../table/evaluate';
import { extentOf } from '../../../../table/table';
import {
  addedVariables,
  cooksDistances,
  furthest,
  perRow,
  standardizedResiduals,
  weightedResiduals,
} from '../../checks/influence';
import type { LeastSquaresFit } from '../../fit';
import { fittedValues, leverages } from '../../per-row';

const ZERO: Mark = { type: 'rule', y: 0 };
const NAMED_ROWS = 3;

const chart = (id: string, title: string, x: Axis, y: Axis, marks: Mark[], note?: string): ChartBlock => ({
  type: 'chart',
  width: 'half',
  ...{ id, title, x, y, marks, note },
});

const fittedAxis = (fit: LeastSquaresFit): Axis => ({ label: `Fitted ${responseLabel(fit)}` });
const residualAxis = (fit: LeastSquaresFit): Axis => ({
  label: fit.plan.spec.weights === undefined ? 'Residual' : 'Weighted residual',
});
const STANDARDIZED: Axis = { label: 'Standardized residual' };

/** The numbers of the rows that are most extreme in `by`. One that is far less so, or would cover another, is left out. */
function rowNumbers(rows: ArrayLike<number>, x: Float64Array, y: Float64Array, by = y): Mark {
  const [across, up] = [extentOf(x), extentOf(y)];
  const covers = (a: number, b: number): boolean =>
    Math.abs(x[a] - x[b]) <= 0.025 * (2 + String(rows[b]).length) * (across.max - across.min) &&
    Math.abs(y[a] - y[b]) <= 0.07 * (up.max - up.min);
  const places = furthest(by, NAMED_ROWS).filter(
    (a, k, all) =>
      Math.abs(by[a]) >= 0.6 * Math.abs(by[all[0]]) && !all.slice(0, k).some((b) => covers(a, b)),
  );
  return {
    type: 'text',
    x: places.map((i) => x[i]),
    y: places.map((i) => y[i]),
    text: places.map((i) => String(rows[i] + 1)),
  };
}

const smoothedScatter = ({ rows }: LeastSquaresFit, x: Float64Array, y: Float64Array): Mark[] => [
  pointsMark(x, y, { rows }),
  ...smootherMarks(x, y),
  rowNumbers(rows, x, y),
];

export const residualsAgainstFitted = (fit: LeastSquaresFit): ChartBlock =>
  chart(
    'residuals-fitted',
    'Residuals against fitted',
    fittedAxis(fit),
    residualAxis(fit),
    [ZERO, ...smoothedScatter(fit, fittedValues(fit), weightedResiduals(fit))],
    'An even band is good. A bend suggests a missing term.',
  );

export function scaleLocation(fit: LeastSquaresFit): ChartBlock {
  const r = standardizedResiduals(fit);
  const roots = perRow(r.length, (i) => Math.sqrt(Math.abs(r[i])));
  return chart(
    'scale-location',
    'Scale-location',
    fittedAxis(fit),
    { label: '√|standardized residual|', min: 0 },
    smoothedScatter(fit, fittedValues(fit), roots),
    'A level line means that the spread is equal.',
  );
}

function firstAtLeast(sorted: Float64Array, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** As R's `qqnorm` and `qqline`. Of many rows, both tails are drawn whole, with an even sample between them. */
export function normalQuantileChart(fit: LeastSquaresFit): ChartBlock {
  const r = standardizedResiduals(fit);
  // Sorting puts NaN last.
  const sorted = r.toSorted().subarray(0, r.length - extentOf(r).missing);
  const n = sorted.length;
  const step = n > MOST_POINTS ? Math.ceil(n / (MOST_POINTS / 2)) | 1 : 1;
  const tail = Math.min(n - 1, MOST_POINTS / 5);
  const places: number[] = [];
  for (let i = 0; i < r.length; i++)
    if (r[i] < sorted[tail] || r[i] > sorted[n - 1 - tail] || (i % step === 0 && r[i] === r[i]))
      places.push(i);
  places.sort((a, b) => r[a] - r[b]);
  const offset = n <= 10 ? 3 / 8 : 1 / 2;
  let position = -1;
  const x = Float64Array.from(places, (i) => {
    position = Math.max(position + 1, firstAtLeast(sorted, r[i]));
    return normalQuantile((position + 1 - offset) / (n + 1 - 2 * offset));
  });
  const y = Float64Array.from(places, (i) => r[i]);
  const rows = places.map((i) => fit.rows[i]);
  const points: Mark = { type: 'points', x: [...x], y: [...y], rows };
  if (rows.length < n) Object.assign(points, { cloud: keepCloud(r, r, fit.rows), isRising: true });
  const ends = [x[0], x[x.length - 1]];
  const [lower, upper] = quantiles(sorted, [0.25, 0.75]);
  const line = ends.map((score) => (lower + upper + (score * (upper - lower)) / normalQuantile(0.75)) / 2);
  return chart(
    'normal-quantiles',
    'Normal Q-Q',
    { label: 'Normal quantile' },
    STANDARDIZED,
    [{ type: 'line', muted: true, x: ends, y: line }, points, rowNumbers(rows, x, y)],
    'Normal errors keep close to the line.',
  );
}

/** Where Cook's distance is D, r² = Dp(1 − h)/h. Only the part within the points' reach is drawn. */
function cookContours(p: number, mostLeverage: number, reach: number): Mark[] {
  return [0.5, 1].flatMap((distance): Mark[] => {
    const from = (distance * p) / (distance * p + reach ** 2);
    if (from >= mostLeverage) return [];
    const x = evenlySpaced(from, mostLeverage, 30);
    const y = x.map((h) => Math.sqrt((distance * p * (1 - h)) / h));
    return [
      { type: 'line', muted: true, x: [...x, mostLeverage, ...x], y: [...y, NaN, ...y.map((r) => -r)] },
      // On opposite branches, since the two contours begin close together.
      { type: 'text', x: [from], y: [distance < 1 ? -reach : reach], text: [`D = ${distance}`] },
    ];
  });
}

export function leverageChart(fit: LeastSquaresFit): ChartBlock {
  const [h, r, cooks] = [leverages(fit), standardizedResiduals(fit), cooksDistances(fit)];
  const { size = [], ...points } = pointsMark(h, r, { rows: fit.rows, size: cooks });
  const most = (values: number[]): number => Math.max(...values.map(Math.abs));
  // Sizes are on a fixed scale, so that harmless rows never look alarming.
  const fullSize = Math.max(1, most(size));
  const contours = cookContours(rank(fit), Math.min(0.99, 1.05 * most(points.x)), 1.2 * most(points.y));
  return chart(
    'leverage',
    'Leverage and Cook’s distance',
    { label: 'Leverage', min: 0 },
    STANDARDIZED,
    [
      ZERO,
      ...contours,
      { ...points, size: size.map((distance) => distance / fullSize) },
      rowNumbers(fit.rows, h, r, cooks),
    ],
    'The larger a point, the more its row moves the fit (Cook’s D).',
  );
}

const rowAxisValues = ({ rows }: LeastSquaresFit): Float64Array => perRow(rows.length, (i) => rows[i] + 1);

export function cooksChart(fit: LeastSquaresFit): ChartBlock {
  const [x, cooks] = [rowAxisValues(fit), cooksDistances(fit)];
  const points = pointsMark(x, cooks, { rows: fit.rows });
  const stems: Mark = {
    type: 'segments',
    muted: true,
    x1: points.x,
    x2: points.x,
    y1: points.y.map(() => 0),
    y2: points.y,
  };
  return chart(
    'cooks-distance',
    'Cook’s distance by row',
    { label: 'Row' },
    { label: 'Cook’s distance', min: 0 },
    [...(x.length <= 200 ? [stems] : []), points, rowNumbers(fit.rows, x, cooks)],
    'Near 1 or above, one row decides much of the fit.',
  );
}

export const residualsInOrder = (fit: LeastSquaresFit): ChartBlock =>
  chart(
    'residuals-order',
    'Residuals in row order',
    { label: 'Row' },
    residualAxis(fit),
    [ZERO, ...smoothedScatter(fit, rowAxisValues(fit), weightedResiduals(fit))],
    'Drift or waves suggest that neighbouring rows are related.',
  );

export function residualsAgainstPredictor(fit: LeastSquaresFit, name: string): ChartBlock {
  const [predictor, e] = [predictorNamed(fit, name), weightedResiduals(fit)];
  const against = (marks: Mark[]): ChartBlock =>
    chart('residuals-predictor', `Residuals against ${name}`, axisOf(predictor), residualAxis(fit), [
      ZERO,
      ...marks,
    ]);
  if (predictor.kind === 'number')
    return against(smoothedScatter(fit, evaluate(columnRef(name), fit.table, fit.rows), e));
  const [codes, count] = [levelCodes(predictor.variable, fit), predictor.stored.length];
  const x = jittered(codes);
  return against([
    ...(count <= MOST_CATEGORIES ? boxMarks(splitByCode(e, codes, count)) : []),
    pointsMark(x, e, { rows: fit.rows }),
    rowNumbers(fit.rows, x, e),
  ]);
}

/** For estimable design columns. */
export function addedVariableCharts(
  fit: LeastSquaresFit,
  columns: readonly number[],
  digits: number,
): ChartBlock[] {
  return addedVariables(fit, columns).map(({ x, y, slope }, k) => {
    const { label } = fit.encoding.columns[columns[k]];
    const { min, max } = extentOf(x);
    return chart(
      'added-variable',
      `${label}: slope ${formatCell(slope, 'number', digits)}`,
      { label: `${label}, given the others` },
      { label: `${responseLabel(fit)}, given the others` },
      [
        pointsMark(x, y, { rows: fit.rows }),
        { type: 'line', contrasting: true, x: [min, max], y: [slope * min, slope * max] },
        rowNumbers(fit.rows, x, y, weightedResiduals(fit)),
      ],
    );
  });
}
