import { type Block, type ChartBlock, noticeBlocks, sentence, type TableBlock } from '../../blocks/block';
import type { Mark } from '../../blocks/chart';
import { figureColumn } from '../../blocks/columns';
import { formatCell, percentText } from '../../blocks/format';
import { MOST_POINTS, pointsMark } from '../../blocks/marks/points';
import { aboutBands } from '../../blocks/remarks';
import { labelIn } from '../../design/plan';
import { type Autocorrelation, autocorrelations } from '../../infer/checks/autocorrelation';
import { type Diagnostics, perRow } from '../../infer/checks/diagnostics';
import type { Fit } from '../../model/fit';
import type { Notice } from '../../notice/notice';
import { noticeRows } from '../../notice/phrases';
import { tCritical } from '../../numeric/distributions';
import { remember } from '../../runtime/remember';
import {
  type Clock,
  inTimeOrder,
  isSameSeries,
  placesInTime,
  repeatedRows,
  repeatText,
  stepOfTime,
} from '../../table/timeline';
import type { Context, Result } from '../result';
import { blankTimeNotices, groupingFixes, stepsText } from '../time';
import { checkChart, residualAxis, rowNumbers } from './charts';
import { holdsOwnLag, OWN_LAG_BIAS, timeFixes } from './time-fixes';
import { checkView, withThinningNote } from './views';

