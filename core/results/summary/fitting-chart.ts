import type { ChartBlock } from '../../blocks/block';
import type { Mark } from '../../blocks/chart';
import { percentText } from '../../blocks/format';
import { boxMarks, jittered, splitByCode } from '../../blocks/marks/boxes';
import { rangeOf } from '../../blocks/marks/cloud';
import { thinningNote } from '../../blocks/marks/points';
import { remarksOf, aboutBands, aboutColour, aboutPoints, type Remark } from '../../blocks/remarks';
import { levelCodes } from '../../design/factor';
import { inputsIn } from '../../design/inputs';
import type { Outcome } from '../../design/outcome';
import { placesAlong } from '../../infer/bends';
import { adjustedRows, referenceGrid } from '../../infer/reference-grid';
import { adjustedCurve, type Curve } from '../../infer/response-scale';
import { correctsToMean } from '../../model/back-transform';
import { covarianceFor, type Fit } from '../../model/fit';
import {
  gridOf,
  lineageOf,
  type Predictor,
  predictorNamed,
  type PredictorOf,
  predictorsOf,
  predictorValues,
  type Setting,
} from '../../model/grid';
import { hasAbsorbedTerm } from '../../model/groups';
import { observedValues, weightsOf } from '../../model/observed';
import { predictedValues } from '../../model/own-predictions';
import { evenlySpaced, finiteOrNaN, indices, sum } from '../../numeric/sums';
import {
  adjustmentNote,
  adjustmentRemark,
  axisOf,
  halved,
  heldNote,
  MOST_CATEGORIES,
  MOST_HELD,
  MOST_SERIES,
  observedMarks,
  predictionChart,
} from '../fit-charts';
import {
  centreName,
  eventLabel,
  exposureName,
  inResponseUnit,
  meanLabel,
  rateLabel,
} from '../response-wording';
import type { Context } from '../result';
import { undrawnNote } from '../stand-ins';
import { valueText } from '../wording';

type Settings = Pick<Context, 'backTransform' | 'confidence' | 'standardErrors'>;
type Factor = PredictorOf<'factor'>;

const CURVE_POINTS = 120;

const everyLevel = ({ name, stored }: Factor): { name: string; values: number[] } => ({
  name,
  values: indices(stored.length),
});

/** One line for each level of a factor, or for the ends and the middle of a number's range. */
function linesBy(fit: Fit, by: Predictor): Setting & { names: string[] } {
  if (by.kind === 'factor') return { ...everyLevel(by), names: by.variable.levels };
  const { values } = referenceGrid(fit).get(by.name) as Setting;
  const at = values.length === 2 ? values : [...new Set(evenlySpaced(by.min, by.max, 3))];
  return {
    name: by.name,
    values: at,
    names: at.map((value) => `${by.label} = ${valueText(fit, by.name, value)}`),
  };
}

/** A number's lines carry its name already. */
const legendTitleOf = (by?: Predictor): string | undefined => (by?.kind === 'factor' ? by.label : undefined);

const centreWord = (fit: Fit, { backTransform }: Settings): string =>
  correctsToMean(fit, backTransform) ? 'mean' : centreName(fit);

const outcomeNote = ({ encoding: { outcome } }: Fit): Remark | undefined =>
  outcome && outcome.event !== '1'
    ? aboutPoints(`Rows with ${outcome.event} are drawn at 1, and those with ${outcome.other} at 0.`)
    : undefined;

const curveAt = (fit: Fit, { confidence, standardErrors }: Settings, rows: readonly Float64Array[]): Curve =>
  adjustedCurve(fit, rows, confidence, covarianceFor(fit, standardErrors));

