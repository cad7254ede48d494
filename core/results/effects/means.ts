import { type Block, noticeBlocks, sentence, type TableBlock, type TableColumn } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { estimateCells, estimateColumns, intervalChart, MOST_INTERVALS } from '../../blocks/estimates';
import { percentText, pText } from '../../blocks/format';
import { inputsIn } from '../../design/inputs';
import { columnRef } from '../../formula/expression';
import type { Estimate } from '../../infer/estimates';
import { strengthOf } from '../../infer/evidence';
import { adjustedMeans, MOST_LEVELS_PAIRED, type Pair, tukeyPairs } from '../../infer/means';
import { curveOf, ratioOf } from '../../infer/response-scale';
import { covarianceFor, type Fit } from '../../model/fit';
import { factorCount, predictorNamed, type PredictorOf, predictorsOf } from '../../model/grid';
import { InputError, type Notice } from '../../notice/notice';
import { counted, countText, listText } from '../../notice/phrases';
import { columnNamed } from '../../table/table';
import { factorControl } from '../controls';
import { adjustmentNote, MOST_CATEGORIES } from '../fit-charts';
import { withCaveats } from '../fit-notices';
import { eventLabel, isLinked, meanLabel, ratioName, statisticName } from '../response-wording';
import type { Context, Result } from '../result';
import { boxChart } from '../summary/fitting-chart';
import { errorsNote, levelName, noteOf, responseLabel } from '../wording';

type Factor = PredictorOf<'factor'>;

export const factorPredictors = (fit: Fit): Factor[] =>
  predictorsOf(fit).filter((predictor) => predictor.kind === 'factor');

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
function linkedMeansTable(fit: Fit, context: Context, factor: Factor, means: Estimate[]): TableBlock {
  const table = meansTable(fit, context, factor, means);
  const { y, lower, upper } = curveOf(fit.link, means);
  const z = responseLabel(fit);
  const columns = table.columns
    .filter(({ key }) => key !== 'response')
    .map((column) => (column.key === 'estimate' ? { ...column, label: z } : column));
  return {
    ...table,
    title: `Adjusted ${fit.encoding.outcome ? '' : 'means of '}${meanLabel(fit)} by ${factor.name}`,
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

function meansTable(fit: Fit, context: Context, factor: Factor, means: Estimate[]): TableBlock {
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
    title: `Adjusted means of ${z} by ${factor.name}`,
    columns: [
      textColumn('level', factor.name),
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
    note: noteOf(adjustmentNote(fit, [factor]), errorsNote(context)),
  };
}

const pairName = ({ variable: { levels } }: Factor, { first, second }: Pair): string =>
  `${levels[first]} − ${levels[second]}`;

/** emmeans puts the column's name before a level that is a number, and brackets one that holds an operator. */
function emmeansNames({ name, variable: { levels } }: Factor): string[] {
  const prefix = levels.every((level) => Number.isFinite(Number(level))) ? name : '';
  return levels.map((level) => (prefix + level).replace(/.*[-+*/].*/s, '($&)'));
}

function pairsTable(fit: Fit, context: Context, factor: Factor, pairs: Pair[]): TableBlock {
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
    id: 'pairs',
    title: `Differences between levels of ${factor.name} (Tukey)`,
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
        'p_tukey',
        'Tukey p',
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
      p_tukey: pair.p,
    })),
    note: noteOf(cut, 'The p-values and intervals allow for comparing every pair.', errorsNote(context)),
  };
}

