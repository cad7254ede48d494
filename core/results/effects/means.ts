import { allAbout } from '../../blocks/addressed';
import { type Block, noticeBlocks, sentence } from '../../blocks/block';
import { intervalChart, MOST_INTERVALS, withIntervals } from '../../blocks/estimates';
import { percentText, pText } from '../../blocks/format';
import { aboutBands } from '../../blocks/remarks';
import { inputsIn } from '../../design/inputs';
import { columnRef } from '../../formula/expression';
import { strengthOf } from '../../infer/evidence';
import {
  adjustedMeans,
  dunnettPairs,
  levelRows,
  MOST_LEVELS_PAIRED,
  type Pair,
  partnerFactors,
  tukeyPairs,
} from '../../infer/means';
import { groupingLetters } from '../../infer/questions/letters';
import type { Fit } from '../../model/fit';
import { factorCount, predictorNamed, type PredictorOf, predictorsOf } from '../../model/grid';
import { InputError, type Notice } from '../../notice/notice';
import { counted, countText, listText } from '../../notice/phrases';
import { columnNamed } from '../../table/table';
import type { Choices } from '../choices';
import { choosing, factorControl } from '../controls';
import { MOST_CATEGORIES } from '../fit-charts';
import { withCaveats } from '../fit-notices';
import { certaintyOf } from '../questions/asking';
import type { Context, Control, OptionsControl, Result } from '../result';
import { levelOf } from '../subjects';
import { boxChart } from '../summary/fitting-chart';
import { levelName, responseLabel } from '../wording';
import { contrastBlocks, contrastsControl } from './contrasts';
import {
  atText,
  type Compared,
  type MeanSet,
  meansTableOf,
  methodOf,
  pairName,
  pairsTableOf,
} from './means-tables';

type Factor = PredictorOf<'factor'>;

export const factorPredictors = (fit: Fit): Factor[] =>
  predictorsOf(fit).filter((predictor) => predictor.kind === 'factor');

function cautions(fit: Fit, { factor, within }: Compared, sets: readonly MeanSet[]): Notice[] {
  const partners = fit.encoding.terms
    .filter(({ term }) => {
      const inputs = inputsIn(fit.plan, ...term);
      return (
        inputs.includes(factor.name) && inputs.some((name) => name !== factor.name && name !== within?.name)
      );
    })
    .map(({ label }) => label);
  const lost = sets.flatMap(({ at, means }) =>
    factor.variable.levels
      .filter((_, level) => Number.isNaN(means[level].estimate))
      .map((level) => level + atText(within, at)),
  );
  const offered = within ? [] : partnerFactors(fit, factor).slice(0, 3);
  const notices: (Notice | false)[] = [
    lost.length > 0 && {
      code: 'means-not-estimable',
      message: `There is no adjusted mean for ${factor.label} ${listText(lost)}: ${fit.coefficients.unbounded ? 'it rests on a coefficient that has no finite estimate' : 'it would need a combination of the predictors that the rows say nothing about'}.`,
    },
    partners.length > 0 && {
      code: 'means-interaction',
      tone: 'info',
      message: `The model has ${listText(partners, 3)}, so the differences between levels of ${factor.label} may vary, which these means would hide.`,
      fixes: offered.map(({ name }) => choosing(`Compare at each ${name}`, { withinColumn: name }, false)),
    },
  ];
  return notices.filter((notice) => notice !== false);
}

function verdict({ confidence }: Context, { factor, within }: Compared, sets: readonly MeanSet[]): Block[] {
  const pairs = sets.flatMap(({ at, pairs: own }) => own.map((pair) => ({ ...pair, at })));
  const known = pairs.filter(({ p }) => !Number.isNaN(p));
  const [clear, narrow] = (['clear', 'narrow'] as const).map((strength) =>
    known
      .filter(({ p }) => strengthOf(p, confidence) === strength)
      .sort((a, b) => Math.abs(b.t) - Math.abs(a.t)),
  );
  if (!known.length) return [];
  const order = ({ first, second, estimate, at }: (typeof pairs)[number]): string =>
    (estimate > 0 ? [first, second] : [second, first])
      .map((level) => levelName(factor, level))
      .join(' is above ') + atText(within, at);
  if (known.length === 1 && clear.length + narrow.length)
    return [sentence('On average ', { strong: order(known[0]) }, ` (${pText(known[0].p)}).`)];
  const narrowly = narrow.map((pair) => `${order(pair)} (${pText(pair.p)})`);
  const weaker = narrow.length ? ` There is some evidence that ${listText(narrowly, 3)}.` : '';
  if (!clear.length)
    return [
      sentence({ strong: 'No pair' }, ` of the ${factor.label} levels compared clearly differs.${weaker}`),
    ];
  const share = `${countText(clear.length)} of ${counted(known.length, 'pair')}`;
  return [
    sentence(
      { strong: share },
      ` clearly ${clear.length > 1 ? 'differ' : 'differs'}: ${listText(clear.map(order), 4)}.${weaker}`,
    ),
  ];
}