/** y against one numeric predictor, with the fitted curve and its band, for each level of `by`. Any others are averaged over. With `per`, y is per unit of that exposure. */
export function curveChart(
  fit: Fit,
  settings: Settings,
  along: PredictorOf<'number'>,
  by?: Predictor,
  per?: string,
): ChartBlock {
  const observed = predictorValues(fit, along.name);
  const counts = observedValues(fit);
  const rates = per === undefined ? undefined : predictorValues(fit, per).map((t, i) => counts[i] / t);
  const points = observedMarks(fit, observed, by, rates);
  const unit = per === undefined ? [] : [{ name: per, values: [1] }];
  const shown = [along, by, ...unit.map(({ name }) => predictorNamed(fit, name))];
  const lines = by && linesBy(fit, by);
  const showsMean = fit.plan.inputs.length === 1 && correctsToMean(fit, settings.backTransform);
  const curves = (lines?.names ?? [undefined]).map((series, level): Mark[] => {
    // A level's curve stops where its rows do: beyond them its band would dwarf the data.
    const own = by?.kind === 'factor' ? rangeOf(points[level].x) : along;
    const x = placesAlong(fit, along.name, own.max > own.min ? own : along, CURVE_POINTS);
    const varied = [{ name: along.name, values: x }, ...(lines ? [lines] : []), ...unit];
    const onThisLine = (_: unknown, k: number): boolean => Math.floor(k / x.length) === level;
    const { y, lower, upper } = curveAt(fit, settings, adjustedRows(fit, ...varied).filter(onThisLine));
    const marks: Mark[] = [
      { type: 'band', series, x, lower, upper },
      { type: 'line', series, x, y },
    ];
    if (!showsMean) return marks;
    const means = fit.predict(gridOf(fit, varied), settings.backTransform);
    return [...marks, { type: 'line', contrasting: true, x, y: Array.from(means, finiteOrNaN) }];
  });
  const hasBand = curves.some(([band]) => band.type === 'band' && band.lower.some(Number.isFinite));
  const withBand = `, with its ${percentText(settings.confidence)} ${settings.standardErrors ? 'robust ' : ''}confidence band`;
  const fitted = `The fitted ${fit.encoding.outcome ? 'probability' : centreName(fit)}`;
  const meanLine = (look: string): string =>
    `The ${look} line is the fitted mean, which is what the model predicts.`;
  const label = per === undefined ? meanLabel(fit) : rateLabel(fit);
  return {
    type: 'chart',
    id: 'curve',
    about: { columns: by ? [along.name, by.name] : [along.name] },
    title: `${label} against ${along.label}${by ? `, by ${by.label}` : ''}`,
    x: { ...axisOf(along), remark: adjustmentRemark(fit, shown) },
    y: { label: per === undefined ? inResponseUnit(fit) : label },
    legendTitle: legendTitleOf(by),
    held: adjustmentNote(fit, shown, MOST_HELD),
    marks: [...curves.map(([band]) => band), ...points, ...curves.flatMap(([, ...drawn]) => drawn)],
    note: remarksOf(
      aboutBands(`${fitted}${hasBand ? withBand : ''}.`, `${fitted}.`),
      fit.coefficients.unbounded && 'No curve is drawn where it has no finite estimate.',
      outcomeNote(fit),
      undrawnNote(along, observed),
      showsMean && aboutColour(meanLine('orange'), meanLine('dashed')),
      adjustmentNote(fit, shown),
      thinningNote(fit.rows.length),
    ),
  };
}

/** For a model of one number besides its exposure, and perhaps a small factor: the rows' rates, and the curve at an exposure of 1. */
function rateChart(fit: Fit, settings: Settings): ChartBlock | undefined {
  const exposure = exposureName(fit);
  const read = inputsIn(fit.plan, ...fit.plan.variables);
  if (!exposure || read.length > 2 || read.includes(exposure) || !fit.plan.inputs.includes(exposure))
    return undefined;
  const [along, by] = read
    .map((name) => predictorNamed(fit, name))
    .sort((a, b) => Number(a.kind === 'factor') - Number(b.kind === 'factor'));
  if (along?.kind !== 'number' || (by && (by.kind === 'number' || by.stored.length > MOST_SERIES)))
    return undefined;
  return curveChart(fit, settings, along, by, exposure);
}

/** Boxes of noughts and ones would show nothing, so each level gets a bar as high as its share of events. */
function shareBars(fit: Fit, codes: Int32Array, count: number): Mark {
  const totals = (values: Float64Array): number[] => splitByCode(values, codes, count).map(sum);
  const weights = weightsOf(fit.plan, fit) ?? new Float64Array(codes.length).fill(1);
  const events = totals(observedValues(fit).map((y, i) => y * weights[i]));
  const at = indices(count);
  return {
    type: 'rects',
    muted: true,
    x1: at.map((x) => x - 0.26),
    x2: at.map((x) => x + 0.26),
    y1: at.map(() => 0),
    y2: totals(weights).map((total, level) => events[level] / total),
  };
}

