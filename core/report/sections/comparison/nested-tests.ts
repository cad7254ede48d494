import { type Block, noticeBlocks, sentence, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { DEFAULT_DIGITS, formatCell, pText } from '../../../blocks/format';
import type { Entry } from '../../../compare/leaderboard';
import { isUntransformed } from '../../../design/response';
import { haveSameScale, nestedTest, type NestedTest } from '../../../estimators/least-squares/nested';
import { residualDf } from '../../../estimators/least-squares/statistics';
import { termKey } from '../../../formula/terms';
import { strengthOf } from '../../../infer/evidence';
import { rank } from '../../../model/fit';
import { criteria, criteriaOnY } from '../../../model/likelihood';
import type { Notice } from '../../../notice/notice';
import { counted, countText, listText, modelHandle } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { modelLabel, modelName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { activeModel, leaderboard } from '../../../project/results';
import { DF_COLUMN, pOf, robustCells, robustNote, testColumns } from '../../../results/test-columns';
import { responseLabel } from '../../../results/wording';
import { checkpoint } from '../../../runtime/host';

type Fitted = Entry<Model>;

interface Step {
  reduced: Fitted;
  full: Fitted;
  result: NestedTest | { reason: string };
}

export const MOST_NESTED_MODELS = 12;

const errorsOf = ({ reduced, full }: Omit<Step, 'result'>): Model['standardErrors'] =>
  full.model.standardErrors ?? reduced.model.standardErrors;

function step(a: Fitted, b: Fitted): Step {
  checkpoint();
  const [reduced, full] = rank(a.fit) <= rank(b.fit) ? [a, b] : [b, a];
  return { reduced, full, result: nestedTest(reduced.fit, full.fit, errorsOf({ reduced, full })) };
}

const tested = (steps: readonly Step[]): (Step & { result: NestedTest })[] =>
  steps.filter((each): each is Step & { result: NestedTest } => 'f' in each.result);

/** The terms that only the larger model has. */
function addedText({ reduced, full }: Step): string {
  const had = new Set(reduced.fit.encoding.terms.map(({ term }) => termKey(term)));
  const added = full.fit.encoding.terms
    .filter(({ term }) => !had.has(termKey(term)))
    .map(({ label }) => label);
  const gainsIntercept = full.fit.encoding.intercept && !reduced.fit.encoding.intercept;
  return listText(gainsIntercept ? ['the intercept', ...added] : added, 4);
}

function testsTable(steps: readonly Step[]): TableBlock {
  const errors = tested(steps).map(errorsOf).find(Boolean);
  return {
    type: 'table',
    id: 'nested',
    title: 'Nested F tests',
    columns: [
      textColumn('models', 'Models'),
      textColumn('added', 'The larger one adds'),
      { ...DF_COLUMN, help: 'How many more coefficients the larger model has.' },
      figureColumn('sum_sq', 'Sum of squares', 'The variation that only the larger model explains.'),
      ...testColumns(errors),
    ],
    rows: tested(steps).map(
      ({ reduced, full, result: { df, squares, f, p, robust, residualDf: rest } }, k, all) => ({
        reduced: reduced.model.id,
        full: full.model.id,
        models: `${modelHandle(full.model.id)} against ${modelHandle(reduced.model.id)}`,
        added: addedText(all[k]),
        ...{ df, df_residual: rest, sum_sq: squares, f, p, ...robustCells(robust) },
      }),
    ),
    note: `Each F is measured against the larger model’s own error variance.${errors ? ` ${robustNote(errors)}` : ''}`,
  };
}

const refusals = (steps: readonly Step[]): Notice[] =>
  steps.flatMap(({ reduced, full, result }): Notice[] => {
    if (!('reason' in result)) return [];
    return [
      {
        code: 'not-nested',
        tone: 'info',
        message: `No F test between models ${reduced.model.id} and ${full.model.id}: ${result.reason}.`,
      },
    ];
  });

/** For the command line: each model against the one before it. */
export function neighbourTests(project: Project): Block[] {
  const steps = leaderboard(project).boards.flatMap(({ entries }) =>
    entries.slice(1).map((entry, k) => step(entries[k], entry)),
  );
  const few: Notice = {
    code: 'not-nested',
    tone: 'info',
    message: 'Nested tests need two models of one response.',
  };
  return [testsTable(steps), ...noticeBlocks(steps.length ? refusals(steps) : [few])];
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
    ? [own, ...offered.filter((entry) => entry !== own && haveSameScale(entry.fit, own.fit))]
    : [];
  const chosen = (picked.length || ids?.length === 0 ? picked : alike).slice(0, MOST_NESTED_MODELS);
  return { offered, chosen: chosen.sort((a, b) => rank(a.fit) - rank(b.fit) || a.model.id - b.model.id) };
}

/** Each model against its neighbour below, and failing that against the nearest one that is nested in it. */
function climb(chosen: readonly Fitted[]): Step[] {
  return chosen.slice(1).flatMap((full, k) => {
    const nearest = step(chosen[k], full);
    for (let below = k - 1; below >= 0 && 'reason' in nearest.result; below--) {
      const further = step(chosen[below], full);
      if ('f' in further.result) return [nearest, further];
    }
    return [nearest];
  });
}

function criteriaTable({ models }: Project, chosen: readonly Fitted[]): TableBlock {
  const [{ fit: first }] = chosen;
  const isOneScale = chosen.every(({ fit }) => haveSameScale(fit, first));
  const { scale } = first.encoding;
  const onScale = !isOneScale
    ? ` on ${scale.label}`
    : isUntransformed(scale)
      ? ''
      : ` on ${responseLabel(first)}`;
  const rows = chosen.map(({ model, fit }) => {
    const scores = isOneScale ? criteria(fit) : criteriaOnY(fit);
    const sizes = { rank: rank(fit), df_residual: residualDf(fit), sse: fit.solution.sse };
    return {
      model: model.id,
      name: modelLabel(models, model),
      ...sizes,
      ...scores,
    };
  });
  const lowest = (key: 'aic' | 'bic'): number =>
    rows.reduce((best, row, k) => (row[key] < (rows[best]?.[key] ?? Infinity) ? k : best), -1);
  const [byAic, byBic] = (['aic', 'bic'] as const).map(
    (key) => chosen[lowest(key)] && modelName(models, chosen[lowest(key)].model),
  );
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
      figureColumn('sse', 'Residual SS', 'The variation left unexplained, on the model’s own scale.'),
      figureColumn('aic', `AIC${onScale}`, 'Misfit plus 2 for each parameter. Lower is better.', 'statistic'),
      figureColumn(
        'bic',
        `BIC${onScale}`,
        'Misfit plus log(rows) for each parameter. Lower is better.',
        'statistic',
      ),
    ],
    rows,
    highlight: byAic === undefined ? [] : [lowest('aic')],
    note: `${byAic === undefined ? '' : `${preference} `}All are fitted to the same ${counted(first.rows.length, 'row')}.`,
  };
}

