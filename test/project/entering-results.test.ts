import { expect, test } from 'vitest';
import { record, startHistory } from '../../core/project/history';
import { predictionCommands } from '../../core/project/prediction/commands';
import { reportJobs } from '../../electron/engine/jobs/report';
import { contents } from '../import/support';
import { after } from '../support/projects';
import { opened, typed } from '../support/reloading';

const commas = opened('x;y\n1,5;2\n2,5;4\n3,5;7');
const paste = (text) => ['pasteCells', { range: { top: 0, bottom: 0, left: 0, right: 0 }, text }];

test('figures with a point, as results show them, enter a project with decimal commas', () => {
  expect(contents(after(commas, typed(0, 0, '−0.4321'), typed(1, 0, '1,234.5')).table).x).toEqual([
    -0.4321, 1234.5, 3.5,
  ]);
  expect(contents(after(commas, paste('12.50\n1.375')).table).x).toEqual([12.5, 1.375, 3.5]);
  expect(() => after(commas, paste('2.5\n1,375'))).toThrow(/Row 1/);
  expect(() => after(commas, typed(0, 0, '1.375'))).toThrow(/two ways/);
});

test('a copied result has the mark that pasting expects, whatever the mark of CSV files', async () => {
  const points = opened('x,y\n1.5,2\n2.5,4');
  const project = { ...points, report: { ...points.report, decimalMark: ',' } };
  const table = {
    type: 'table',
    id: 't',
    title: 'T',
    columns: [{ key: 'b', label: 'b' }],
    rows: [{ b: 1.375 }],
    notes: [],
  };
  expect(await reportJobs.tableForSpreadsheet({ project }, { table })).toContain('1.375');
  expect(await reportJobs.tableForSpreadsheet({ project: commas }, { table })).toContain('1,375');
});

test('a value typed in the profiler is unsaved work', () => {
  const { label, apply } = predictionCommands.typeProfilerValue;
  const history = record(startHistory(commas), label, apply(commas, { column: 'x', text: '2.75' }));
  expect(history.present).toMatchObject({
    edition: 1,
    project: { prediction: { profile: [{ value: 2.75 }] } },
  });
});