function meanSets(
  fit: Fit,
  context: Context,
  { factor, within, control }: Compared,
  isPaired = true,
): MeanSet[] {
  const certainty = certaintyOf(fit, context);
  const { confidence, covariance } = certainty;
  const pairsOf = (rows: Float64Array[]): Pair[] =>
    control === undefined
      ? tukeyPairs(fit, factor, confidence, covariance, rows)
      : dunnettPairs(fit, rows, control, certainty);
  return levelRows(fit, factor, within).map((rows, level) => {
    const means = adjustedMeans(fit, factor, confidence, covariance, rows);
    const pairs = isPaired ? pairsOf(rows) : [];
    const heights = means.map(({ estimate }) => estimate * fit.link.direction);
    const letters =
      control === undefined && rows.length > 2 ? groupingLetters(heights, pairs, confidence) : undefined;
    return { at: within?.variable.levels[level], means, pairs, letters };
  });
}

const comparisonBlocks = (
  fit: Fit,
  context: Context,
  compared: Compared,
  sets: readonly MeanSet[],
): Block[] => [
  ...noticeBlocks(cautions(fit, compared, sets)),
  meansTableOf(fit, context, compared, sets),
  pairsTableOf(fit, context, compared, sets),
];

const withinOf = (fit: Fit, { choices }: Context, factor: Factor): Factor | undefined =>
  partnerFactors(fit, factor).find(({ name }) => name === choices.withinColumn);

/** The chosen level, or else the reference. */
function controlOf({ choices: { control } }: Context, { name, variable }: Factor): number {
  const chosen = control?.column === name ? variable.levels.indexOf(control.level) : -1;
  return chosen < 0 ? variable.reference : chosen;
}

/** For the command line. A model without the factors gets a notice, since another may have them. */
function namedTables(fit: Fit, context: Context, make: (compared: Compared) => Block[]): Block[] {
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
  const refusal = (message: string): Block[] => noticeBlocks([{ code: 'no-means', message }]);
  if (!factor)
    return refusal(`${context.name} has no factor${name ? ` ${name}` : ''}, so it has no adjusted means.`);
  if (context.within === undefined) return make({ factor });
  const within = factors.find((other) => other !== factor && other.name === context.within);
  return within
    ? make({ factor, within })
    : refusal(`${context.name} has no second factor ${context.within}.`);
}

export const meansTables = (fit: Fit, context: Context): Block[] =>
  namedTables(fit, context, (compared) =>
    comparisonBlocks(fit, context, compared, meanSets(fit, context, compared)),
  );

const dunnettTables = (fit: Fit, context: Context): Block[] =>
  namedTables(fit, context, ({ factor, within }) => {
    const { levels } = factor.variable;
    const { control } = context.choices;
    if (levels.length > MOST_LEVELS_PAIRED)
      throw new InputError(
        `Dunnett’s comparisons take at most ${MOST_LEVELS_PAIRED} levels, and ${factor.name} has ${countText(levels.length)}.`,
      );
    if (control?.column === factor.name && !levels.includes(control.level))
      throw new InputError(
        `${factor.name} has no level ${control.level} in the rows used. Its levels are ${listText(levels)}.`,
      );
    const compared = { factor, within, control: controlOf(context, factor) };
    return comparisonBlocks(fit, context, compared, meanSets(fit, context, compared));
  });

const contrastTables = (fit: Fit, context: Context): Block[] =>
  namedTables(fit, context, (compared) => contrastBlocks(fit, context, compared));

function chosenFactor(fit: Fit, { choices }: Context): Factor | undefined {
  const factors = factorPredictors(fit);
  return factors.find(({ name }) => name === choices.factorColumn) ?? factors[0];
}

type Comparison = NonNullable<Choices['comparison']>;

