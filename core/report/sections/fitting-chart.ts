import { levelCodes } from '../../design/factor';
import type { Fit } from '../../fit/fit';
import { observedValues } from '../../fit/per-row';
import { columnRef } from '../../formula/expression';
import { listText } from '../../notice/phrases';
import { evenlySpaced, indices } from '../../numeric/sums';
import { predictsMedian } from '../../predict/back-transform';
import { gridOf, type Predictor, predictorsOf, type PredictorOf } from '../../predict/grid';
import { predictedValues, predictRows, predictWithIntervals } from '../../predict/predict';
import type { Project } from '../../project/project';
import { evaluate } from '../../table/evaluate';
import { extentOf } from '../../table/table';
import type { ChartBlock } from '../block';
import type { Axis, Mark } from '../chart';
import { formatCell } from '../format';
import { boxMarks, jittered, splitByCode } from '../marks/boxes';
import { pointsMark, thinningNote } from '../marks/points';
import { percentText } from './summary';

type Settings = Pick<Project, 'backTransform' | 'confidence'>;
type Factor = PredictorOf<'factor'>;
type Points = Extract<Mark, { type: 'points' }>;

/** More than this many colours cannot be told apart. */
export const MOST_SERIES = 8;
export const MOST_CATEGORIES = 60;
const CURVE_POINTS = 120;

export const axisOf = (predictor: Predictor): Axis =>
  predictor.kind === 'factor'
    ? { label: predictor.name, categories: predictor.variable.levels }
    : { label: predictor.name, dates: predictor.isDate };

const everyLevel = ({ name, stored }: Factor): { name: string; values: number[] } => ({
  name,
  values: indices(stored.length),
});

/** The observed rows, one series per level of `by`. */
function observedMarks(fit: Fit, x: Float64Array, by?: Factor): Points[] {
  const all = pointsMark(x, observedValues(fit), { rows: fit.rows });
  if (!by) return [all];
  const codes = levelCodes(by.variable, { table: fit.table, rows: Uint32Array.from(all.rows ?? []) });
  return by.variable.levels.map((series, level) => {
    const pick = (values: number[] = []): number[] => values.filter((_, i) => codes[i] === level);
    return { type: 'points', series, x: pick(all.x), y: pick(all.y), rows: pick(all.rows) };
  });
}

/** Says at which values the predictors that a chart does not show are held. */
export function heldNote(fit: Fit, shown: readonly (Predictor | undefined)[]): string | undefined {
  const held = predictorsOf(fit)
    .filter(({ name }) => !shown.some((other) => other?.name === name))
    .map(
      (other) =>
        `${other.name} at ${other.kind === 'factor' ? other.variable.levels[other.typical] : formatCell(other.typical, 'number')}`,
    );
  return held.length ? `With ${listText(held, 5)}.` : undefined;
}

const notes = (fit: Fit, ...texts: (string | undefined)[]): string | undefined =>
  [...texts, thinningNote(fit.rows.length)].filter(Boolean).join(' ') || undefined;

const centreWord = (fit: Fit, { backTransform }: Settings): string =>
  predictsMedian(fit, backTransform) ? 'median' : 'mean';

/** y against one numeric predictor, with the fitted curve and its band, for each level of `by`. */
export function curveChart(
  fit: Fit,
  settings: Settings,
  along: PredictorOf<'number'>,
  by?: Factor,
): ChartBlock {
  const x = evenlySpaced(along.min, along.max, CURVE_POINTS);
  const grid = gridOf(fit, [{ name: along.name, values: x }, ...(by ? [everyLevel(by)] : [])]);
  const { predicted, mean } = predictWithIntervals(fit, grid, settings.backTransform, settings.confidence);
  const curves = (by?.variable.levels ?? [undefined]).map((series, level): Mark[] => {
    const part = (values: Float64Array): number[] =>
      Array.from(values.subarray(level * x.length, (level + 1) * x.length), (value) =>
        Number.isFinite(value) ? value : NaN,
      );
    return [
      { type: 'band', series, x, lower: part(mean.lower), upper: part(mean.upper) },
      { type: 'line', series, x, y: part(predicted) },
    ];
  });
  const { label, power } = fit.encoding.scale;
  return {
    type: 'chart',
    id: 'curve',
    title: `${label} against ${along.name}${by ? `, by ${by.name}` : ''}`,
    x: axisOf(along),
    y: { label },
    marks: [
      ...curves.map(([band]) => band),
      ...observedMarks(fit, evaluate(columnRef(along.name), fit.table, fit.rows), by),
      ...curves.map(([, line]) => line),
    ],
    note: notes(
      fit,
      `The fitted ${centreWord(fit, settings)}, with a ${percentText(settings.confidence)} confidence band${power === 1 ? '' : ' for the median'}.`,
      heldNote(fit, [along, by]),
    ),
  };
}

