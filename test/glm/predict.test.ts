import { expect, test } from 'vitest';
import { predictedTable } from '../../core/report/sections/prediction/predictions';
import { columnNames } from '../../core/table/table';
import { predictQueries } from '../../core/views/predict';
import { tableRows } from '../support/blocks';
import { after, projectOf } from '../support/projects';

// With one factor, each level's estimate is its own share or rate, and its error follows by hand.
const DATA = {
  g: [...'aaaabbbb'],
  passed: ['Yes', 'No', 'No', 'No', 'Yes', 'Yes', 'Yes', 'No'],
  faults: [1, 3, 0, 4, 6, 2, 9, 3],
  years: [1, 1, 1, 1, 2, 1, 2, 3],
};
const Z = 1.959963984540054;

const withRows = (spec, columns, text) =>
  after(projectOf(DATA, [spec]), ['enterPredictionCells', { columns, text }]);
const sheetOf = (project) => predictQueries.predictionSheet.run(project, { model: 1, from: 0 });
const close = (value) => expect.closeTo(value, 8);

test('a yes/no model predicts the probability of its named event, with no prediction interval', () => {
  const project = withRows('logistic(passed ~ g)', ['g'], 'b');
  const margin = Z / Math.sqrt(4 * 0.75 * 0.25);
  const [lower, upper] = [-margin, margin].map((step) => 1 / (1 + Math.exp(-Math.log(3) - step)));
  expect(tableRows(project, 'predictions')).toMatchObject([
    { prediction: close(0.75), mean_lower: close(lower), mean_upper: close(upper) },
  ]);
  expect(JSON.stringify(sheetOf(project).headline)).toMatch(
    /probability of passed = Yes.*confidence interval/,
  );
  expect(columnNames(predictedTable(project, project.models[0]))).toEqual([
    'g',
    'Predicted P(passed = Yes)',
    '95% interval for the probability, lower',
    '95% interval for the probability, upper',
    'Note',
  ]);
  expect(tableRows(after(project, ['switchEvent', { id: 1 }]), 'predictions')[0].prediction).toEqual(
    close(0.25),
  );
});

test('a count is for the row’s own exposure, which cannot be out of range but must be above 0', () => {
  const project = withRows('poisson(faults ~ g + offset(log(years)))', ['g', 'years'], 'b\t100\na\t0');
  const [first, second] = tableRows(project, 'predictions');
  expect(first).toMatchObject({
    prediction: close(250),
    mean_upper: close(250 * Math.exp(Z / Math.sqrt(20))),
    note: '',
  });
  expect(second).toMatchObject({ prediction: NaN, note: expect.stringContaining('years') });
});

test('weights are asked for only where they widen a prediction interval', () => {
  const asked = (formula) =>
    sheetOf(projectOf(DATA, [{ formula, weights: 'years' }])).columns.map(({ name }) => name);
  expect(asked('faults ~ g')).toEqual(['g', 'years']);
  expect(asked('poisson(faults ~ g)')).toEqual(['g']);
});
