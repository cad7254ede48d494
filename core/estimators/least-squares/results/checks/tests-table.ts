import type { Cell, TableBlock } from '../../../../blocks/block';
import { figureColumn, textColumn } from '../../../../blocks/columns';
import { MOST_SHAPIRO_WILK } from '../../../../infer/checks/normality';
import { NO_TEST, type Test } from '../../../../infer/checks/test';
import { countText } from '../../../../notice/phrases';
import type { Context } from '../../../../results/result';
import { noteOf } from '../../../../results/wording';
import { usesLargeSample } from '../../checks/durbin-watson';
import { type ResidualTests, residualTests, testsAsInR } from '../../checks/residual-tests';
import type { LeastSquaresFit } from '../../fit';

const TESTS: { id: keyof ResidualTests; name: string; against: string }[] = [
  { id: 'reset', name: 'RESET', against: 'Curvature' },
  { id: 'breusch_pagan', name: 'Breusch-Pagan', against: 'Unequal spread' },
  { id: 'shapiro_wilk', name: 'Shapiro-Wilk', against: 'Errors that are not normal' },
  { id: 'jarque_bera', name: 'Jarque-Bera', against: 'Skew or heavy tails' },
  { id: 'durbin_watson', name: 'Durbin-Watson', against: 'Neighbouring rows being alike' },
];

function testsNote(fit: LeastSquaresFit, hasVersions: boolean): string | undefined {
  const tests = fit.solution.sse ? residualTests(fit) : undefined;
  const { clock } = fit.plan;
  const versions =
    fit.plan.spec.weights !== undefined
      ? 'R’s functions do not allow properly for weights. The corrected tests use the weighted residuals'
      : 'R’s lmtest counts aliased columns as degrees of freedom, and assumes an intercept. The corrected tests do neither';
  return noteOf(
    hasVersions && `${versions}, and the checklist follows them.`,
    tests?.reset.share === 0 &&
      'RESET has nothing to test: the model already fits any curve of its fitted values.',
    fit.rows.length > MOST_SHAPIRO_WILK &&
      `Shapiro-Wilk is defined up to ${countText(MOST_SHAPIRO_WILK)} rows, so Jarque-Bera, on every row, takes its place.`,
    clock &&
      `Durbin-Watson takes the rows in the order of ${clock.time.name}${clock.group ? `, within each ${clock.group.name}` : ''}.`,
    usesLargeSample(fit) && 'Durbin-Watson’s p is the large-sample one, which ignores the predictors.',
  );
}

/** A test's plain id always has R's figure. Where that is unsound for the model, a corrected row comes before it. */
export function testsTable(fit: LeastSquaresFit, context: Context): TableBlock {
  const [own, inR] = fit.solution.sse ? [residualTests(fit), testsAsInR(fit)] : [];
  const rows = TESTS.flatMap(({ id, name, against }) => {
    const row = (test: string, label: string, { statistic, p, df }: Test): Record<string, Cell> => ({
      ...{ model: context.modelId, test, label, against, statistic, p },
      df: df.map(countText).join(' and '),
    });
    const corrected = own?.[id] ?? NO_TEST;
    const plain = inR?.[id] ?? corrected;
    const hasNothingToTest = id === 'reset' && own?.reset.share === 0;
    if (Object.is(plain.statistic, corrected.statistic) || hasNothingToTest) return [row(id, name, plain)];
    return [row(`${id}_corrected`, `${name}, corrected`, corrected), row(id, `${name}, as in R`, plain)];
  });
  return {
    type: 'table',
    id: 'tests',
    title: 'Tests of the residuals',
    columns: [
      textColumn('label', 'Test'),
      textColumn('against', 'Looks for'),
      figureColumn(
        'statistic',
        'Statistic',
        'F for RESET, χ² for Breusch-Pagan and Jarque-Bera, W (1 is normal) and d (2 is unrelated).',
        'statistic',
      ),
      figureColumn('df', 'df', 'The degrees of freedom of the F or χ².', 'count'),
      figureColumn(
        'p',
        'p',
        'The chance of a figure this extreme if nothing were wrong. With many rows even a slight fault makes it small.',
        'p',
      ),
    ],
    rows,
    note: testsNote(fit, rows.length > TESTS.length),
  };
}

/** For reading. Where RESET has nothing to test, R's F of 0 and p of 1 would look like a pass. */
export function shownTestsTable(fit: LeastSquaresFit, context: Context): TableBlock {
  const table = testsTable(fit, context);
  if (residualTests(fit).reset.share !== 0) return table;
  const absent = { statistic: NaN, df: '', p: NaN };
  return { ...table, rows: table.rows.map((row) => (row.test === 'reset' ? { ...row, ...absent } : row)) };
}
