import { type Block, noticeBlocks, type TableBlock, type TableColumn } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import type { Notice } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { withCaveats } from '../../../results/fit-notices';
import type { Context, Result } from '../../../results/result';
import { termsVerdict } from '../../../results/terms-verdict';
import { DF_COLUMN, pOf } from '../../../results/test-columns';
import { errorsNote, noteOf } from '../../../results/wording';
import { isOverdispersed } from '../checks/dispersion';
import type { GlmFit } from '../fit';
import { overallRatioTest, termTests } from '../likelihood-ratio';
import { estimatesDispersion, theta } from '../statistics';

type Tests = ReturnType<typeof termTests>;

const COLUMNS: TableColumn[] = [
  textColumn('label', 'Term'),
  DF_COLUMN,
  figureColumn(
    'chi_sq',
    'χ²',
    'How far the deviance rises without the term: the likelihood-ratio statistic.',
    'statistic',
  ),
  figureColumn('p', 'p', 'The chance of a χ² this large if the term added nothing.', 'p'),
];

const ROBUST_COLUMNS: TableColumn[] = [
  figureColumn(
    'chi_sq_robust',
    'Robust χ²',
    'Wald’s test of the same claim, which does not rest on the model’s variance.',
    'statistic',
  ),
  figureColumn('p_robust', 'Robust p', 'The p-value of the robust test.', 'p'),
];

const isRobust = (tests: Tests): boolean => tests.some(({ robust }) => robust);

const testsTable = (fit: GlmFit, context: Context, tests: Tests): TableBlock => ({
  type: 'table',
  id: 'anova',
  title: 'Analysis of deviance, type II',
  columns: isRobust(tests) ? [...COLUMNS, ...ROBUST_COLUMNS] : COLUMNS,
  rows: tests.map(({ term, df, chiSquared, p, robust }) => ({
    model: context.modelId,
    type: 2,
    term: term.name,
    label: term.label,
    df,
    chi_sq: chiSquared,
    p,
    ...(robust && { chi_sq_robust: robust.f * df, p_robust: robust.p }),
  })),
  note: noteOf(
    'Each term is tested after all the others, except those that contain it.',
    estimatesDispersion(fit) && 'Each χ² is divided by the dispersion.',
    theta(fit) < Infinity && 'θ is taken as known.',
    isRobust(tests) && errorsNote(context),
    isRobust(tests) && estimatesDispersion(fit) && 'The robust p is that of F = χ²/df.',
    fit.coefficients.unbounded && 'Under separation these tests are only rough, and none is robust.',
  ),
});

function failureNotices(tests: Tests): Notice[] {
  const failed = tests.flatMap(({ term, df }) => (Number.isNaN(df) ? [term.label] : []));
  const message = `There is no test of ${listText(failed, 5)}: a smaller model that it needs did not converge.`;
  return failed.length ? [{ code: 'no-term-test', message }] : [];
}

function tableBlocks(fit: GlmFit, context: Context, tests = termTests(fit, context.standardErrors)): Block[] {
  return [testsTable(fit, context, tests), ...noticeBlocks(failureNotices(tests))];
}

function termTestBlocks(fit: GlmFit, context: Context): Block[] {
  const tests = termTests(fit, context.standardErrors);
  const tested = {
    tests: tests.map((test) => ({ ...test, p: pOf(test) })),
    isRobust: isRobust(tests),
    overallP: overallRatioTest(fit).p,
  };
  const isOptimistic = context.foundBy || (isOverdispersed(fit) && !tested.isRobust);
  return [
    ...(isOptimistic ? [] : termsVerdict(fit, tested, context.confidence)),
    ...tableBlocks(fit, context, tests),
  ];
}

export const TERM_TESTS: Result<GlmFit> = {
  id: 'anova',
  title: 'Analysis of deviance',
  pane: 'ANOVA',
  section: 'if-small',
  appliesTo: ({ encoding }) => encoding.terms.length > 0,
  blocks: withCaveats(termTestBlocks),
  tables: { anova: (fit, context) => tableBlocks(fit, context) },
};