const COMPARISONS: Record<Comparison, string> = {
  pairs: 'Every pair',
  control: 'With a control',
  contrasts: 'Your contrasts',
};

/** Two levels have only the one comparison. */
function offeredComparisons({ stored: { length } }: Factor): Comparison[] {
  if (length < 3) return ['pairs'];
  return length > MOST_LEVELS_PAIRED ? ['pairs', 'contrasts'] : ['pairs', 'control', 'contrasts'];
}

const comparisonOf = ({ choices }: Context, factor: Factor): Comparison =>
  offeredComparisons(factor).find((each) => each === choices.comparison) ?? 'pairs';

export function meansBlocks(fit: Fit, context: Context): Block[] {
  const factor = chosenFactor(fit, context);
  if (!factor) return [];
  const within = withinOf(fit, context, factor);
  const comparison = comparisonOf(context, factor);
  const compared = {
    factor,
    within,
    control: comparison === 'control' ? controlOf(context, factor) : undefined,
  };
  const subject = {
    columns: within ? [factor.name, within.name] : [factor.name],
    levels: compared.control === undefined ? [] : [levelOf(factor.variable, compared.control)],
  };
  const sets = meanSets(fit, context, compared, comparison !== 'contrasts');
  if (comparison === 'contrasts')
    return allAbout(subject, [
      ...contrastBlocks(fit, context, compared),
      ...noticeBlocks(cautions(fit, compared, sets)),
      meansTableOf(fit, context, compared, sets),
    ]);
  const [{ means }] = sets;
  const pairs = sets.flatMap((set) => set.pairs);
  const z = responseLabel(fit);
  const intervals = withIntervals(pairs, context.confidence, methodOf(compared).name);
  const differences = {
    ...intervalChart(
      sets.flatMap((set) => set.pairs.map((pair) => pairName(factor, pair) + atText(within, set.at))),
      pairs,
      `Difference in ${z}`,
    ),
    id: 'pair-intervals',
    title: `Differences${intervals}`,
    bareTitle: 'Differences',
    note: intervals
      ? [
          aboutBands(
            `A pair whose interval misses 0 differs at the ${percentText(1 - context.confidence)} level.`,
          ),
        ]
      : undefined,
  };
  const isPlain = fit.link.direction > 0;
  return allAbout(subject, [
    ...(isPlain
      ? []
      : [sentence(`The comparisons are of ${z}, which falls as ${fit.encoding.scale.label} rises.`)]),
    ...verdict(context, compared, sets),
    ...comparisonBlocks(fit, context, compared, sets),
    ...(!within && factor.stored.length <= MOST_CATEGORIES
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
  ]);
}

function meansControls(fit: Fit, context: Context): Control[] {
  const factor = chosenFactor(fit, context);
  if (!factor) return [];
  const { name: column, variable } = factor;
  const within = withinOf(fit, context, factor);
  const comparison = comparisonOf(context, factor);
  const partners = [
    choosing('All together', { withinColumn: undefined }, !within),
    ...partnerFactors(fit, factor).map(({ name }) =>
      choosing(name, { withinColumn: name }, name === within?.name),
    ),
  ];
  const comparisons = offeredComparisons(factor).map((each) =>
    choosing(COMPARISONS[each], { comparison: each }, each === comparison),
  );
  const levels = comparison === 'control' ? variable.levels : [];
  const controls = levels.map((level, k) =>
    choosing(level, { control: { column, level } }, k === controlOf(context, factor)),
  );
  const lists: OptionsControl[] = [
    { label: 'At each', style: 'list', options: partners },
    { label: 'Compare', style: 'list', options: comparisons },
    { label: 'Control', style: 'list', options: controls },
  ];
  return [
    factorControl(
      'Factor',
      factorPredictors(fit).map(({ name }) => name),
      column,
    ),
    ...lists.filter(({ options }) => options.length > 1),
    ...(comparison === 'contrasts' ? [contrastsControl(context, factor)] : []),
  ];
}

export const MEANS: Result = {
  id: 'means',
  title: 'Adjusted means',
  pane: 'Effects',
  view: 'Means',
  section: 'optional',
  appliesTo: (fit) => factorCount(fit) > 0,
  controls: meansControls,
  blocks: withCaveats(meansBlocks),
  tables: {
    means: meansTables,
    pairs: meansTables,
    dunnett: dunnettTables,
    contrasts: contrastTables,
    contrast_tests: contrastTables,
  },
};
