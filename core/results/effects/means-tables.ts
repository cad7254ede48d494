import type { TableBlock, TableColumn } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { estimateCells, estimateColumns } from '../../blocks/estimates';
import { percentText } from '../../blocks/format';
import type { Estimate } from '../../infer/estimates';
import { MOST_LEVELS_PAIRED, type Pair } from '../../infer/means';
import { curveOf, ratioOf } from '../../infer/response-scale';
import { covarianceFor, type Fit } from '../../model/fit';
import type { PredictorOf } from '../../model/grid';
import { modelledUnit } from '../../model/units';
import { countText } from '../../notice/phrases';
import { inUnit } from '../../table/names';
import { adjustmentNote } from '../fit-charts';
import { eventLabel, isLinked, meanLabel, ratioName, statisticName } from '../response-wording';
import type { Context } from '../result';
import { errorsNote, noteOf, responseLabel } from '../wording';

type Factor = PredictorOf<'factor'>;

/** A factor's levels, compared at each level of any `within`: with the `control` level, or else in every pair. */
export interface Compared {
  factor: Factor;
  within?: Factor;
  control?: number;
}

/** The factor's means at one level of `within`. */
export interface MeanSet {
  at?: string;
  means: Estimate[];
  pairs: Pair[];
  letters?: string[];
}

export const atText = (within: Factor | undefined, at: string | undefined): string =>
  within ? ` at ${within.label} ${at}` : '';

const TUKEY = { name: 'Tukey', id: 'pairs', key: 'p_tukey', family: 'every pair' };
const DUNNETT = { name: 'Dunnett', id: 'dunnett', key: 'p_dunnett', family: 'every level with the control' };

export const methodOf = ({ control }: Compared): typeof TUKEY => (control === undefined ? TUKEY : DUNNETT);

const intervalColumn = (of: string, { confidence }: Context, help: string): TableColumn => ({
  ...figureColumn(`${of}_lower`, `${percentText(confidence)} interval`, help),
  to: `${of}_upper`,
});

/** Under a link, the figures on y's own scale lead, and their interval stands in for that of z. */
const responseFirst = ([name, ...rest]: TableColumn[], leading: TableColumn[]): TableColumn[] => [
  name,
  ...leading,
  ...rest.filter(({ key }) => key !== 'lower'),
];

/** As emmeans' type = "response": averaged on the scale of z, and then carried back. */
function linkedMeansTable(fit: Fit, context: Context, compared: Compared, means: Estimate[]): TableBlock {
  const table = meansTable(fit, context, compared, means);
  const { y, lower, upper } = curveOf(fit.link, means);
  const z = responseLabel(fit);
  const columns = table.columns
    .filter(({ key }) => key !== 'response')
    .map((column) => (column.key === 'estimate' ? { ...column, label: z } : column));
  return {
    ...table,
    title: `Adjusted ${fit.encoding.outcome ? '' : 'means of '}${meanLabel(fit)} by ${compared.factor.label}`,
    columns: responseFirst(columns, [
      figureColumn(
        'response',
        fit.encoding.outcome ? 'Probability' : 'Mean',
        `The adjusted ${z}, carried back.`,
      ),
      intervalColumn('response', context, `The interval of ${z}, carried back.`),
    ]),
    rows: table.rows.map((row, k) => ({
      ...row,
      response: y[k],
      response_lower: lower[k],
      response_upper: upper[k],
    })),
  };
}

function meansTable(fit: Fit, context: Context, compared: Compared, means: Estimate[]): TableBlock {
  const { factor, within } = compared;
  const { scale } = fit.encoding;
  const z = responseLabel(fit);
  const undone = figureColumn(
    'response',
    `As ${scale.label}`,
    `The mean of ${z}, turned back: an estimate of the ${fit.link.centre} of ${scale.label}.`,
  );
  return {
    type: 'table',
    id: 'means',
    title: `Adjusted means of ${inUnit(z, modelledUnit(fit))} by ${factor.label}`,
    columns: [
      textColumn('level', factor.label),
      ...estimateColumns(
        'Mean',
        'The fitted mean, with the other predictors alike for every level.',
        context.confidence,
        'Intervals made this way hold the true mean',
      ),
      ...(fit.link.isLinear ? [] : [undone]),
    ],
    rows: means.map((mean, level) => ({
      model: context.modelId,
      level: factor.variable.levels[level],
      ...estimateCells(mean),
      response: fit.link.inverse(mean.estimate),
    })),
    note: noteOf(
      fit.aimsAtTypical && 'These are typical values, which outliers hardly move.',
      adjustmentNote(fit, [factor, within]),
      errorsNote(context),
    ),
  };
}

export const pairName = ({ variable: { levels } }: Factor, { first, second }: Pair): string =>
  `${levels[first]} − ${levels[second]}`;