/** Box plots of y by a factor, with the rows and the fitted value at each level. */
export function boxChart(fit: Fit, settings: Settings, factor: Factor): ChartBlock {
  const codes = levelCodes(factor.variable, fit);
  const { values } = everyLevel(factor);
  const { predicted } = predictRows(fit, gridOf(fit, [everyLevel(factor)]), settings.backTransform);
  const { label } = fit.encoding.scale;
  const y = Array.from(predicted);
  return {
    type: 'chart',
    id: 'boxes',
    title: `${label} by ${factor.name}`,
    x: axisOf(factor),
    y: { label },
    marks: [
      ...boxMarks(splitByCode(observedValues(fit), codes, values.length)),
      { ...observedMarks(fit, jittered(codes))[0], muted: true },
      {
        type: 'segments',
        series: `Fitted ${centreWord(fit, settings)}`,
        x1: values.map((at) => at - 0.33),
        x2: values.map((at) => at + 0.33),
        y1: y,
        y2: y,
      },
    ],
    note: notes(fit, 'Boxes show the quartiles and the median.', heldNote(fit, [factor])),
  };
}

/** The fitted value in each cell of two factors, one line per level of `by`, with the rows. */
export function interactionChart(fit: Fit, settings: Settings, along: Factor, by: Factor): ChartBlock {
  const { values: x } = everyLevel(along);
  const { predicted } = predictRows(
    fit,
    gridOf(fit, [everyLevel(along), everyLevel(by)]),
    settings.backTransform,
  );
  const { label } = fit.encoding.scale;
  return {
    type: 'chart',
    id: 'interaction',
    title: `Fitted ${centreWord(fit, settings)} ${label} by ${along.name} and ${by.name}`,
    x: axisOf(along),
    y: { label },
    marks: [
      ...observedMarks(fit, jittered(levelCodes(along.variable, fit), 0.12), by),
      ...by.variable.levels.map((series, level): Mark => ({
        type: 'line',
        series,
        x,
        y: Array.from(predicted.subarray(level * x.length, (level + 1) * x.length)),
        dots: true,
      })),
    ],
    note: notes(
      fit,
      `Lines join the fitted values for each ${by.name}; lines that are not parallel show an interaction.`,
      heldNote(fit, [along, by]),
    ),
  };
}

/** The line on which observed equals predicted, across the range of `values`. */
export function equalityLine(values: Float64Array): Mark {
  const { min, max } = extentOf(values);
  return { type: 'line', muted: true, x: [min, max], y: [min, max] };
}

export function observedAgainstPredicted(fit: Fit, { backTransform }: Settings): ChartBlock {
  const { label } = fit.encoding.scale;
  const predicted = predictedValues(fit, backTransform);
  return {
    type: 'chart',
    id: 'observed-predicted',
    title: `Observed against predicted ${label}`,
    x: { label: `Predicted ${label}` },
    y: { label: `Observed ${label}` },
    marks: [equalityLine(predicted), ...observedMarks(fit, predicted)],
    note: notes(fit, 'A row on the line is predicted exactly.'),
  };
}

/** The chart that shows this model's fit best, on y's own scale. None for a model without terms. */
export function fittingChart(fit: Fit, settings: Settings): ChartBlock[] {
  const count = fit.plan.predictors.length;
  if (!count) return [];
  const predictors = count <= 2 ? predictorsOf(fit) : [];
  const [number] = predictors.filter((predictor) => predictor.kind === 'number');
  const [larger, smaller] = predictors
    .filter((predictor) => predictor.kind === 'factor')
    .sort((a, b) => b.stored.length - a.stored.length);
  const has = (factor: Factor | undefined, most: number): boolean =>
    factor !== undefined && factor.stored.length <= most;
  if (number && (count === 1 || has(larger, MOST_SERIES))) return [curveChart(fit, settings, number, larger)];
  if (count === 1 && has(larger, MOST_CATEGORIES)) return [boxChart(fit, settings, larger)];
  if (has(larger, MOST_CATEGORIES) && has(smaller, MOST_SERIES))
    return [interactionChart(fit, settings, larger, smaller)];
  return [observedAgainstPredicted(fit, settings)];
}
