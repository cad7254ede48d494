import { describe, expect, test } from 'vitest';
import { isExhibit } from '../../core/blocks/addressed';
import { attempt } from '../../core/notice/notice';
import { reportOf } from '../../core/report/document';
import { itemBody } from '../../core/report/items';
import { outline } from '../../core/report/outline';
import { resultsFor } from '../../core/report/results';
import { shownBlocks } from '../../core/report/shown';
import { withItemNumbers } from '../../core/report/writers/sheet';
import { blocksToCsv } from '../../electron/export/csv';
import r from '../reference/journal.json';
import { series } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, projectOf, reopened } from '../support/projects';
import { opened, reloadOf } from '../support/reloading';

const adding = ({ address, asked, title = 'Equation' }, words = {}) => [
  'addToReport',
  { address, asked, title, ...words },
];
const exhibits = (project, id, asked?) => shownBlocks(project, id, asked).filter(isExhibit);
const added = (project, id, place = 0, asked?) => after(project, adding(exhibits(project, id, asked)[place]));
const bodies = (project) => project.report.items.slice(1).map((item) => itemBody(project, item)[0]);
const renaming = (column, to) => ['renameColumn', { column, to }];
const editing = (formula) => ['setFormula', { id: 1, formula }];

const numbersIn = (value) =>
  typeof value === 'number'
    ? [value]
    : value && typeof value === 'object'
      ? Object.values(value).flatMap(numbersIn)
      : [];
const figuresOf = ({ type, rows, marks, pieces, message }) =>
  type === 'equation'
    ? pieces.map(({ text }) => text.match(/\d+\.\d+/g))
    : (message ?? numbersIn(rows ?? marks));

describe.each(['y ~ x * g + z + I(x^2)', 'logistic(won ~ x * z + g)', 'log(y) ~ x + g + (1 | firm)'])(
  '%s',
  (formula) => {
    test('whatever the window shows stays itself through other choices, renames and a file', () => {
      const start = projectOf(r.csv, [formula, 'y ~ x', 'z ~ x']);
      const ids = resultsFor(start, start.models[0])
        .map(({ id }) => id)
        .filter((id) => !id.startsWith('nested-'));
      const blocks = ids.flatMap((id) =>
        [attempt(() => exhibits(start, id))].flat().filter(({ address }) => address),
      );
      expect(blocks.length).toBeGreaterThan(30);
      const later = after(
        start,
        ...blocks.map((block) => adding(block)),
        ['selectModel', { id: 3 }],
        [
          'changeInference',
          { anovaType: 1, threshold: 0.2, comparison: 'control', interactionColumns: ['z', 'g'] },
        ],
        ['moveProfiler', { column: 'x', value: 2 }],
        ['changeJournal', { significance: 'p' }],
        ...['x', 'g', 'y', 'won'].map((column) => renaming(column, `new ${column}`)),
        ['renameLevels', { column: 'new g', renames: [{ from: 'b', to: 'bee' }] }],
      );
      bodies(reopened(later)).forEach((block, k) =>
        expect(figuresOf(block), blocks[k].title).toEqual(figuresOf(blocks[k])),
      );
    });
  },
);

test('an item that is gone says so, and nothing takes its place', () => {
  const start = projectOf(r.csv, ['y ~ x + z + g', 'y ~ z']);
  const project = added(added(added(start, 'effects'), 'means'), 'effects', 1);
  expect(
    bodies(after(project, editing('y ~ z + firm'))).map(({ message, title }) => message ?? title),
  ).toEqual([
    '“Effect plot: x” cannot be shown. M1 no longer has this chart.',
    expect.stringContaining('M1 no longer has this table.'),
    'Effect plot: z (M1 · z + firm)',
  ]);
  const replaced = after(
    project,
    ['deleteModels', { ids: [1] }],
    ['setFormula', { id: null, formula: 'y ~ x + z + g' }],
  );
  for (const { message } of bodies(replaced)) expect(message).toContain('Its model M1 has been deleted.');
  const board = added(projectOf(r.csv, ['y ~ x', 'z ~ x']), 'leaderboard');
  expect(bodies(after(board, ['deleteModels', { ids: [1] }]))[0].message).toContain(
    'no longer has this table',
  );
});

test('a journal table keeps its numbers when one of its models is deleted', () => {
  const project = added(projectOf(r.csv, ['y ~ x', 'y ~ z']), 'journal', 0, { models: [1, 2] });
  const later = after(project, ['deleteModels', { ids: [1] }]);
  const [table, notice] = itemBody(later, later.report.items[1]);
  expect(table.columns[1].label).toBe('(2)\ny');
  expect(notice.message).toBe('M1 has been deleted.');
});