/** Box plots of y by a factor, with the rows and the fitted value at each level, or else the `adjusted` means of z. */
export function boxChart(fit: Fit, settings: Settings, factor: Factor, adjusted?: number[]): ChartBlock {
  const codes = levelCodes(factor.variable, lineageOf(fit));
  const { values } = everyLevel(factor);
  const grid = gridOf(fit, [everyLevel(factor)]);
  const predicted = fit.predict(grid, settings.backTransform);
  const { fitted } = fit.linear(grid);
  const isLimit = (level: number): boolean => Math.abs(fitted[level]) === Infinity;
  const label = meanLabel(fit);
  const y =
    adjusted?.map((z) => fit.link.inverse(z)) ??
    Array.from(predicted, (value, level) => (isLimit(level) ? NaN : value));
  const { outcome } = fit.encoding;
  const observed = outcome
    ? [shareBars(fit, codes, values.length)]
    : [
        ...boxMarks(splitByCode(observedValues(fit), codes, values.length)),
        { ...observedMarks(fit, jittered(codes))[0], muted: true },
      ];
  const centre = adjusted ? centreName(fit) : centreWord(fit, settings);
  return {
    type: 'chart',
    id: 'boxes',
    title: `${label} by ${factor.label}`,
    x: axisOf(factor),
    held: (adjusted ? adjustmentNote : heldNote)(fit, [factor], MOST_HELD),
    y: { label: inResponseUnit(fit) },
    marks: [
      ...observed,
      {
        type: 'segments',
        series: `${adjusted ? 'Adjusted' : 'Fitted'} ${outcome ? 'probability' : centre}`,
        x1: values.map((at) => at - 0.33),
        x2: values.map((at) => at + 0.33),
        y1: y,
        y2: y,
      },
    ],
    note: remarksOf(
      outcome
        ? `Bars show the observed share of ${eventLabel(fit)}.`
        : 'Boxes show the quartiles and the median.',
      adjusted ? undefined : heldNote(fit, [factor]),
      !outcome && thinningNote(fit.rows.length),
    ),
  };
}

/** The fitted value in each cell of two factors, one line per level of `by`, with the rows. Any others are averaged over. */
export function interactionChart(fit: Fit, settings: Settings, along: Factor, by: Predictor): ChartBlock {
  const { values: x } = everyLevel(along);
  const lines = linesBy(fit, by);
  const varied = [everyLevel(along), lines];
  // A prediction may be a limit, where the adjusted value rightly has none.
  const isAdjusted = fit.plan.inputs.length > 2 || fit.coefficients.unbounded !== undefined;
  const { y, lower, upper } = curveAt(fit, settings, adjustedRows(fit, ...varied));
  const predicted = isAdjusted ? y : Array.from(fit.predict(gridOf(fit, varied), settings.backTransform));
  const centre = isAdjusted ? centreName(fit) : centreWord(fit, settings);
  const label = meanLabel(fit);
  // Lines stand side by side within a level, so that their bars do not cover each other.
  const count = lines.names.length;
  const shift = (line: number): number => (line - (count - 1) / 2) * Math.min(0.16, 0.6 / count);
  const across = jittered(levelCodes(along.variable, lineageOf(fit)), by.kind === 'factor' ? 0.04 : 0.12);
  if (by.kind === 'factor')
    levelCodes(by.variable, lineageOf(fit)).forEach((line, i) => (across[i] += shift(line)));
  const hasBars = lower.some((end, k) => Number.isFinite(upper[k] - end));
  return {
    type: 'chart',
    id: 'interaction',
    about: { columns: [along.name, by.name] },
    title: `Fitted ${fit.encoding.outcome ? '' : `${centre}${fit.aimsAtTypical ? ' of' : ''} `}${label} by ${along.label} and ${by.label}`,
    x: { ...axisOf(along), remark: adjustmentRemark(fit, [along, by]) },
    y: { label: inResponseUnit(fit) },
    marks: [
      ...observedMarks(fit, across, by).map((mark) => ({ ...mark, faint: true })),
      ...lines.names.flatMap((series, line): Mark[] => {
        const at = x.map((level) => level + shift(line));
        const own = (values: number[]): number[] => values.slice(line * x.length, (line + 1) * x.length);
        return [
          { type: 'line', series, x: at, y: own(predicted), dots: true },
          { type: 'segments', series, x1: at, x2: at, y1: own(lower), y2: own(upper), isInterval: true },
        ];
      }),
    ],
    legendTitle: legendTitleOf(by),
    held: adjustmentNote(fit, [along, by], MOST_HELD),
    note: remarksOf(
      `Lines join the fitted values for each ${by.label}; ${fit.link.isLinear ? 'lines that are not parallel show an interaction' : 'on this scale they need not be parallel even without an interaction'}.`,
      hasBars &&
        aboutBands(
          `Bars are ${percentText(settings.confidence)} ${settings.standardErrors ? 'robust ' : ''}confidence intervals${centre === centreName(fit) ? '' : ` for the ${centreName(fit)}`}.`,
        ),
      predicted.some(Number.isNaN) && 'A gap is a combination that the rows cannot estimate.',
      outcomeNote(fit),
      adjustmentNote(fit, [along, by]),
      thinningNote(fit.rows.length),
    ),
  };
}

