import type { ChartBlock } from '../../blocks/block';
import type { Axis, Mark } from '../../blocks/chart';
import { boxMarks, jittered, splitByCode } from '../../blocks/marks/boxes';
import { keepCloud } from '../../blocks/marks/cloud';
import { MOST_POINTS, pointsMark } from '../../blocks/marks/points';
import { smootherMarks } from '../../blocks/marks/smoother';
import type { Remarks } from '../../blocks/remarks';
import { levelCodes } from '../../design/factor';
import { columnRef } from '../../formula/expression';
import { type Diagnostics, furthest, perRow, rootSizes } from '../../infer/checks/diagnostics';
import { normalQuantiles } from '../../infer/checks/normal-quantiles';
import { cookContour } from '../../infer/checks/unusual-rows';
import type { Fit } from '../../model/fit';
import { predictorNamed } from '../../model/grid';
import { modelledUnit } from '../../model/units';
import { evaluate } from '../../table/evaluate';
import { inUnit } from '../../table/names';
import { extentOf } from '../../table/table';
import { axisOf, MOST_CATEGORIES } from '../fit-charts';
import { undrawnNote } from '../stand-ins';
import { responseLabel } from '../wording';

const ZERO: Mark = { type: 'rule', y: 0 };
const NAMED_ROWS = 3;

export const checkChart = (
  id: string,
  title: string,
  x: Axis,
  y: Axis,
  marks: Mark[],
  note?: Remarks,
): ChartBlock => ({
  type: 'chart',
  width: 'half',
  ...{ id, title, x, y, marks, note },
});

const fittedAxis = (fit: Fit): Axis => ({ label: inUnit(`Fitted ${responseLabel(fit)}`, modelledUnit(fit)) });
export const residualAxis = (fit: Fit): Axis => ({
  label: fit.plan.spec.weights === undefined ? inUnit('Residual', modelledUnit(fit)) : 'Weighted residual',
});
const STANDARDIZED: Axis = { label: 'Standardized residual' };

/** The numbers of the rows that are most extreme in `by`. One that is far less so, or would cover another, is left out. */
export function rowNumbers(rows: ArrayLike<number>, x: Float64Array, y: Float64Array, by = y): Mark {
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
    rows: places.map((i) => rows[i]),
  };
}

const smoothedScatter = ({ rows }: Pick<Fit, 'rows'>, x: Float64Array, y: Float64Array): Mark[] => [
  pointsMark(x, y, { rows }),
  ...smootherMarks(x, y),
  rowNumbers(rows, x, y),
];

export const residualsAgainstFitted = ({ fit, fitted, residuals }: Diagnostics): ChartBlock =>
  checkChart(
    'residuals-fitted',
    'Residuals against fitted',
    fittedAxis(fit),
    residualAxis(fit),
    [ZERO, ...smoothedScatter(fit, fitted(), residuals())],
    'An even band is good. A bend suggests a missing term.',
  );

export function scaleLocation({ fit, fitted, standardized }: Diagnostics): ChartBlock {
  return checkChart(
    'scale-location',
    'Scale-location',
    fittedAxis(fit),
    { label: '√|standardized residual|', min: 0 },
    smoothedScatter(fit, fitted(), rootSizes(standardized())),
    'A level line means that the spread is equal.',
  );
}

export function normalQuantileChart({ fit, standardized }: Diagnostics): ChartBlock {
  const r = standardized();
  const { places, x, y, count, line } = normalQuantiles(r, MOST_POINTS);
  const rows = places.map((i) => fit.rows[i]);
  const points: Mark = { type: 'points', x: [...x], y: [...y], rows };
  if (rows.length < count) Object.assign(points, { cloud: keepCloud(r, r, fit.rows), isRising: true });
  return checkChart(
    'normal-quantiles',
    'Normal Q-Q',
    { label: 'Normal quantile' },
    STANDARDIZED,
    [{ type: 'line', muted: true, ...line }, points, rowNumbers(rows, x, y)],
    'Normal errors keep close to the line.',
  );
}