/** Joins each series' residuals, and lifts the pen at a gap. */
function seriesLine({ fit, residuals }: Diagnostics, clock: Clock): Mark {
  const step = stepOfTime(clock.time);
  const times = clock.time.values;
  const sorted = inTimeOrder(clock, fit.rows);
  const places = placesInTime(clock, fit.rows);
  const points = Array.from(sorted).flatMap((row, i) => {
    const before = sorted[Math.max(0, i - 1)];
    const isNext =
      isSameSeries(clock, before, row) && step.tickOf(times[row]) - step.tickOf(times[before]) <= 1;
    const point = { x: times[row], y: residuals()[places[i]] };
    return isNext ? [point] : [{ ...point, y: NaN }, point];
  });
  return { type: 'line', muted: true, x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
}

function timeChart(diagnostics: Diagnostics, clock: Clock): ChartBlock {
  const { rows } = diagnostics.fit;
  const { name, kind, values } = clock.time;
  const x = perRow(rows.length, (i) => values[rows[i]]);
  const y = diagnostics.residuals();
  const isJoined = rows.length <= MOST_POINTS && !repeatedRows(clock, rows).length;
  return checkChart(
    'residuals-time',
    'Residuals over time',
    { label: labelIn(diagnostics.fit.plan, name), dates: kind === 'date' },
    residualAxis(diagnostics.fit),
    [
      { type: 'rule', y: 0 },
      ...(isJoined ? [seriesLine(diagnostics, clock)] : []),
      pointsMark(x, y, { rows }),
      rowNumbers(rows, x, y),
    ],
    'Long runs on one side, or waves, mean that the model misses a pattern in time.',
  );
}

const correlationsOf = ({ fit, residuals }: Diagnostics, clock: Clock): Autocorrelation[] =>
  repeatedRows(clock, fit.rows).length
    ? []
    : remember(correlationsOf, [fit, clock], () => autocorrelations(clock, fit.rows, residuals()));

/** Unrelated residuals give a correlation with a standard error of about 1/√(its divisor). */
const chanceLimit = ({ lag, pairs }: Autocorrelation, { confidence }: Context): number =>
  tCritical(confidence, Infinity) / Math.sqrt(pairs + lag);

function correlationChart(found: readonly Autocorrelation[], clock: Clock, context: Context): ChartBlock {
  const x = found.map(({ lag }) => lag);
  const y = found.map(({ correlation }) => correlation);
  const upper = found.map((each) => chanceLimit(each, context));
  return checkChart(
    'autocorrelations',
    'Autocorrelations of the residuals',
    { label: 'Lag', remark: `steps of ${stepsText(stepOfTime(clock.time))}`, min: 0 },
    { label: 'Correlation' },
    [
      { type: 'band', muted: true, x, lower: upper.map((limit) => -limit), upper },
      { type: 'rule', y: 0 },
      { type: 'segments', x1: x, x2: x, y1: x.map(() => 0), y2: y },
      { type: 'points', x, y },
    ],
    [
      aboutBands(
        `For unrelated residuals, about ${percentText(context.confidence)} of these lie within the band.`,
      ),
    ],
  );
}

function finding(found: readonly Autocorrelation[], clock: Clock, context: Context): Block {
  const excess = (each: Autocorrelation): number => Math.abs(each.correlation) / chanceLimit(each, context);
  const beyond = found.filter((each) => excess(each) > 1).sort((a, b) => excess(b) - excess(a));
  const within = clock.group ? ` within each ${clock.group.name}` : '';
  if (!beyond.length)
    return sentence(`At no lag do the residuals${within} correlate more than chance explains.`);
  const [{ lag, correlation }] = beyond;
  return sentence(
    `The residuals${within} correlate most clearly at lag ${lag} (${stepsText(stepOfTime(clock.time), lag)} apart), by `,
    { strong: formatCell(correlation, 'number', 2) },
    `. Of ${found.length} lags, ${beyond.length} ${beyond.length > 1 ? 'are' : 'is'} outside the band; chance alone would put about ${formatCell((1 - context.confidence) * found.length, 'number', 1)} there.`,
  );
}

function timeNotices({ rows }: Fit, clock: Clock, { data }: Context): Notice[] {
  const repeated = repeatedRows(clock, rows);
  const blank = blankTimeNotices(clock.time, { table: data.table, rows }, 'Such a row is left out here.');
  if (!repeated.length) return blank;
  const message = `There are no autocorrelations: they need one row for each time, but ${repeatText(clock, repeated)}.`;
  return [
    ...blank,
    { code: 'repeated-times', message, rows: noticeRows(repeated), fixes: groupingFixes(data.table, clock) },
  ];
}

/** Every kind gets the remedies here, whether or not its checks include a test of independence. */
function remedyNotices(fit: Fit, found: readonly Autocorrelation[], context: Context): Notice[] {
  const first = found.find(({ lag }) => lag === 1);
  if (context.medium !== 'window' || !first || first.correlation <= chanceLimit(first, context)) return [];
  const consequence = holdsOwnLag(fit, context.data.table)
    ? OWN_LAG_BIAS
    : 'A trend, a season or a lag may be missing, and errors that take rows as independent are likely too small.';
  const message = `Neighbouring residuals are alike. ${consequence}`;
  return [{ code: 'alike-in-time', tone: 'info', message, fixes: timeFixes(fit, context) }];
}

function timeBlocks(diagnostics: Diagnostics, clock: Clock, context: Context): Block[] {
  const found = correlationsOf(diagnostics, clock);
  return [
    ...(found.length ? [finding(found, clock, context)] : []),
    ...noticeBlocks(timeNotices(diagnostics.fit, clock, context)),
    ...noticeBlocks(remedyNotices(diagnostics.fit, found, context)),
    ...withThinningNote(diagnostics.fit, [timeChart(diagnostics, clock)]),
    ...(found.length ? [correlationChart(found, clock, context)] : []),
  ];
}

const correlationTable = (found: readonly Autocorrelation[], { modelId }: Context): TableBlock => ({
  type: 'table',
  id: 'autocorrelations',
  title: 'Autocorrelations of the residuals',
  columns: [
    figureColumn('lag', 'Lag', 'How many steps of time lie between the two residuals.', 'count'),
    figureColumn('correlation', 'Correlation', 'Near 0 if residuals so far apart are unrelated.'),
    figureColumn('pairs', 'Pairs', 'How many pairs of rows lie so far apart.', 'count'),
  ],
  rows: found.map((each) => ({ model: modelId, ...each })),
});

const NO_TIME: Notice = {
  code: 'empty-table',
  tone: 'info',
  message: 'Autocorrelations need a time column. Give --time.',
};

/** `diagnosticsOf` gives undefined for a fit that leaves no residuals. */
export const timeResult = <Own extends Fit>(
  diagnosticsOf: (fit: Own) => Diagnostics | undefined,
): Result<Own> => ({
  ...checkView('Over time'),
  id: 'over-time',
  title: 'Residuals over time',
  section: 'usual',
  appliesTo: ({ plan }) => plan.clock !== undefined,
  blocks(fit, context) {
    const { clock } = fit.plan;
    const diagnostics = diagnosticsOf(fit);
    return clock && diagnostics
      ? timeBlocks(diagnostics, clock, context)
      : [sentence('There are no residuals to check.')];
  },
  tables: {
    autocorrelations(fit, context) {
      const { clock } = fit.plan;
      if (!clock) return noticeBlocks([NO_TIME]);
      const diagnostics = diagnosticsOf(fit);
      const found = diagnostics ? correlationsOf(diagnostics, clock) : [];
      return [correlationTable(found, context), ...noticeBlocks(timeNotices(fit, clock, context))];
    },
  },
});
