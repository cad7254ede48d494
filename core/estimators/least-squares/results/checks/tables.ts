import type { Cell, TableBlock, TableColumn } from '../../../../blocks/block';
import { figureColumn, textColumn } from '../../../../blocks/columns';
import { countText, listText } from '../../../../notice/phrases';
import { indices } from '../../../../numeric/sums';
import type { Context } from '../../../../results/result';
import { noteOf } from '../../../../results/wording';
import { conditionIndices, overlapInData, varianceInflation } from '../../checks/collinearity';
import { usesLargeSample } from '../../checks/durbin-watson';
import { cooksDistances, furthest, studentizedResiduals } from '../../checks/influence';
import { MOST_SHAPIRO_WILK } from '../../checks/normality';
import { residualTests, type ResidualTests, testsAsInR } from '../../checks/residual-tests';
import { NO_TEST, type Test } from '../../checks/test';
import type { LeastSquaresFit } from '../../fit';
import { fittedValues, leverages, residuals } from '../../per-row';

const OBSERVATION_COLUMNS: TableColumn[] = [
  textColumn('row', 'Row'),
  figureColumn('fitted', 'Fitted', 'The model’s value for the row, on the model’s scale.'),
  figureColumn('residual', 'Residual', 'Observed minus fitted.'),
  figureColumn(
    'studentized',
    'Studentized',
    'The residual in standard errors of the fit without this row. Few should pass ±3.',
    'statistic',
  ),
  figureColumn('leverage', 'Leverage', 'From 0 to 1: how far the row’s predictors lie from the others’.'),
  figureColumn(
    'cooks_d',
    'Cook’s D',
    'How far the coefficients move when the row is left out. Near 1 is large.',
  ),
  figureColumn(
    'deleted_residual',
    'Deleted residual',
    'Observed minus what the fit without this row predicts.',
  ),
];

function observations(fit: LeastSquaresFit, context: Context, places: number[], title: string): TableBlock {
  const [h, e, fitted] = [leverages(fit), residuals(fit), fittedValues(fit)];
  const [studentized, cooks] = [studentizedResiduals(fit), cooksDistances(fit)];
  const rows = places.map((i) => ({
    model: context.modelId,
    row: fit.rows[i] + 1,
    fitted: fitted[i],
    residual: h[i] < 1 ? e[i] : 0,
    leverage: h[i],
    studentized: studentized[i],
    cooks_d: cooks[i],
    deleted_residual: h[i] < 1 ? e[i] / (1 - h[i]) : NaN,
  }));
  return { type: 'table', id: 'observations', title, columns: OBSERVATION_COLUMNS, rows };
}

export function observationsTable(fit: LeastSquaresFit, context: Context): TableBlock {
  return observations(fit, context, indices(fit.rows.length), 'Observations');
}

export const influentialRowsTable = (fit: LeastSquaresFit, context: Context): TableBlock =>
  observations(fit, context, furthest(cooksDistances(fit), 10), 'The most influential rows');

export function inflationTable(fit: LeastSquaresFit, context: Context): TableBlock {
  const terms = varianceInflation(fit);
  const inData = overlapInData(fit);
  const dependsOnCoding = terms.some(({ widening }, k) => Math.abs(widening / inData[k].widening - 1) > 1e-6);
  const recoded = figureColumn(
    'widening_in_data',
    'With effect coding',
    'The same factor, with the levels coded to sum to zero.',
    'statistic',
  );
  const isGeneralized = terms.some(({ df }) => df > 1);
  const notes = [
    dependsOnCoding &&
      'Indicators overlap with their own products even in a balanced design. That is the coding’s doing, so the checks go by the last column.',
    !fit.encoding.intercept && 'Without an intercept the columns are not centred, so these run high.',
    fit.coefficients.aliased.length && 'Columns that are not estimable are left out.',
  ];
  return {
    type: 'table',
    id: 'vif',
    title: 'Variance inflation',
    columns: [
      textColumn('label', 'Term'),
      ...(isGeneralized ? [figureColumn('df', 'df', 'The term’s number of columns.', 'count')] : []),
      figureColumn(
        'gvif',
        isGeneralized ? 'Generalized VIF' : 'VIF',
        'How many times larger the variance is than if the terms were unrelated. Above 10 is high for one column.',
        'statistic',
      ),
      figureColumn(
        'widening',
        'Factor on the std. error',
        'GVIF^(1/2df), which compares between terms. Above 3.2 is high.',
        'statistic',
      ),
      ...(dependsOnCoding ? [recoded] : []),
    ],
    rows: terms.map(({ term, ...figures }, k) => ({
      model: context.modelId,
      term: term.name,
      label: term.label,
      ...figures,
      widening_in_data: inData[k].widening,
    })),
    note: noteOf(...notes),
  };
}

export function conditionTable(fit: LeastSquaresFit, context: Context): TableBlock {
  const rows = conditionIndices(fit).map(({ eigenvalue, index, shares }) => {
    const involved = shares
      .filter(({ share }) => share > 0.5)
      .map(({ column }) => fit.encoding.columns[column].label);
    return {
      model: context.modelId,
      index,
      eigenvalue,
      involved: index >= 10 && involved.length > 1 ? listText(involved, 6) : '',
    };
  });
  return {
    type: 'table',
    id: 'condition_indices',
    title: 'Condition indices',
    columns: [
      figureColumn(
        'index',
        'Index',
        'The root of the largest eigenvalue over this one. Above 30 marks a near dependency.',
        'statistic',
      ),
      figureColumn(
        'eigenvalue',
        'Eigenvalue',
        'The columns’ variance in one direction. Near 0, they hardly vary that way.',
      ),
      figureColumn(
        'involved',
        'Columns involved',
        'For an index of 10 or more, those whose coefficients get over half their variance from this direction.',
        'text',
      ),
    ].filter(({ key }) => key !== 'involved' || rows.some(({ involved }) => involved)),
    rows,
    note: `Of the columns ${fit.encoding.intercept ? 'centred and ' : ''}scaled to equal length, the worst first.`,
  };
}

const TESTS: { id: keyof ResidualTests; name: string; against: string }[] = [
  { id: 'reset', name: 'RESET', against: 'Curvature' },
  { id: 'breusch_pagan', name: 'Breusch-Pagan', against: 'Unequal spread' },
  { id: 'shapiro_wilk', name: 'Shapiro-Wilk', against: 'Errors that are not normal' },
  { id: 'jarque_bera', name: 'Jarque-Bera', against: 'Skew or heavy tails' },
  { id: 'durbin_watson', name: 'Durbin-Watson', against: 'Neighbouring rows being alike' },
];

function testsNote(fit: LeastSquaresFit, hasVersions: boolean): string | undefined {
  const tests = fit.solution.sse ? residualTests(fit) : undefined;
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