function evidence(test: NestedTest, digits: number): string {
  const f = formatCell(test.robust?.f ?? test.f, 'statistic', digits);
  const degrees = `${countText(test.df)} and ${countText(test.residualDf)} df`;
  return `${test.robust ? 'robust ' : ''}F = ${f} on ${degrees}, ${pText(pOf(test))}`;
}

function verdict({ confidence, models }: Project, steps: readonly Step[], digits: number): Block[] {
  const known = tested(steps).filter(({ result }) => !Number.isNaN(pOf(result)));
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
  const steps = climb(chosen);
  return [
    ...verdict(project, steps, digits),
    criteriaTable(project, chosen),
    ...(tested(steps).length ? [testsTable(steps)] : []),
    ...noticeBlocks(refusals(steps)),
  ];
}

/** Unless the user picked the models: nothing without an F test, or with only the summary's own, against the mean. */
export function nestedTestsSection(project: Project, digits: number): Block[] {
  const blocks = nestedBlocks(project, digits);
  const hasTest = blocks.filter(({ type }) => type === 'table').length > 1;
  const withTerms = nestedChoice(project).chosen.filter(({ fit }) => fit.encoding.terms.length);
  return project.inference.nestedModels || (hasTest && withTerms.length > 1) ? blocks : [];
}