/** Only the part within the points' reach is drawn. */
function cookContours(p: number, mostLeverage: number, reach: number): Mark[] {
  return [0.5, 1].flatMap((distance): Mark[] => {
    const contour = cookContour(distance, p, mostLeverage, reach);
    if (!contour) return [];
    const { leverages: x, residuals: y } = contour;
    return [
      { type: 'line', muted: true, x: [...x, mostLeverage, ...x], y: [...y, NaN, ...y.map((r) => -r)] },
      // On opposite branches, since the two contours begin close together.
      { type: 'text', x: [x[0]], y: [distance < 1 ? -reach : reach], text: [`D = ${distance}`] },
    ];
  });
}

export function leverageChart(diagnostics: Diagnostics): ChartBlock {
  const { fit } = diagnostics;
  const h = diagnostics.leverages();
  const r = diagnostics.standardized();
  const cooks = diagnostics.cooks();
  const { size = [], ...points } = pointsMark(h, r, { rows: fit.rows, size: cooks });
  const most = (values: number[]): number => Math.max(...values.map(Math.abs));
  // Sizes are on a fixed scale, so that harmless rows never look alarming.
  const fullSize = Math.max(1, most(size));
  const contours = cookContours(fit.size, Math.min(0.99, 1.05 * most(points.x)), 1.2 * most(points.y));
  return checkChart(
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

const rowAxisValues = ({ rows }: Fit): Float64Array => perRow(rows.length, (i) => rows[i] + 1);

export function cooksChart(diagnostics: Diagnostics): ChartBlock {
  const { fit } = diagnostics;
  const x = rowAxisValues(fit);
  const cooks = diagnostics.cooks();
  const points = pointsMark(x, cooks, { rows: fit.rows });
  const stems: Mark = {
    type: 'segments',
    muted: true,
    x1: points.x,
    x2: points.x,
    y1: points.y.map(() => 0),
    y2: points.y,
  };
  return checkChart(
    'cooks-distance',
    'Cook’s distance by row',
    { label: 'Row' },
    { label: 'Cook’s distance', min: 0 },
    [...(x.length <= 200 ? [stems] : []), points, rowNumbers(fit.rows, x, cooks)],
    'Near 1 or above, one row decides much of the fit.',
  );
}

export const residualsInOrder = ({ fit, residuals }: Diagnostics): ChartBlock =>
  checkChart(
    'residuals-order',
    'Residuals in row order',
    { label: 'Row' },
    residualAxis(fit),
    [ZERO, ...smoothedScatter(fit, rowAxisValues(fit), residuals())],
    'Drift or waves suggest that neighbouring rows are related.',
  );

export function residualsAgainstPredictor({ fit, residuals }: Diagnostics, name: string): ChartBlock {
  const predictor = predictorNamed(fit, name);
  const e = residuals();
  const against = (marks: Mark[], note?: string): ChartBlock => ({
    ...checkChart(
      'residuals-predictor',
      `Residuals against ${predictor.label}`,
      axisOf(predictor),
      residualAxis(fit),
      [ZERO, ...marks],
      note,
    ),
    about: { columns: [name] },
  });
  if (predictor.kind === 'number') {
    const values = evaluate(columnRef(name), fit.table, fit.rows);
    const note = undrawnNote(predictor, values);
    if (!note) return against(smoothedScatter(fit, values, e));
    const isDrawn = (_: number, i: number): boolean => values[i] === values[i];
    return against(
      smoothedScatter({ rows: fit.rows.filter(isDrawn) }, values.filter(isDrawn), e.filter(isDrawn)),
      note,
    );
  }
  const codes = levelCodes(predictor.variable, fit);
  const count = predictor.stored.length;
  const x = jittered(codes);
  return against([
    ...(count <= MOST_CATEGORIES ? boxMarks(splitByCode(e, codes, count)) : []),
    pointsMark(x, e, { rows: fit.rows }),
    rowNumbers(fit.rows, x, e),
  ]);
}