test('a chart is found again on another page, and a chart of the data keeps its spec', () => {
  const names = ['x', 'y', 'z', 'a', 'b', 'c', 'd', 'e', 'f'];
  const columns = Object.fromEntries(
    names.map((name, k) => [name, series(30, (i) => Math.sin(i * i * (k + 1)))]),
  );
  const start = projectOf(columns, ['y ~ x + z']);
  const explore = { view: 'chart', x: { column: 'x' }, y: { column: 'y' }, trend: 'line' };
  const project = added(added(start, 'by-predictor', 1), 'explore', 0, { explore });
  const later = after(project, editing('y ~ a + b + c + d + e + f + z'), renaming('x', 'dose'));
  expect(bodies(later).map(({ x }) => x.label)).toEqual(['z', 'dose']);
});

test('an item is computed afresh after a reload', () => {
  const start = after(opened('x,y\n1,1\n2,2\n3,4\n4,4'), ['setFormula', { id: null, formula: 'y ~ x' }]);
  const { result: project } = reloadOf(added(start, 'model', 1), 'x,y\n1,1\n2,2\n3,4\n4,4\n5,9');
  // Sxy = 18 and Sxx = 10.
  expectDigits([bodies(project)[0].rows[1].estimate], [1.8]);
});

test('a spreadsheet gets the captions with their numbers, and the comments as text', () => {
  const start = projectOf(r.csv, ['y ~ x']);
  const project = after(
    start,
    adding(exhibits(start, 'model')[0], { caption: 'Fit', comment: '=1+1' }),
    adding(exhibits(start, 'effects')[0], { caption: 'Dose', comment: 'It rises.' }),
    ['changeReport', { sections: outline(start).map(({ id }) => ({ id, included: false })) }],
  );
  expect(blocksToCsv(withItemNumbers(reportOf(project).blocks), '.')).toMatch(
    /Selected results\s+Table 1\. Fit[^]*'=1\+1\s+Figure 1\. Dose.*\s+It rises\./,
  );
});

test('the report describes the model last chosen for each response, and lists what applies', () => {
  const start = projectOf(r.csv, ['y ~ x', 'y ~ x + g', 'logistic(won ~ x)', 'log(y) ~ z']);
  const project = after(start, ['selectModel', { id: 2 }], ['selectModel', { id: 3 }]);
  const described = reportOf(project).blocks.filter(({ id }) => id === 'coefficients');
  expect(described.map(({ address }) => address.model)).toEqual([2, 3]);
  const listed = (own) => outline(own).flatMap(({ id, applies }) => (applies ? [id] : []));
  expect(listed(project)).toEqual(expect.arrayContaining(['classification', 'means', 'nested']));
  expect(listed(projectOf(r.csv))).toEqual(['data', 'methods']);
  for (const id of ['forms', 'nested', 'means', 'contour', 'levels', 'own-test', 'predictions', 'over-time'])
    expect(listed(projectOf(r.csv, ['y ~ x']))).not.toContain(id);
});

test('an item that a deleted column has taken names the column', () => {
  const start = after(projectOf(r.csv, ['y ~ x + z']), ['setGoal', { response: 'y', aim: 'max' }]);
  const explore = { view: 'statistics', by: { column: 'g' }, columns: [{ column: 'x' }, { column: 'z' }] };
  const project = added(added(start, 'optimum'), 'explore', 0, { explore });
  const [best, byGroup] = bodies(after(project, ['deleteColumns', { columns: ['x'] }]));
  expect(best.message).toContain('There is no column named x.');
  expect(byGroup.message).toContain('The column x is no longer in the data.');
});

test('a report of added items alone gains no section from a new kind of model', () => {
  const start = added(projectOf(r.csv, ['y ~ x']), 'model');
  const sections = outline(start).map(({ id, item }) => ({ id, included: Boolean(item) }));
  const later = after(
    start,
    ['changeReport', { sections }],
    ['setFormula', { id: null, formula: 'log(y) ~ x + (1 | firm)' }],
    ['setFormula', { id: null, formula: 'logistic(won ~ x)' }],
  );
  expect(outline(later).some(({ id }) => sections.every((known) => known.id !== id))).toBe(true);
  expect(outline(later).filter(({ included, item }) => included && !item)).toEqual([]);
});
