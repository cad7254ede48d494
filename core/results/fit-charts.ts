import type { ChartBlock } from '../blocks/block';
import type { Axis, Mark } from '../blocks/chart';
import { splitByCode } from '../blocks/marks/boxes';
import { MOST_POINTS, pointsMark, thinningNote } from '../blocks/marks/points';
import { remarksOf } from '../blocks/remarks';
import { levelCodes } from '../design/factor';
import { labelIn } from '../design/plan';
import { isAveraged, type Margin, referenceGrid } from '../infer/reference-grid';
import type { Fit } from '../model/fit';
import { lineageOf, type Predictor, predictorsOf } from '../model/grid';
import { observedValues } from '../model/observed';
import { listText } from '../notice/phrases';
import { inUnit, amountText } from '../table/names';
import { extentOf } from '../table/table';
import { averageGroupNote } from './absorbed';
import { exposureName, inResponseUnit } from './response-wording';
import { followersNote, noteOf, valueText } from './wording';

type Points = Extract<Mark, { type: 'points' }>;

/** More than this many colours cannot be told apart. */
export const MOST_SERIES = 8;
export const MOST_CATEGORIES = 60;
/** How many held predictors a picture names. */
export const MOST_HELD = 10;
const LEAST_POINTS = 100;

export const axisOf = (predictor: Predictor): Axis =>
  predictor.kind === 'factor'
    ? { label: predictor.label, categories: predictor.variable.levels }
    : { label: inUnit(predictor.label, predictor.unit), dates: predictor.isDate };

/** The observed rows, one series per level of `by`. */
export function observedMarks(fit: Fit, x: Float64Array, by?: Predictor, y = observedValues(fit)): Points[] {
  if (by?.kind !== 'factor') return [pointsMark(x, y, { rows: fit.rows, ...(by && { muted: true }) })];
  const { levels } = by.variable;
  const codes = levelCodes(by.variable, lineageOf(fit));
  const [xs, ys, rows] = [x, y, Float64Array.from(fit.rows)].map((values) =>
    splitByCode(values, codes, levels.length),
  );
  return levels.map((series, k) => {
    // Each level gets its share of the points, so that the colours keep their proportions.
    const most = Math.max(LEAST_POINTS, Math.ceil((MOST_POINTS * xs[k].length) / x.length));
    return pointsMark(xs[k], ys[k], { rows: Uint32Array.from(rows[k]), series, most });
  });
}

/** Says at which values the predictors that a chart does not show are held. */
export function heldNote(fit: Fit, shown: readonly (Predictor | undefined)[], most = 5): string | undefined {
  const held = predictorsOf(fit)
    .filter(({ name }) => !shown.some((other) => other?.name === name))
    .map(
      (other) =>
        `${other.label} at ${other.kind === 'factor' ? other.variable.levels[other.typical] : amountText(valueText(fit, other.name, other.typical), other.unit)}`,
    );
  return noteOf(held.length && `With ${listText(held, most)}.`, followersNote(fit));
}

const otherMargins = (fit: Fit, shown: readonly (Predictor | undefined)[]): Margin[] =>
  [...referenceGrid(fit).values()].filter(({ name }) => !shown.some((each) => each?.name === name));

/** `adjustmentNote` in a few words, for an axis. */
export function adjustmentRemark(fit: Fit, shown: readonly (Predictor | undefined)[]): string | undefined {
  const others = otherMargins(fit, shown);
  if (others.length > 2) return `lines average over ${others.length} other predictors`;
  const settings = others.map((other) =>
    isAveraged(other)
      ? `averaged over ${labelIn(fit.plan, other.name)}`
      : `at ${labelIn(fit.plan, other.name)} = ${valueText(fit, other.name, other.values[0])}`,
  );
  return settings.length ? `lines ${settings.join(', ')}` : undefined;
}

/** A count's fitted mean is in proportion to its exposure, so it says little without it. */
export function exposureNote(fit: Fit): string | undefined {
  const name = exposureName(fit);
  const margin = name === undefined ? undefined : referenceGrid(fit).get(name);
  if (!margin || isAveraged(margin)) return undefined;
  return `The exposure ${labelIn(fit.plan, margin.name)} is at its mean, ${valueText(fit, margin.name, margin.values[0])}.`;
}

export function separatedNote(fit: Fit, shown: readonly (Predictor | undefined)[] = []): string | undefined {
  const levels = otherMargins(fit, shown).flatMap(({ name, separated = [] }) =>
    separated.map((level) => `${labelIn(fit.plan, name)} ${level}`),
  );
  return noteOf(
    levels.length && `Averages leave out ${listText(levels, 5)}, for which there is no finite estimate.`,
  );
}

/** Says how the predictors other than those `shown` are set in an average over the reference grid. */
export function adjustmentNote(
  fit: Fit,
  shown: readonly (Predictor | undefined)[],
  most = 3,
): string | undefined {
  const others = otherMargins(fit, shown);
  const averaged = others.filter(isAveraged).map(({ name }) => labelIn(fit.plan, name));
  const held = others
    .filter((other) => !isAveraged(other))
    .map(({ name, values }) => `${labelIn(fit.plan, name)} at its mean, ${valueText(fit, name, values[0])}`);
  return noteOf(
    averaged.length && `Averaged equally over the levels of ${listText(averaged, Math.max(5, most))}.`,
    separatedNote(fit, shown),
    held.length > most ? 'Other numbers are at their means.' : held.length && `With ${held.join('; ')}.`,
    held.length > most && exposureNote(fit),
    averageGroupNote(fit),
    followersNote(fit),
  );
}

/** The line on which observed equals predicted, across the range of `values`. */
export function equalityLine(values: Float64Array): Mark {
  const { min, max } = extentOf(values);
  return { type: 'line', muted: true, x: [min, max], y: [min, max] };
}

export const halved = (chart: ChartBlock): ChartBlock => ({ ...chart, width: 'half' });

/** `rows` makes the points selectable. */
export function predictionChart(
  fit: Fit,
  predicted: Float64Array,
  observed: Float64Array,
  rows?: ArrayLike<number>,
): Omit<ChartBlock, 'id' | 'title'> {
  const label = inResponseUnit(fit, fit.encoding.scale.label);
  return {
    type: 'chart',
    x: { label: `Predicted ${label}` },
    y: { label: `Observed ${label}` },
    marks: [equalityLine(predicted), pointsMark(predicted, observed, { rows })],
    note: remarksOf('A row on the line is predicted exactly.', thinningNote(predicted.length)),
  };
}

/** An axis's limits that hold `values`, with a margin. */
export function limitsAround(values: readonly number[]): Pick<Axis, 'min' | 'max'> {
  const { min, max } = extentOf(Float64Array.from(values));
  const margin = 0.05 * (max - min);
  return margin > 0 ? { min: min - margin, max: max + margin } : {};
}