/** emmeans puts the column's name before a level that is a number, and brackets one that holds an operator. */
function emmeansNames({ name, variable: { levels } }: Factor): string[] {
  const prefix = levels.every((level) => Number.isFinite(Number(level))) ? name : '';
  return levels.map((level) => (prefix + level).replace(/.*[-+*/].*/s, '($&)'));
}

function pairsTable(fit: Fit, context: Context, compared: Compared, pairs: Pair[]): TableBlock {
  const { factor, within } = compared;
  const method = methodOf(compared);
  const t = statisticName(covarianceFor(fit).df);
  const ratio = figureColumn(
    'ratio',
    'Ratio',
    `The first level’s ${fit.link.ratio?.of} of ${eventLabel(fit)} over the second’s.`,
  );
  const count = factor.stored.length;
  const cut =
    count > MOST_LEVELS_PAIRED &&
    `With ${countText(count)} levels, only the differences from the reference level are listed.`;
  const names = emmeansNames(factor);
  return {
    type: 'table',
    id: method.id,
    title: `Differences between levels of ${factor.label} (${method.name})`,
    columns: [
      textColumn('label', 'Pair'),
      ...estimateColumns(
        'Difference',
        'The first level’s adjusted mean less the second’s.',
        context.confidence,
        'Intervals made this way all hold their true differences',
      ),
      ...(fit.link.ratio ? [ratio] : []),
      figureColumn('t', t, 'The difference divided by its standard error.', 'statistic'),
      figureColumn(
        method.key,
        `${method.name} p`,
        `The chance that any pair would have a ${t} this large if all the means were equal.`,
        'p',
      ),
    ],
    rows: pairs.map((pair) => ({
      model: context.modelId,
      contrast: `${names[pair.first]} - ${names[pair.second]}`,
      label: pairName(factor, pair),
      ...estimateCells(pair),
      ...(fit.link.ratio && { ratio: ratioOf(fit.link, pair.estimate) }),
      t: pair.t,
      [method.key]: pair.p,
    })),
    note: noteOf(
      cut,
      `The p-values and intervals allow for comparing ${method.family}${within ? `, at one ${within.label} at a time` : ''}.`,
      errorsNote(context),
    ),
  };
}

function linkedPairsTable(fit: Fit, context: Context, compared: Compared, pairs: Pair[]): TableBlock {
  const table = pairsTable(fit, context, compared, pairs);
  const note = noteOf(`Differences are in ${responseLabel(fit)}.`, table.note);
  const ratio = table.columns.find(({ key }) => key === 'ratio');
  if (!ratio) return { ...table, note };
  return {
    ...table,
    columns: responseFirst(
      table.columns.filter((column) => column !== ratio),
      [
        { ...ratio, label: ratioName(fit) },
        intervalColumn(
          'ratio',
          context,
          `${methodOf(compared).name}’s interval of the difference, as a ratio.`,
        ),
      ],
    ),
    rows: table.rows.map((row, k) => ({
      ...row,
      ratio_lower: ratioOf(fit.link, pairs[k].lower),
      ratio_upper: ratioOf(fit.link, pairs[k].upper),
    })),
    note,
  };
}

/** One table from those of each level of `within`. */
function stacked(tables: readonly TableBlock[], within: Factor | undefined): TableBlock {
  const [first] = tables;
  if (!within) return first;
  return {
    ...first,
    title: `${first.title}, at each ${within.label}`,
    columns: [textColumn('within', within.label), ...first.columns],
    rows: tables.flatMap(({ rows }, k) => rows.map((row) => ({ ...row, within: within.variable.levels[k] }))),
  };
}

export function meansTableOf(
  fit: Fit,
  context: Context,
  compared: Compared,
  sets: readonly MeanSet[],
): TableBlock {
  const { within } = compared;
  const tables = sets.map(({ means }) =>
    (isLinked(fit) ? linkedMeansTable : meansTable)(fit, context, compared, means),
  );
  const table = stacked(tables, within);
  if (!sets.some(({ letters }) => letters)) return table;
  const letters = sets.flatMap((set) => set.letters ?? set.means.map(() => ''));
  const among = within ? ` at one ${within.label}` : '';
  const help = `Levels${among} that share no letter differ at the ${percentText(1 - context.confidence)} level, by Tukey’s test.`;
  return {
    ...table,
    columns: [...table.columns, figureColumn('group', 'Group', help, 'text')],
    rows: table.rows.map((row, k) => ({ ...row, group: letters[k] })),
    note: noteOf(help, table.note),
  };
}

export const pairsTableOf = (
  fit: Fit,
  context: Context,
  compared: Compared,
  sets: readonly MeanSet[],
): TableBlock =>
  stacked(
    sets.map(({ pairs }) => (isLinked(fit) ? linkedPairsTable : pairsTable)(fit, context, compared, pairs)),
    compared.within,
  );
