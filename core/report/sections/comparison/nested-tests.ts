import { type Block, noticeBlocks, sentence, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { DEFAULT_DIGITS, formatCell, pText } from '../../../blocks/format';
import type { Entry } from '../../../compare/leaderboard';
import { measureOf } from '../../../compare/measures';
import {
  climb,
  isTested,
  ladderCriteria,
  neighbourSteps,
  type Step,
  type TestedStep,
} from '../../../compare/nested-steps';
import { ownScale, spareRows } from '../../../compare/own-scale';
import { isUntransformed } from '../../../design/response';
import type { NestedTest } from '../../../estimators/comparing';
import { estimatorOf } from '../../../estimators/fit-model';
import { termKey } from '../../../formula/terms';
import { strengthOf } from '../../../infer/evidence';
import { haveSameScale } from '../../../model/same-scale';
import type { Notice } from '../../../notice/notice';
import { counted, countText, listText } from '../../../notice/phrases';
import { errorsOfModel } from '../../../project/errors';
import type { Model } from '../../../project/model';
import { modelLabel, modelName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { activeModel, leaderboard } from '../../../project/results';
import {
  DF_COLUMN,
  pOf,
  ratioColumns,
  robustCells,
  robustNote,
  robustRatioNote,
  testColumns,
} from '../../../results/test-columns';
import { noteOf, responseLabel } from '../../../results/wording';
import { measureNotices } from './board-notices';
import { type Figures, measureColumns } from './scores';

type Fitted = Entry<Model>;

export const MOST_NESTED_MODELS = 12;

/** The terms that only the larger model has. */
function addedText({ reduced, full }: Step<Model>): string {
  const had = new Set(reduced.fit.encoding.terms.map(({ term }) => termKey(term)));
  const added = full.fit.encoding.terms
    .filter(({ term }) => !had.has(termKey(term)))
    .map(({ label }) => label);
  const gainsIntercept = full.fit.encoding.intercept && !reduced.fit.encoding.intercept;
  return listText(gainsIntercept ? ['the intercept', ...added] : added, 4);
}

const CHI_SQUARED = figureColumn(
  'chi_sq',
  'χ²',
  'Twice the gain in log-likelihood; for gamma, the fall in deviance over the dispersion.',
  'statistic',
);

function testRow(models: readonly Model[], step: TestedStep<Model>): Figures {
  const { reduced, full, result } = step;
  return {
    reduced: reduced.model.id,
    full: full.model.id,
    models: `${modelName(models, full.model)} against ${modelName(models, reduced.model)}`,
    added: addedText(step),
    df: result.df,
    ...('f' in result
      ? { df_residual: result.residualDf, sum_sq: result.squares, f: result.f }
      : { chi_sq: result.chiSquared }),
    p: result.p,
    ...robustCells(result.robust),
  };
}

function testsTable({ models }: Project, steps: readonly Step<Model>[]): TableBlock {
  const tested = steps.filter(isTested);
  const errors = tested.find(({ result }) => result.robust)?.errors;
  const hasRatio = tested.some(({ result }) => 'chiSquared' in result);
  const hasF = !hasRatio || tested.some(({ result }) => 'f' in result);
  return {
    type: 'table',
    id: 'nested',
    title: hasRatio ? 'Nested tests' : 'Nested F tests',
    columns: [
      textColumn('models', 'Models'),
      textColumn('added', 'The larger one adds'),
      { ...DF_COLUMN, help: 'How many more coefficients the larger model has.' },
      ...(hasF
        ? [figureColumn('sum_sq', 'Sum of squares', 'The variation that only the larger model explains.')]
        : []),
      ...(hasRatio ? [CHI_SQUARED] : []),
      ...(hasF ? testColumns(errors) : ratioColumns(errors)),
    ],
    rows: tested.map((step) => testRow(models, step)),
    note: noteOf(
      hasF ? 'Each F is measured against the larger model’s own error variance.' : '',
      hasRatio ? 'Each χ² is a likelihood ratio test.' : '',
      errors && hasF ? robustNote(errors) : '',
      errors && !hasF ? robustRatioNote(errors) : '',
    ),
  };
}

function refusalText(models: readonly Model[], { reduced, full, result }: Step<Model>): string | undefined {
  const pair = `between ${modelName(models, reduced.model)} and ${modelName(models, full.model)}`;
  const kind = estimatorOf(full.fit.plan);
  if ('reason' in result) return `No ${kind.nestedTestName ?? 'test'} ${pair}: ${result.reason}.`;
  if (!('obstacle' in result)) return undefined;
  return `No test ${pair}: ${result.obstacle === 'kinds-differ' ? 'they are of different kinds' : 'this kind of model has none'}.`;
}

const refusals = ({ models }: Project, steps: readonly Step<Model>[]): Notice[] =>
  steps
    .map((step) => refusalText(models, step))
    .flatMap((message): Notice[] => (message ? [{ code: 'not-nested', tone: 'info', message }] : []));

/** For the command line: each model against the one before it. */
export function neighbourTests(project: Project): Block[] {
  const steps = leaderboard(project).boards.flatMap(({ entries }) =>
    neighbourSteps(entries, (model) => errorsOfModel(project, model)),
  );
  const few: Notice = {
    code: 'not-nested',
    tone: 'info',
    message: 'Nested tests need two models of one response.',
  };
  return [testsTable(project, steps), ...noticeBlocks(steps.length ? refusals(project, steps) : [few])];
}

/** The models of the chosen model's response, and those of them to test: the user's choice, or else all that fit. */
export function nestedChoice(project: Project): { offered: Fitted[]; chosen: Fitted[] } {
  const active = activeModel(project);
  const offered =
    leaderboard(project).boards.find(({ entries }) => entries.some(({ model }) => model === active))
      ?.entries ?? [];
  const own = offered.find(({ model }) => model === active);
  const ids = project.inference.nestedModels;
  const picked = offered.filter(({ model }) => ids?.includes(model.id));
  const alike = own
    ? [
        own,
        ...offered.filter(
          (entry) =>
            entry !== own &&
            haveSameScale(entry.fit, own.fit) &&
            estimatorOf(entry.fit.plan) === estimatorOf(own.fit.plan),
        ),
      ]
    : [];
  const chosen = (picked.length || ids?.length === 0 ? picked : alike).slice(0, MOST_NESTED_MODELS);
  return { offered, chosen: chosen.sort((a, b) => a.fit.size - b.fit.size || a.model.id - b.model.id) };
}

function criteriaTable({ models }: Project, chosen: readonly Fitted[]): TableBlock {
  const [{ fit: first }] = chosen;
  const { isOneScale, scores, lowest } = ladderCriteria(chosen);
  const { scale } = first.encoding;
  const onScale = !isOneScale
    ? ` on ${scale.label}`
    : isUntransformed(scale)
      ? ''
      : ` on ${responseLabel(first)}`;
  const rows = chosen.map(({ model, fit }, k) => ({
    model: model.id,
    name: modelLabel(models, model),
    rank: fit.size,
    df_residual: spareRows(fit),
    sse: ownScale(fit).residualSquares,
    ...scores[k],
    measure: measureOf(fit) ?? '',
  }));
  const [byAic, byBic] = [lowest.aic, lowest.bic].map((k) => chosen[k] && modelName(models, chosen[k].model));
  const preference =
    byAic === byBic ? `AIC and BIC both prefer ${byAic}.` : `AIC prefers ${byAic}, and BIC ${byBic}.`;
  return {
    type: 'table',
    id: 'nested_criteria',
    title: 'The models, from small to large',
    columns: [
      textColumn('name', 'Model'),
      figureColumn('rank', 'Coefficients', 'How many can be estimated.', 'count'),
      figureColumn('df_residual', 'Residual df', 'Rows less coefficients.', 'count'),
      ...(rows.some(({ sse }) => !Number.isNaN(sse))
        ? [
            figureColumn(
              'sse',
              chosen.some(({ fit }) => estimatorOf(fit.plan).hasLink) ? 'Deviance' : 'Residual SS',
              'The variation left unexplained, on the model’s own scale.',
            ),
          ]
        : []),
      figureColumn('aic', `AIC${onScale}`, 'Misfit plus 2 for each parameter. Lower is better.', 'statistic'),
      figureColumn(
        'bic',
        `BIC${onScale}`,
        'Misfit plus log(rows) for each parameter. Lower is better.',
        'statistic',
      ),
      ...measureColumns(chosen),
    ],
    rows,
    highlight: byAic === undefined ? [] : [lowest.aic],
    note: `${byAic === undefined ? '' : `${preference} `}All are fitted to the same ${counted(first.rows.length, 'row')}.`,
  };
}

function evidence(test: NestedTest, digits: number): string {
  if ('chiSquared' in test && test.robust) return `robust Wald test, ${pText(pOf(test))}`;
  if ('chiSquared' in test)
    return `χ² = ${formatCell(test.chiSquared, 'statistic', digits)} on ${countText(test.df)} df, ${pText(test.p)}`;
  const f = formatCell(test.robust?.f ?? test.f, 'statistic', digits);
  const degrees = `${countText(test.df)} and ${countText(test.robust?.denominatorDf ?? test.residualDf)} df`;
  return `${test.robust ? 'robust ' : ''}F = ${f} on ${degrees}, ${pText(pOf(test))}`;
}

function verdict({ confidence, models }: Project, steps: readonly Step<Model>[], digits: number): Block[] {
  const known = steps.filter(isTested).filter(({ result }) => !Number.isNaN(pOf(result)));
  const last = known.findLast(({ result }) => pOf(result) < 1 - confidence);
  if (!known.length) return [];
  if (!last) {
    const p = known.length === 1 ? ` (${evidence(known[0].result, digits)})` : '';
    return [
      sentence({ strong: 'No larger model' }, ` clearly improves on the one it is tested against${p}.`),
    ];
  }
  const improves =
    strengthOf(pOf(last.result), confidence) === 'clear' ? 'clearly improves' : 'seems to improve';
  const beyond = last === known.at(-1) ? '' : ' No later step is a clear improvement.';
  return [
    sentence(
      `${modelName(models, last.full.model)}, which adds `,
      { strong: addedText(last) },
      `, ${improves} on ${modelName(models, last.reduced.model)} (${evidence(last.result, digits)}).${beyond}`,
    ),
  ];
}

/** Nothing with fewer than two models. */
export function nestedBlocks(project: Project, digits = DEFAULT_DIGITS): Block[] {
  const { chosen } = nestedChoice(project);
  if (chosen.length < 2) return [];
  const steps = climb(chosen, (model) => errorsOfModel(project, model));
  return [
    ...verdict(project, steps, digits),
    criteriaTable(project, chosen),
    ...(steps.some(isTested) ? [testsTable(project, steps)] : []),
    ...noticeBlocks([...refusals(project, steps), ...measureNotices(project, chosen)]),
  ];
}

/** Unless the user picked the models: nothing without an F test, or with only the summary's own, against the mean. */
export function nestedTestsSection(project: Project, digits: number): Block[] {
  const { chosen } = nestedChoice(project);
  const withTerms = chosen.filter(({ fit }) => fit.encoding.terms.length);
  const isShown =
    project.inference.nestedModels ||
    (withTerms.length > 1 && climb(chosen, (model) => errorsOfModel(project, model)).some(isTested));
  return isShown ? nestedBlocks(project, digits) : [];
}
