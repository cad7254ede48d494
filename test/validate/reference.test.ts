import { expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { withNewData } from '../../core/project/validation/new-data';
import { tableBlocks } from '../../core/report/tables';
import reference from '../reference/validation.json';
import { tableRows, textOf } from '../support/blocks';
import { expectDigits } from '../support/digits';
import { after, LATER, NOON, projectOf } from '../support/projects';

const { csv, newCsv, cases } = reference;

function expectFigures(project, id, wanted) {
  const [row] = tableRows(project, id);
  for (const [key, value] of Object.entries(wanted)) expectDigits(row[key], value);
}

test.each(cases)(
  '$spec.formula, weights $spec.weights, $method: folds, new data and a hold-out agree with R',
  (own) => {
    const project = projectOf(csv, [own.spec], { backTransform: own.method });
    const folded = after(project, ['setFoldMethod', { method: 'given', column: 'fold' }]);
    expectFigures(folded, 'crossvalidation', own.folds);
    expectFigures(withNewData(folded, 'new.csv', importText(newCsv)), 'new_data', own.fresh);
    expectFigures(withNewData(folded, 'new.csv', importText(newCsv)), 'leaderboard', {
      r2_kfold: own.folds.r2,
      r2_new_data: own.fresh.r2_prediction,
    });
    const seal = { rule: { method: 'last', share: 0.2 }, responses: [], at: NOON };
    const opened = after(project, ['sealHoldOut', seal], ['openHoldOut', { at: LATER }]);
    expectFigures(opened, 'holdout', own.last);
    expectFigures(opened, 'leaderboard', { n: 37, r2_holdout: own.last.r2_prediction });
  },
);

// The group means are 2 and 11, and the mean of all four rows is 6.5.
const GROUPS = 'g,x,y\na,1,1\na,2,3\nb,3,10\nb,5,12';
const withSecond = (project, text) => withNewData(project, 'new.csv', importText(text));

test('an unseen level in new data leaves no total, and a labelled figure over the other rows', () => {
  const project = withSecond(projectOf(GROUPS, ['y ~ g']), 'y,g\n4,a\n9,d\n10,b\n,a');
  expectFigures(project, 'new_data', {
    m: 3,
    r2_prediction: null,
    mse_prediction: null,
    m_predicted: 2,
    r2_predicted: 1 - 5 / 18.5,
  });
  const text = textOf(tableBlocks(project, ['new_data']));
  expect(text).toMatch(
    /cannot predict 1 row of new.csv.*g has a level that the fitting rows lack \(d\) in row 2/,
  );
  expect(text).toMatch(/1 row of new.csv cannot be scored: y is missing in row 4/);
});

test('a column that the second file lacks, or holds as text, stops only the models that need it', () => {
  for (const text of ['g,X,y\na,1,4\nb,1,10', 'g,x,y\na,low,4\nb,high,10']) {
    const project = withSecond(projectOf(GROUPS, ['y ~ x', 'y ~ g']), text);
    expectDigits(
      tableRows(project, 'new_data').map((row) => row.mse_prediction),
      [null, 2.5],
    );
    expect(textOf(tableBlocks(project, ['new_data']))).toMatch(/M1 cannot be scored on new.csv\. .*\bx\b/);
  }
});

test('new data follows renamed and computed columns, and a response of zero is still scored under a log', () => {
  const project = after(
    projectOf(GROUPS, ['log(y) ~ g'], { backTransform: 'naive' }),
    ['renameColumn', { column: 'g', to: 'kind' }],
    ['defineColumn', { name: 'isA', formula: 'ifelse(kind == "a", 1, 0)' }],
    ['setFormula', { id: 1, formula: 'log(y) ~ isA' }],
  );
  // The geometric mean of 1 and 3 is √3.
  expectFigures(withSecond(project, 'g,y\na,0'), 'new_data', { m: 1, mse_prediction: 3 });
});

test('a level that only one fold has leaves no k-fold figure, and the notice names it', () => {
  const text = 'g,k,y\na,1,1\na,2,3\nb,1,10\nb,2,12\nc,2,50';
  const project = after(projectOf(text, ['y ~ g']), ['setFoldMethod', { method: 'given', column: 'k' }]);
  const baseline = (1 - 65 / 3) ** 2 + (10 - 65 / 3) ** 2 + 2.5 ** 2 + 6.5 ** 2;
  expectFigures(project, 'crossvalidation', {
    mse: null,
    r2: null,
    m_predicted: 4,
    r2_predicted: 1 - 16 / baseline,
  });
  expect(textOf(tableBlocks(project, ['crossvalidation']))).toMatch(/Row 5 cannot be predicted.*lack \(c\)/);
});

test('validation R² is not clipped at zero, and with one row to a fold it is P²', () => {
  const [row] = tableRows(
    projectOf({ x: [1, 2, 3, 4, 5, 6], y: [5, 1, 6, 2, 7, 3] }, ['y ~ x']),
    'leaderboard',
  );
  expect(row.r2_jackknife).toBeCloseTo(-1.1219, 4);
  expectDigits([row.r2_kfold, row.p2], Array(2).fill(1 - (1 - row.r2_jackknife) * (5 / 6) ** 2));
});