export const observedAgainstPredicted = (fit: Fit, { backTransform }: Settings): ChartBlock => ({
  ...predictionChart(fit, predictedValues(fit, backTransform), observedValues(fit), fit.rows),
  id: 'observed-predicted',
  title: `Observed against predicted ${fit.encoding.scale.label}`,
});

/** Stands in for observed against predicted, which would be two lines of points. */
function predictedByOutcome(fit: Fit, { backTransform }: Settings, { event, other }: Outcome): ChartBlock {
  const predicted = predictedValues(fit, backTransform);
  const codes = Int32Array.from(observedValues(fit));
  return {
    type: 'chart',
    id: 'predicted-by-outcome',
    title: `Fitted ${meanLabel(fit)}, by what happened`,
    x: { label: `Observed ${fit.encoding.scale.label}`, categories: [other, event] },
    y: { label: `Fitted ${meanLabel(fit)}` },
    marks: [
      ...boxMarks(splitByCode(predicted, codes, 2)),
      ...observedMarks(fit, jittered(codes), undefined, predicted),
    ],
    note: remarksOf(
      'The further apart the boxes, the better the model tells the two apart.',
      fit.coefficients.unbounded && aboutPoints('Separated rows are drawn at their limits, 0 or 1.'),
      thinningNote(fit.rows.length),
    ),
  };
}

/** The chart that shows this model's fit best, on y's own scale; two factors are shown both ways round. None for a model without terms. */
export function fittingChart(fit: Fit, settings: Settings): ChartBlock[] {
  const count = fit.plan.inputs.length;
  if (!count) return [];
  if (hasAbsorbedTerm(fit)) return [observedAgainstPredicted(fit, settings)];
  const rates = rateChart(fit, settings);
  if (rates) return [rates];
  const predictors = count <= 2 ? predictorsOf(fit) : [];
  const [number, second] = predictors.filter((predictor) => predictor.kind === 'number');
  const [larger, smaller] = predictors
    .filter((predictor) => predictor.kind === 'factor')
    .sort((a, b) => b.stored.length - a.stored.length);
  const has = (factor: Factor | undefined, most: number): boolean =>
    factor !== undefined && factor.stored.length <= most;
  if (number && (count === 1 || has(larger, MOST_SERIES))) return [curveChart(fit, settings, number, larger)];
  if (count === 1 && has(larger, MOST_CATEGORIES)) return [boxChart(fit, settings, larger)];
  if (second && fit.encoding.terms.some(({ term }) => inputsIn(fit.plan, ...term).length > 1))
    return [curveChart(fit, settings, number, second)];
  if (has(larger, MOST_SERIES) && smaller)
    return [
      interactionChart(fit, settings, larger, smaller),
      interactionChart(fit, settings, smaller, larger),
    ].map(halved);
  if (has(larger, MOST_CATEGORIES) && has(smaller, MOST_SERIES))
    return [interactionChart(fit, settings, larger, smaller)];
  const { outcome } = fit.encoding;
  return [outcome ? predictedByOutcome(fit, settings, outcome) : observedAgainstPredicted(fit, settings)];
}
