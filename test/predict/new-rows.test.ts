import { describe, expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { applyCommand } from '../../core/project/commands';
import { withRowsFromFile } from '../../core/project/prediction/rows';
import { predictedTable } from '../../core/report/sections/prediction/predictions';
import { tableBlocks } from '../../core/report/tables';
import { queries } from '../../core/views/queries';
import { expectDigits } from '../support/digits';
import { projectOf, smallProject } from '../support/projects';
import reference from '../reference/checks.json';

const opened = (project, text) => withRowsFromFile(project, 'new.csv', importText(text));
const pasted = (project, text, columns = ['x', 'g'], more = {}) =>
  applyCommand(project, 'enterPredictionCells', { text, columns, ...more });
const sheet = (project, from = 0) => queries.predictionSheet.run(project, { model: 1, from });
const cells = (project) => sheet(project).rows.map((row) => row.cells);

function predictions(project) {
  const blocks = tableBlocks(project, ['predictions']);
  return {
    rows: blocks.flatMap((block) => (block.type === 'table' ? block.rows : [])),
    notices: blocks.flatMap((block) => block.message ?? []),
  };
}

const withIntervals = reference.models.filter((model) => model.predictions);

test.each(withIntervals)('$spec.formula, weights $spec.weights, predicts as R does', (want) => {
  const project = projectOf(reference.csv, [want.spec]);
  const { rows } = predictions(opened(project, reference.new));
  for (const [key, values] of Object.entries(want.predictions))
    expectDigits(
      rows.map((row) => row[key]),
      values,
    );
  expect(rows.filter(({ note }) => note).map(({ row }) => row)).toEqual(want.remote ?? []);
});

test('extrapolation is never silent', () => {
  const { rows, notices } = predictions(pasted(smallProject('y ~ x'), '6.5\n40\n12'));
  const { prediction, mean_lower, mean_upper, lower, upper } = rows[0];
  expectDigits([prediction, mean_lower, mean_upper, lower, upper], [18.25, 15.821, 20.679, 9.491, 27.009], 4);
  expect(rows.map(({ note }) => note)).toEqual([
    '',
    'Extrapolates: x is outside the fitted range (1 to 12)',
    '',
  ]);
  expect(notices).toEqual([expect.stringMatching(/^Row 2 extrapolates: x is outside/)]);
});

test('values within range still extrapolate if their combination is remote', () => {
  const { rows } = predictions(pasted(smallProject('y ~ x + z'), '1\t22', ['x', 'z']));
  expect(rows[0].note).toContain('more leverage than any fitting row');
});

test('each row that cannot be predicted says why', () => {
  const { rows } = predictions(opened(smallProject('y ~ log(x) + g'), 'x,g\n2,a\n,b\n-1,a\n3,d\n'));
  expect(rows.map(({ prediction, lower }) => Number.isNaN(prediction) && Number.isNaN(lower))).toEqual([
    false,
    true,
    true,
    true,
  ]);
  expect(rows.map(({ note }) => note)).toEqual([
    '',
    'Not predicted: x is missing',
    'Not predicted: log(x) is undefined, as x is zero or negative',
    'Not predicted: g has a level that the fitting rows lack (d)',
  ]);
});

test('a model whose predictor the rows lack says so, and the others predict', () => {
  const both = pasted(smallProject('y ~ x', 'y ~ z'), '5');
  expect(predictions(both).rows[0].prediction).toBeGreaterThan(0);
  expect(predictions(both).notices).toContain('The rows to predict have no column named z.');
});

describe('entering rows', () => {
  const project = smallProject('y ~ x + g');

  test('named columns are matched in any order, case or delimiter, and added at the end', () => {
    const first = pasted(project, 'G\tid\tX\nb\tfirst\t2.5\n');
    expect(cells(pasted(first, 'g,x\nc,7\n'))).toEqual([
      ['2.5', 'b'],
      ['7', 'c'],
    ]);
    expect(
      predictedTable(first, first.models[0])
        .columns.map(({ name }) => name)
        .slice(0, 4),
    ).toEqual(['g', 'id', 'x', 'Predicted y']);
  });

  test('cells without names go from the chosen cell', () => {
    expect(cells(pasted(pasted(project, '1\ta\n2\tb'), 'c\na', ['g'], { row: 1 }))).toEqual([
      ['1', 'a'],
      ['2', 'c'],
      ['', 'a'],
    ]);
  });

  test.each([
    ['1\ta\t9', /3 columns were pasted/],
    ['speed\tfuel\n1\ta', /are not the data’s/],
    ['x\tg', /Only column names/],
    ['tall\ta', /“tall” is not a number/],
  ])('%j is refused', (text, message) => expect(() => pasted(project, text)).toThrow(message));

  test('a comma that could be read two ways follows the decimal mark', () => {
    const entered = (decimal) => pasted(applyCommand(project, 'setSpelling', { decimal }), '1,375\ta');
    expect(() => entered(undefined)).toThrow(/Row 1, x: “1,375” can be read in two ways/);
    expect(
      ['point', 'comma'].map((decimal) => entered(decimal).prediction.rows.columns[0].values[0]),
    ).toEqual([1375, 1.375]);
  });

  test('a file of other columns is refused', () => {
    expect(() => opened(project, 'a,b\n1,2\n')).toThrow(/shares no column name/);
    expect(() => predictions(opened(project, 'x\n1\n2\n'))).toThrow('no column named g');
  });

  test('levels that look like numbers still match', () => {
    const { table } = importText('code,y\n01,1\n01,3\n02,6\n02,8\nA,1\nB,2\nC,3\n');
    expectDigits(
      predictions(opened(projectOf({ table }, ['y ~ code']), 'code,k\n2,1\n1,2\n')).rows.map(
        (row) => row.prediction,
      ),
      [7, 2],
    );
  });

  test('a computed predictor follows its input', () => {
    const computed = applyCommand(smallProject('y ~ root'), 'defineColumn', {
      name: 'root',
      formula: 'sqrt(x)',
    });
    expect(sheet(computed).columns).toEqual([{ name: 'x' }]);
    const [viaColumn, direct] = [computed, smallProject('y ~ sqrt(x)')].map(
      (each) => predictions(pasted(each, '5')).rows[0],
    );
    expectDigits(viaColumn.prediction, direct.prediction);
    const moved = applyCommand(computed, 'moveProfiler', { column: 'x', value: 5 });
    expectDigits(
      queries.profiler.run(moved, { model: 1, from: 0 }).figures[0].rows[0].prediction,
      direct.prediction,
    );
    expect(cells(applyCommand(pasted(moved, '2'), 'addPredictionRow', { id: 1 }))).toEqual([['2'], ['5']]);
  });

  test('renaming a column or a level keeps the rows and the profiler working', () => {
    const before = applyCommand(opened(project, 'X,g\n3,b\n4,a\n'), 'moveProfiler', {
      column: 'g',
      level: 'b',
    });
    const after = [
      ['renameLevels', { column: 'g', renames: [{ from: 'b', to: 'beta' }] }],
      ['renameColumn', { column: 'x', to: 'dose in mg' }],
      ['renameColumn', { column: 'g', to: 'group' }],
    ].reduce((next, [name, args]) => applyCommand(next, name, args), before);
    const figures = (each) => [
      predictions(each).rows,
      queries.profiler.run(each, { model: 1, from: 0 }).figures[0].rows,
    ];
    expect(figures(after)).toEqual(figures(before));
    expect(cells(opened(after, 'x,g\n3,b\n'))).toEqual([['3', 'beta']]);
  });

  test('a page past the end is the last one, and deleting the only row empties the sheet', () => {
    expect(sheet(pasted(project, '1\ta\n'.repeat(45)), 999).rows.map(({ row }) => row)).toEqual([
      40, 41, 42, 43, 44,
    ]);
    expect(
      applyCommand(pasted(project, '1\ta'), 'deletePredictionRow', { row: 0 }).prediction.rows,
    ).toBeUndefined();
  });
});

test('the profiler predicts as the row that it adds, and holds the other predictors', () => {
  const moved = applyCommand(smallProject('y ~ x * h'), 'moveProfiler', { column: 'h', level: 'v' });
  const project = applyCommand(moved, 'typeProfilerValue', { column: 'x', text: '4' });
  const { figures, panels } = queries.profiler.run(project, { model: 1, from: 0 });
  const added = applyCommand(project, 'addPredictionRow', { id: 1 });
  expect(cells(added)).toEqual([['4', 'v']]);
  expect(predictions(added).rows[0]).toMatchObject(figures[0].rows[0]);
  const { x, y } = panels[0].charts[0].marks.find(({ type }) => type === 'line');
  expectDigits((y.at(-1) - y[0]) / (x.at(-1) - x[0]), 2.5302, 4);
});