function linkedPairsTable(fit: Fit, context: Context, factor: Factor, pairs: Pair[]): TableBlock {
  const table = pairsTable(fit, context, factor, pairs);
  const note = noteOf(`Differences are in ${responseLabel(fit)}.`, table.note);
  const ratio = table.columns.find(({ key }) => key === 'ratio');
  if (!ratio) return { ...table, note };
  return {
    ...table,
    columns: responseFirst(
      table.columns.filter((column) => column !== ratio),
      [
        { ...ratio, label: ratioName(fit) },
        intervalColumn('ratio', context, 'Tukey’s interval of the difference, as a ratio.'),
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

function cautions(fit: Fit, factor: Factor, means: readonly Estimate[]): Notice[] {
  const partners = fit.encoding.terms
    .filter(({ term }) => {
      const inputs = inputsIn(fit.plan, ...term);
      return inputs.length > 1 && inputs.includes(factor.name);
    })
    .map(({ label }) => label);
  const lost = factor.variable.levels.filter((_, level) => Number.isNaN(means[level].estimate));
  const notices: (Notice | false)[] = [
    lost.length > 0 && {
      code: 'means-not-estimable',
      message: `There is no adjusted mean for ${factor.name} ${listText(lost)}: ${fit.coefficients.unbounded ? 'it rests on a coefficient that has no finite estimate' : 'it would need a combination of the predictors that the rows say nothing about'}.`,
    },
    partners.length > 0 && {
      code: 'means-interaction',
      tone: 'info',
      message: `The model has ${listText(partners, 3)}, so the differences between levels of ${factor.name} vary, and these means hide that.`,
    },
  ];
  return notices.filter((notice) => notice !== false);
}

function verdict({ confidence }: Context, factor: Factor, pairs: readonly Pair[]): Block[] {
  const known = pairs.filter(({ p }) => !Number.isNaN(p));
  const [clear, narrow] = (['clear', 'narrow'] as const).map((strength) =>
    known
      .filter(({ p }) => strengthOf(p, confidence) === strength)
      .sort((a, b) => Math.abs(b.t) - Math.abs(a.t)),
  );
  if (!known.length) return [];
  const order = ({ first, second, estimate }: Pair): string =>
    (estimate > 0 ? [first, second] : [second, first])
      .map((level) => levelName(factor, level))
      .join(' is above ');
  if (known.length === 1 && clear.length + narrow.length)
    return [sentence('On average ', { strong: order(known[0]) }, ` (${pText(known[0].p)}).`)];
  const narrowly = narrow.map((pair) => `${order(pair)} (${pText(pair.p)})`);
  const weaker = narrow.length ? ` There is some evidence that ${listText(narrowly, 3)}.` : '';
  if (!clear.length)
    return [
      sentence({ strong: 'No pair' }, ` of the ${factor.name} levels compared clearly differs.${weaker}`),
    ];
  const share = `${countText(clear.length)} of ${counted(known.length, 'pair')}`;
  return [
    sentence(
      { strong: share },
      ` clearly ${clear.length > 1 ? 'differ' : 'differs'}: ${listText(clear.map(order), 4)}.${weaker}`,
    ),
  ];
}

function comparison(
  fit: Fit,
  context: Context,
  factor: Factor,
): { means: Estimate[]; pairs: Pair[]; blocks: Block[] } {
  const covariance = covarianceFor(fit, context.standardErrors);
  const means = adjustedMeans(fit, factor, context.confidence, covariance);
  const pairs = tukeyPairs(fit, factor, context.confidence, covariance);
  const blocks = [
    ...noticeBlocks(cautions(fit, factor, means)),
    (isLinked(fit) ? linkedMeansTable : meansTable)(fit, context, factor, means),
    (isLinked(fit) ? linkedPairsTable : pairsTable)(fit, context, factor, pairs),
  ];
  return { means, pairs, blocks };
}

/** For the command line. A model without the factor gets a notice, since another may have it. */
export function meansTables(fit: Fit, context: Context): Block[] {
  const name = context.means;
  const factors = factorPredictors(fit);
  if (name === undefined && factors.length > 1)
    throw new InputError(`Say which factor’s means are wanted, such as --means ${factors[0].name}.`);
  if (
    name !== undefined &&
    fit.plan.inputs.includes(columnNamed(context.data.table, name).name) &&
    predictorNamed(fit, name).kind === 'number'
  )
    throw new InputError(
      `${name} is a number in ${context.name}, so it has no levels. For means, write factor(${name}).`,
    );
  if (name !== undefined && fit.plan.predictors.includes(name) && !fit.plan.inputs.includes(name))
    throw new InputError(
      `${name} is computed from ${listText(inputsIn(fit.plan, columnRef(name)))}, so in ${context.name} it cannot change while the other predictors stay alike. For its means, convert it to values.`,
    );
  const factor = factors.find((other) => other.name === (name ?? other.name));
  return factor
    ? comparison(fit, context, factor).blocks
    : noticeBlocks([
        {
          code: 'no-means',
          message: `${context.name} has no factor${name ? ` ${name}` : ''}, so it has no adjusted means.`,
        },
      ]);
}

function chosenFactor(fit: Fit, { choices }: Context): Factor | undefined {
  const factors = factorPredictors(fit);
  return factors.find(({ name }) => name === choices.factorColumn) ?? factors[0];
}

export function meansBlocks(fit: Fit, context: Context): Block[] {
  const factor = chosenFactor(fit, context);
  if (!factor) return [];
  const { means, pairs, blocks } = comparison(fit, context, factor);
  const z = responseLabel(fit);
  const differences = {
    ...intervalChart(
      pairs.map((pair) => pairName(factor, pair)),
      pairs,
      `Difference in ${z}`,
    ),
    id: 'pair-intervals',
    title: `Differences, with ${percentText(context.confidence)} Tukey intervals`,
    note: `A pair whose interval misses 0 differs at the ${percentText(1 - context.confidence)} level.`,
  };
  const isPlain = fit.link.direction > 0;
  return [
    ...(isPlain
      ? []
      : [sentence(`The comparisons are of ${z}, which falls as ${fit.encoding.scale.label} rises.`)]),
    ...verdict(context, factor, pairs),
    ...blocks,
    ...(factor.stored.length <= MOST_CATEGORIES
      ? [
          boxChart(
            fit,
            context,
            factor,
            means.map(({ estimate }) => estimate),
          ),
        ]
      : []),
    ...(pairs.length <= MOST_INTERVALS ? [differences] : []),
  ];
}

export const MEANS: Result = {
  id: 'means',
  title: 'Adjusted means',
  pane: 'Effects',
  view: 'Means',
  section: 'optional',
  appliesTo: (fit) => factorCount(fit) > 0,
  controls: (fit, context) => [
    factorControl(
      'Factor',
      factorPredictors(fit).map(({ name }) => name),
      chosenFactor(fit, context)?.name,
    ),
  ],
  blocks: withCaveats(meansBlocks),
  tables: { means: meansTables, pairs: meansTables },
};
