import { type Block, type ChartBlock, type Phrase, sentence, type TableBlock } from '../../blocks/block';
import type { Mark } from '../../blocks/chart';
import { textColumn } from '../../blocks/columns';
import { estimateCells, estimateColumns } from '../../blocks/estimates';
import { percentText } from '../../blocks/format';
import { labelIn } from '../../design/plan';
import { MOST_KNOTS } from '../../formula/hinge';
import { type BentLine, bentLines, isWithin, type Stretch, stretchesOf } from '../../infer/bends';
import type { Estimate } from '../../infer/estimates';
import { varyingSlopes } from '../../infer/questions/moderators';
import { perUnits } from '../../infer/trends';
import type { Fit } from '../../model/fit';
import { type Predictor, predictorNamed, type PredictorOf } from '../../model/grid';
import type { Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { adjustmentNote, MOST_SERIES } from '../fit-charts';
import { certaintyOf, slopeUnits, statisticColumns, stepText, takesQuestions } from '../questions/asking';
import type { Context } from '../result';
import { errorsNote, noteOf, numberText, responseLabel, valueText } from '../wording';
import { curveChart } from './fitting-chart';

const MOST_LINES = 6;
/** Beyond these, the table says it better than sentences. */
const MOST_SPOKEN_SLOPES = 6;

/** What else the slope depends on. */
const moderatorsOf = (fit: Fit, { along }: BentLine): Predictor[] =>
  (varyingSlopes(fit).get(along.name) ?? [])
    .filter((name) => name !== along.name)
    .map((name) => predictorNamed(fit, name));

const splitBy = (fit: Fit, line: BentLine): PredictorOf<'factor'> | undefined =>
  moderatorsOf(fit, line)
    .filter((other) => other.kind === 'factor')
    .find(({ stored }) => stored.length <= MOST_SERIES);

interface Sides {
  stretches: (Stretch & { place: string })[];
  by?: PredictorOf<'factor'>;
  /** Such as "y in x". */
  subject: string;
  /** Whether the slopes are at one setting, or an average, of what else they depend on. */
  isAdjusted: boolean;
}

function sidesOf(fit: Fit, line: BentLine, context: Context): Sides | undefined {
  const { name, label, min, max, isDate } = line.along;
  const by = splitBy(fit, line);
  const levels = by && { name: by.name, values: indices(by.stored.length) };
  const found = stretchesOf(fit, line, levels, certaintyOf(fit, context));
  if (!found || found.length < 2) return undefined;
  const units = line.number.type === 'column' ? slopeUnits(fit, name, context) : [];
  const text = (value: number): string => valueText(fit, name, value);
  const [below, above] = isDate ? ['before', 'after'] : [`below ${label} =`, `above ${label} =`];
  const stretches = found.map(({ from, to, slopes }) => ({
    from,
    to,
    slopes: slopes.map((slope) => perUnits(slope, units)),
    place:
      from === min
        ? `${below} ${text(to)}`
        : to === max
          ? `${above} ${text(from)}`
          : `from ${text(from)} to ${text(to)}`,
  }));
  const per = units.length ? ` (per ${stepText(fit, name, context)})` : '';
  const subject = `${responseLabel(fit)} in ${labelIn(fit.plan, line.number)}${per}`;
  return { stretches, by, subject, isAdjusted: moderatorsOf(fit, line).some((other) => other !== by) };
}

function slopePhrases({ estimate, lower, upper }: Estimate, place: string, interval: string): Phrase[] {
  if (!Number.isFinite(estimate)) return [`not settled by the rows ${place}`];
  if (lower === 0 && upper === 0) return [{ strong: '0' }, ` ${place} (by design)`];
  const ends = Number.isFinite(lower)
    ? ` (${interval}${numberText(lower, 3)} to ${numberText(upper, 3)})`
    : '';
  return [{ strong: numberText(estimate, 3) }, ` ${place}${ends}`];
}

/** The slope on each side of each knot, in words. */
export const bendSentences = (fit: Fit, context: Context): Block[] =>
  bentLines(fit)
    .slice(0, MOST_LINES)
    .flatMap((line) => {
      const sides = sidesOf(fit, line, context);
      const levels = sides?.by?.variable.levels ?? [undefined];
      if (!sides || levels.length * sides.stretches.length > MOST_SPOKEN_SLOPES) return [];
      const { stretches, by, subject, isAdjusted } = sides;
      const others = moderatorsOf(fit, line).flatMap((other) => (other === by ? [] : [other.label]));
      return levels.map((level, k) =>
        sentence(
          `${by ? `For ${by.label} ${level}, the` : 'The'} slope of ${subject}${isAdjusted ? `, at average ${listText(others)},` : ''} is `,
          ...stretches.flatMap(({ slopes, place }, at) => [
            at === 0 ? '' : at === stretches.length - 1 ? ' and ' : ', ',
            ...slopePhrases(
              slopes[k],
              place,
              at === stretches.findIndex(({ slopes: own }) => own[k].lower < own[k].upper)
                ? `${percentText(context.confidence)} interval `
                : '',
            ),
          ]),
          '.',
        ),
      );
    });

function stretchTables(fit: Fit, line: BentLine, context: Context): TableBlock[] {
  const sides = sidesOf(fit, line, context);
  if (!sides) return [];
  const { stretches, by, subject, isAdjusted } = sides;
  const hasErrors = takesQuestions(fit);
  const estimates = estimateColumns(
    'Slope',
    `The change in ${responseLabel(fit)} per unit along this stretch.`,
    context.confidence,
    'Intervals made this way hold the true slope',
  );
  const rows = (by?.variable.levels ?? [undefined]).flatMap((level, k) =>
    stretches.map(({ from, to, place, slopes }) => ({
      model: context.modelId,
      term: line.form,
      from,
      to,
      place,
      ...(level !== undefined && { level }),
      ...estimateCells(slopes[k]),
      t: slopes[k].t,
      p: slopes[k].p,
    })),
  );
  const columns = [
    ...(by ? [textColumn('level', by.label)] : []),
    textColumn('place', 'Stretch'),
    ...(hasErrors
      ? [...estimates, ...statisticColumns(certaintyOf(fit, context), 'the line were flat there')]
      : [estimates[0]]),
  ];
  const note = noteOf(
    'The knots are taken as known. If they were placed to suit these rows, tests and validation are somewhat optimistic.',
    isAdjusted && adjustmentNote(fit, [line.along, by]),
    errorsNote(context),
  );
  return [{ type: 'table', id: 'bends', title: `Slopes of ${subject}`, columns, rows, note }];
}

export const bendTables = (fit: Fit, context: Context): TableBlock[] =>
  bentLines(fit).flatMap((line) => stretchTables(fit, line, context));

function withKnots(
  chart: ChartBlock,
  { along, form, knots }: BentLine,
  { modelId: id }: Context,
): ChartBlock {
  const { name, min, max, isDate } = along;
  const values = knots.map(({ at }) => at);
  const rules = values.filter((at) => isWithin(along, at)).map((x): Mark => ({ type: 'rule', x }));
  const sent = { command: 'setKnots', args: { id, form } };
  return {
    ...chart,
    marks: [...rules, ...chart.marks],
    knots: { label: `Knots in ${name}`, values, min, max, areDates: isDate, most: MOST_KNOTS, ...sent },
  };
}

/** The summary's `charts`, with one for each bent line among them, on which its knots can be moved. */
export function withBends(charts: readonly ChartBlock[], fit: Fit, context: Context): Block[] {
  const lines = bentLines(fit).slice(0, MOST_LINES);
  const own = lines.map(({ along }) =>
    charts.find(({ id, about }) => id === 'curve' && about?.columns?.[0] === along.name),
  );
  return [
    ...lines.flatMap((line, k) => [
      withKnots(own[k] ?? curveChart(fit, context, line.along, splitBy(fit, line)), line, context),
      ...stretchTables(fit, line, context),
    ]),
    ...charts.filter((chart) => !own.includes(chart)),
  ];
}

export const knotNotices = (fit: Fit, { modelId: id }: Context): Notice[] =>
  bentLines(fit).flatMap(({ along, form, knots }) => {
    const places = knots.map(({ at }) => at);
    const text = (value: number): string => valueText(fit, along.name, value);
    const outside = places.filter((at) => !isWithin(along, at));
    if (!outside.length) return [];
    const values = places.filter((at) => isWithin(along, at));
    const [those, them] = outside.length > 1 ? ['knots', 'them'] : ['knot', 'it'];
    return {
      code: 'knot-outside',
      message: `${along.label} runs from ${text(along.min)} to ${text(along.max)} in the rows used, so they cannot show a bend at the ${those} ${listText(outside.map(text))}.`,
      fixes: [{ label: `Remove ${them}`, command: 'setKnots', args: { id, form, values } }],
    };
  });
