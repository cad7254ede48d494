import { expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { withRowsFromFile } from '../../core/project/prediction/rows';
import { reportOf } from '../../core/report/document';
import { rScript } from '../../core/report/r-script/script';
import { queries } from '../../core/views/queries';
import { rowsOf, tableRows } from '../support/blocks';
import { series } from '../support/data';
import { projectOf } from '../support/projects';

const predicting = (project, text) => withRowsFromFile(project, 'rows.csv', importText(text));

const GAPS = {
  y: series(16, (i) => 3 + 2 * i + ((i * i) % 7)),
  x: series(16, (i) => i),
  g: series(16, (i) => (i < 3 ? 'c' : 'ab'[i % 2])),
  z: series(16, (i) => (i < 5 ? NaN : (i * 5) % 11)),
};

test('adding a model with fewer rows changes nothing of another’s own', () => {
  const first = { formula: 'y ~ x + g', factors: [{ column: 'g', reference: 'c' }] };
  const own = (...others) => {
    const project = predicting(projectOf(GAPS, [first, ...others]), 'x,g,z\n2,c,1\n40,a,2\n3,d,1');
    return {
      tables: ['predictions', 'coefficients', 'stepwise', 'subsets', 'boxcox'].map((id) =>
        tableRows(project, id).filter(({ model }) => model === 1),
      ),
      sheet: queries.predictionSheet.run(project, { model: 1, from: 0 }),
      profiler: queries.profiler.run(project, { model: 1, from: 0 }),
      report: rowsOf(reportOf(project).blocks, 'predictions'),
      script: rScript(project, 'r').text.match(/^model_1 <-.*\n.*/m)[0],
    };
  };
  expect(own('y ~ x + z')).toEqual(own());
  expect(own().report.map(({ note }) => note)).toEqual(['', 'Extrapolates', 'Not predicted']);
});

test('a negative fitted root counts as 0', () => {
  // √y = x + e, with residuals 1, −1, −1, 1: s² = 2 and, at x, h = 1/4 + (x − 3.5)²/5.
  const data = { x: [2, 3, 4, 5], y: [9, 4, 9, 36] };
  const xs = [-6, -0.5, 0.5, 3];
  const predicted = (backTransform) =>
    tableRows(
      predicting(projectOf(data, ['sqrt(y) ~ x'], { backTransform }), `x\n${xs.join('\n')}`),
      'predictions',
    ).map(({ prediction }) => prediction);
  const square = (root) => Math.max(root, 0) ** 2;
  const rules = {
    naive: square,
    normal: (x) => square(x) + 2,
    forecast: (x) => square(x) + 2 * (1.25 + (x - 3.5) ** 2 / 5),
    smearing: (x) => (square(x + 1) + square(x - 1)) / 2,
  };
  for (const [method, rule] of Object.entries(rules))
    expect(predicted(method), method).toEqual(xs.map((x) => expect.closeTo(rule(x), 9)));
});
