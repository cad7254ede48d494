import { allAbout } from '../../blocks/addressed';
import { type Block, type Cell, noticeBlocks, sentence, type TableBlock } from '../../blocks/block';
import { textColumn } from '../../blocks/columns';
import {
  estimateCells,
  estimateColumns,
  intervalChart,
  MOST_INTERVALS,
  withIntervals,
} from '../../blocks/estimates';
import { percentText } from '../../blocks/format';
import type { Estimate } from '../../infer/estimates';
import { isSwitch } from '../../infer/questions/marginal-effects';
import { usualValues, varyingSlopes } from '../../infer/questions/moderators';
import { slopesAt, type TurningPoint, turningPoints } from '../../infer/questions/slopes-at';
import { perUnits } from '../../infer/trends';
import type { Fit } from '../../model/fit';
import { type Predictor, predictorNamed, type PredictorOf } from '../../model/grid';
import type { Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { MOST_SLOPE_VALUES } from '../choices';
import { choosing } from '../controls';
import { adjustmentNote } from '../fit-charts';
import { withCaveats } from '../fit-notices';
import { meanLabel } from '../response-wording';
import type { Context, Control, Result } from '../result';
import { errorsNote, noteOf, numberText, responseLabel, valueText } from '../wording';
import { certaintyOf, slopeUnits, statisticColumns, stepText, takesQuestions } from './asking';

/** The slope in a number, at some values of what it depends on. */
interface Asked {
  of: PredictorOf<'number'>;
  at: Predictor;
  values: number[];
}

const offeredNumbers = (fit: Fit): PredictorOf<'number'>[] =>
  [...varyingSlopes(fit).keys()]
    .map((name) => predictorNamed(fit, name))
    .filter((predictor) => predictor.kind === 'number');

function askedOf(fit: Fit, { choices: { slopeColumn, slopeAt } }: Context): Asked | undefined {
  const offered = offeredNumbers(fit);
  const of =
    offered.find(({ name }) => name === slopeColumn) ??
    offered.find((each) => !isSwitch(fit, each)) ??
    offered[0];
  if (!of) return undefined;
  const moderators = varyingSlopes(fit).get(of.name) ?? [];
  const at = predictorNamed(fit, moderators.find((name) => name === slopeAt?.column) ?? moderators[0]);
  const chosen = at.kind === 'number' && at.name === slopeAt?.column ? slopeAt.values : [];
  return { of, at, values: chosen.length ? chosen : usualValues(fit, at) };
}

/** A chosen number is written in full. */
function placeTexts(fit: Fit, { at, values }: Asked): string[] {
  if (at.kind === 'factor') return values.map((level) => at.variable.levels[level]);
  return values.map((value) => (at.isDate ? valueText(fit, at.name, value) : numberText(value, 10)));
}

const perText = (fit: Fit, { name, isDate }: PredictorOf<'number'>, context: Context): string =>
  isDate ? ` (per ${stepText(fit, name, context)})` : '';

function slopesTable(fit: Fit, context: Context, asked: Asked, slopes: readonly Estimate[]): TableBlock {
  const { of, at } = asked;
  const z = responseLabel(fit);
  const places = placeTexts(fit, asked);
  return {
    type: 'table',
    id: 'slopes',
    title: `Slope of ${z} in ${of.label}${perText(fit, of, context)}, by ${at.label}`,
    columns: [
      textColumn('at', at.label),
      ...estimateColumns(
        'Slope',
        `The change in ${z} per ${stepText(fit, of.name, context)} of ${of.label}, at this place.`,
        context.confidence,
        'Intervals made this way hold the true slope',
      ),
      ...statisticColumns(certaintyOf(fit, context), 'the slope were 0 there'),
    ],
    rows: slopes.map((slope, k) => ({
      model: context.modelId,
      term: of.name,
      at: places[k],
      ...estimateCells(slope),
      t: slope.t,
      p: slope.p,
    })),
    note: noteOf(
      of !== at && varyingSlopes(fit).get(of.name)?.includes(of.name)
        ? `The slope also changes with ${of.label}, which is at its mean, ${valueText(fit, of.name, of.typical)}.`
        : undefined,
      adjustmentNote(fit, [...new Set([of, at])]),
      errorsNote(context),
    ),
  };
}

function slopesVerdict(fit: Fit, context: Context, asked: Asked, slopes: readonly Estimate[]): Block[] {
  const places = placeTexts(fit, asked);
  const known = slopes
    .map(({ estimate }, k) => ({ estimate, place: places[k] }))
    .filter(({ estimate }) => Number.isFinite(estimate))
    .sort((a, b) => a.estimate - b.estimate);
  if (!known.length) return [];
  const [least, most] = [known[0], known[known.length - 1]].map(({ estimate, place }) => [
    { strong: numberText(estimate, 3) },
    ` at ${asked.at.label} ${place}`,
  ]);
  const opening = `The slope of ${responseLabel(fit)} in ${asked.of.label}${perText(fit, asked.of, context)}`;
  const among = asked.at.kind === 'number' ? ', among the values shown' : '';
  return [
    known.length > 1
      ? sentence(`${opening} runs from `, ...least, ' to ', ...most, `${among}.`)
      : sentence(`${opening} is `, ...least, '.'),
  ];
}

function slopeCautions(fit: Fit, asked: Asked, slopes: readonly Estimate[]): Notice[] {
  const { at, values } = asked;
  const places = placeTexts(fit, asked);
  const lost = places.filter((_, k) => Number.isNaN(slopes[k].estimate));
  const outside = places.filter((_, k) => at.kind === 'number' && (values[k] < at.min || values[k] > at.max));
  const notices: (Notice | false)[] = [
    lost.length > 0 && {
      code: 'slope-not-estimable',
      message: `There is no slope at ${at.label} ${listText(lost)}: the model is not defined there, or the rows do not settle it.`,
    },
    outside.length > 0 && {
      code: 'slope-outside',
      message: `The rows do not reach ${at.label} ${listText(outside)}, so a slope there rests on the model’s shape alone.`,
    },
  ];
  return notices.filter((notice) => notice !== false);
}

function turnsTable(fit: Fit, context: Context, asked: Asked, turns: readonly TurningPoint[]): TableBlock {
  const { of, at } = asked;
  const places = placeTexts(fit, asked);
  const cell = (value: number): Cell =>
    of.isDate && Number.isFinite(value) ? valueText(fit, of.name, value) : value;
  return {
    type: 'table',
    id: 'turning_points',
    title: `Turning point in ${of.label}`,
    columns: [
      ...(of === at ? [] : [textColumn('at', at.label)]),
      textColumn('kind', 'Shape'),
      ...estimateColumns(
        of.name,
        `The value of ${of.label} at which the slope is 0.`,
        context.confidence,
        'By the delta method. Where the curve is clear, such intervals hold the true point about',
      ),
    ],
    rows: turns.map((turn, k) => ({
      model: context.modelId,
      term: of.name,
      ...(of !== at && { at: places[k] }),
      kind: Number.isNaN(turn.estimate) ? '' : turn.kind,
      estimate: cell(turn.estimate),
      std_error: turn.standardError,
      lower: cell(turn.lower),
      upper: cell(turn.upper),
    })),
  };
}

function turnCautions(
  fit: Fit,
  { confidence }: Context,
  asked: Asked,
  turns: readonly TurningPoint[],
): Notice[] {
  const { of, at } = asked;
  const places = placeTexts(fit, asked);
  const where = (holds: (turn: TurningPoint) => boolean): string =>
    of === at ? '' : ` at ${at.label} ${listText(places.filter((_, k) => holds(turns[k])))}`;
  const isOutside = ({ estimate, isInside }: TurningPoint): boolean => !Number.isNaN(estimate) && !isInside;
  const isVague = ({ curvatureP }: TurningPoint): boolean => curvatureP >= 1 - confidence;
  const [min, max] = [of.min, of.max].map((end) => valueText(fit, of.name, end));
  const notices: (Notice | false)[] = [
    turns.some(isOutside) && {
      code: 'turn-outside',
      message: `The turning point${where(isOutside)} lies outside the data, where ${of.label} runs from ${min} to ${max}. Within the data the curve does not turn.`,
    },
    turns.some(isVague) && {
      code: 'turn-vague',
      message: `The curvature${where(isVague)} is not clearly different from 0, so there may be no turn at all, and the interval is too narrow.`,
    },
  ];
  return notices.filter((notice) => notice !== false);
}

function turnVerdict(
  fit: Fit,
  { confidence }: Context,
  { of }: Asked,
  turns: readonly TurningPoint[],
): Block[] {
  const [turn] = turns;
  if (turns.length !== 1 || !turn.isInside || !(turn.curvatureP < 1 - confidence)) return [];
  const [at, lower, upper] = [turn.estimate, turn.lower, turn.upper].map((x) => valueText(fit, of.name, x));
  return [
    sentence(
      `The fitted ${meanLabel(fit)} is `,
      { strong: `${turn.kind === 'peak' ? 'highest' : 'lowest'} at ${of.label} ${at}` },
      ` (${percentText(confidence)} interval ${lower} to ${upper}).`,
    ),
  ];
}

function slopeBlocks(fit: Fit, context: Context): Block[] {
  const asked = askedOf(fit, context);
  const none = 'No slope in this model varies, so the coefficients are the slopes.';
  if (!asked) return noticeBlocks([{ code: 'no-slopes', tone: 'info', message: none }]);
  const { of, at, values } = asked;
  const certainty = certaintyOf(fit, context);
  const setting = { name: at.name, values };
  const slopes = slopesAt(fit, of.name, setting, certainty).map((slope) =>
    perUnits(slope, slopeUnits(fit, of.name, context)),
  );
  const turns = turningPoints(fit, of, of === at ? undefined : setting, certainty);
  const chart = {
    ...intervalChart(
      placeTexts(fit, asked).map((place) => `${at.label} ${place}`),
      slopes,
      `Slope in ${of.label}${perText(fit, of, context)}`,
    ),
    id: 'slope-intervals',
    title: `Slopes${withIntervals(slopes, context.confidence)}`,
    bareTitle: 'Slopes',
  };
  return allAbout({ columns: [of.name, at.name] }, [
    ...turnVerdict(fit, context, asked, turns),
    ...slopesVerdict(fit, context, asked, slopes),
    slopesTable(fit, context, asked, slopes),
    ...noticeBlocks(slopeCautions(fit, asked, slopes)),
    ...(turns.length ? [turnsTable(fit, context, asked, turns)] : []),
    ...noticeBlocks(turnCautions(fit, context, asked, turns)),
    ...(slopes.length > 1 && slopes.length <= MOST_INTERVALS ? [chart] : []),
  ]);
}

/** For the command line, where a choice must not give way to a default unannounced. */
function slopeTables(fit: Fit, context: Context): Block[] {
  const { slopeColumn, slopeAt } = context.choices;
  const asked = askedOf(fit, context);
  const refusal = (message: string): Block[] => noticeBlocks([{ code: 'no-slopes', message }]);
  if (asked && slopeColumn !== undefined && slopeColumn !== asked.of.name)
    return refusal(`${context.name} has no slope in ${slopeColumn} that varies.`);
  if (asked && slopeAt && slopeAt.column !== asked.at.name)
    return refusal(`In ${context.name}, the slope in ${asked.of.name} does not depend on ${slopeAt.column}.`);
  return slopeBlocks(fit, context);
}

function turnTables(fit: Fit, context: Context): Block[] {
  const blocks = slopeTables(fit, context);
  const ids = blocks.flatMap((block) => (block.type === 'table' ? [block.id] : []));
  const message = `${context.name} is not quadratic in ${askedOf(fit, context)?.of.name}, so it has no turning point.`;
  return ids.length === 1 ? noticeBlocks([{ code: 'no-turn', tone: 'info', message }]) : blocks;
}

function slopeControls(fit: Fit, context: Context): Control[] {
  const asked = askedOf(fit, context);
  if (!asked) return [];
  const { of, at, values } = asked;
  const numbers = offeredNumbers(fit).map(({ name }) =>
    choosing(name, { slopeColumn: name }, name === of.name),
  );
  const moderators = (varyingSlopes(fit).get(of.name) ?? []).map((column) =>
    choosing(column, { slopeColumn: of.name, slopeAt: { column, values: [] } }, column === at.name),
  );
  const lists: Control[] = [
    { label: 'Slope in', style: 'list', options: numbers },
    { label: 'By', style: 'list', options: moderators },
  ];
  if (at.kind === 'factor') return lists;
  const sent = { command: 'setSlopeValues', args: { column: at.name } };
  return [
    ...lists,
    { label: 'At', style: 'numbers', values, areDates: at.isDate, most: MOST_SLOPE_VALUES, ...sent },
  ];
}

export const SLOPES: Result = {
  id: 'slopes',
  title: 'Slopes',
  pane: 'Effects',
  view: 'Slopes',
  section: 'optional',
  appliesTo: (fit) => takesQuestions(fit) && varyingSlopes(fit).size > 0,
  controls: slopeControls,
  blocks: withCaveats(slopeBlocks),
  tables: { slopes: slopeTables, turning_points: turnTables },
};
