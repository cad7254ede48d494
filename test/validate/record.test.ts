import { expect, test } from 'vitest';
import { applyCommand } from '../../core/project/commands';
import { record, redo, startHistory, undo } from '../../core/project/history';
import { heldOutRows, sealedColumns, sealedRows } from '../../core/project/validation/held-out-rows';
import { reportOf } from '../../core/report/document';
import { textOf } from '../support/blocks';
import { series } from '../support/data';
import { after, LATER, NOON, projectOf } from '../support/projects';

const LINES = series(20, (i) => `${i + 1},${(i * 7) % 11},${3 + 2 * i + (i % 3)}`);
const fileOf = (lines, header = 'x,z,y') => [header, ...lines].join('\n');
const seal = (at = NOON, rule = { method: 'last', share: 0.25 }) => [
  'sealHoldOut',
  { rule, responses: ['y'], at },
];
const OPEN = ['openHoldOut', { at: LATER }];
const REMOVE = ['removeHoldOut', {}];
const model = (formula, id = null) => ['setFormula', { id, formula }];

/** The project after these steps of a user: commands, `undo` and `redo`. */
function afterSteps(...steps) {
  const next = (history, step) =>
    typeof step === 'function'
      ? step(history)
      : record(history, step[0], applyCommand(history.present.project, ...step));
  return steps.reduce(next, startHistory(projectOf(fileOf(LINES)))).present.project;
}

const reportAfter = (...steps) => textOf(reportOf(afterSteps(...steps)).blocks);

test('the report gives the times, and says when nothing was modelled before sealing or after opening', () => {
  const text = reportAfter(
    seal(),
    model('y ~ x'),
    OPEN,
    ['renameColumn', { column: 'x', to: 'u' }],
    ['renameModel', { id: 1, name: 'Line' }],
  );
  expect(text).toContain(
    '5 rows (the last 25%) were sealed on 2026-03-14 at 12:00 UTC and opened on 2026-03-15 at 09:30 UTC.',
  );
  expect(text).toContain('No model was made before sealing. No model was made or changed after opening.');
  expect(text).not.toContain('The data, the rows in use');
});

test.each([
  ['kept', []],
  ['deleted', [['deleteModels', { ids: [1] }]]],
  ['undone', [undo]],
])('a model made before sealing is on record when it was %s', (_, steps) => {
  expect(reportAfter(model('y ~ x'), ...steps, seal())).toContain(
    'Models were fitted to these rows before they were sealed',
  );
});

test('a model changed after opening is named, and stays on record when the change is undone', () => {
  const steps = [seal(), model('y ~ x'), model('y ~ z'), OPEN, model('y ~ x + z', 2)];
  expect(reportAfter(...steps)).toContain('M2 was made or changed after opening');
  for (const undone of [[undo], [undo, undo], [undo, undo, undo, undo, undo, redo, redo, redo, redo]])
    expect(reportAfter(...steps, ...undone)).toContain(
      'Models were made or changed after opening, though none of those remains',
    );
});

test.each([
  ['excludeRows', { rows: [19] }],
  ['setBackTransform', { method: 'naive' }],
  ['setFilter', { column: 'z', bounds: [{ comparison: '>', value: '1' }] }],
  ['typeCell', { text: '5', range: { top: 19, bottom: 19, left: 2, right: 2 } }],
])('%s after opening is on record, even if undone', (...step) => {
  expect(reportAfter(seal(), model('y ~ x'), OPEN, step, undo)).toContain('changed after opening.\n');
  expect(afterSteps(seal(), model('y ~ x'), OPEN, step, undo).validation.holdOut.opened.dataChanged).toBe(
    true,
  );
});

test('undo never seals again, and a new hold-out does not hide an old one', () => {
  const opened = [seal(), model('y ~ x'), OPEN];
  for (const steps of [[undo], [undo, undo], [undo, undo, undo, redo], [REMOVE, undo, undo]])
    expect(afterSteps(...opened, ...steps).validation.holdOut.opened.at).toBe(LATER);
  expect(reportAfter(...opened, undo, model('y ~ z'))).toContain('M2 was made or changed after opening');
  for (const steps of [[REMOVE], [undo, undo, undo]])
    expect(reportAfter(...opened, ...steps, seal(LATER))).toMatch(
      /1 earlier hold-out was removed: sealed on 2026-03-14.* and opened on/,
    );
});

test('a look at the rows by undoing or removing the seal is on record', () => {
  for (const look of [
    [undo, redo],
    [REMOVE, undo],
  ]) {
    expect(sealedRows(afterSteps(seal(), ...look))).toHaveLength(5);
    expect(reportAfter(seal(), ...look)).toContain('undone or removed for a time');
  }
});

test('responses stay hidden when their model goes, and a later one is hidden and on record', () => {
  const steps = [seal(), ['defineColumn', { name: 'lz', formula: 'log(z + 1)' }], model('lz ~ x'), undo];
  expect([...sealedColumns(afterSteps(...steps))].sort()).toEqual(['lz', 'y', 'z']);
  expect(reportAfter(...steps)).toMatch(/lz and z became .*response.* only after sealing/);
  expect(sealedColumns(afterSteps(seal(), ['renameColumn', { column: 'y', to: 'sales' }]))).toEqual([
    'sales',
  ]);
});

test('rows cannot be chosen by a response, or by a column computed from one', () => {
  const rule = (column) => ({ method: 'stratified', share: 0.2, seed: 1, column });
  expect(() => afterSteps(seal(NOON, rule('y')))).toThrow(/would tell something of the responses/);
  expect(() =>
    afterSteps(['defineColumn', { name: 'high', formula: 'y > 20' }], seal(NOON, rule('high'))),
  ).toThrow(/by high/);
});

test('the same rows stay held out through insertions and deletions', () => {
  const project = afterSteps(
    seal(),
    ['deleteRows', { rows: [0, 1, 19] }],
    ['insertRows', { at: 14, count: 1 }],
  );
  expect(Array.from(heldOutRows(project))).toEqual([13, 15, 16, 17]);
});

test('no change made while sealed loses a sealed cell', () => {
  const steps = [
    model('y ~ x'),
    ['defineColumn', { name: 'half', formula: 'y / 2' }],
    ['tryOtherForms', { id: 1 }],
  ];
  const { table } = afterSteps(seal(), ...steps, ['deleteRows', { rows: [0] }], OPEN);
  expect(table.columns.slice(2).map(({ values }) => values[18])).toEqual([42, 21]);
});

test('an imported logarithm of the response is hidden with it, and a close predictor is not', () => {
  const lines = LINES.map((line) => `${line},${Math.log10(line.split(',')[2]).toFixed(3)}`);
  expect(sealedColumns(after(projectOf(fileOf(lines, 'x,z,y,logged')), seal()))).toEqual(['y', 'logged']);
});

test('residuals and fitted values saved before sealing are hidden with the response, also once renamed', () => {
  const project = after(
    projectOf(fileOf(LINES), ['y ~ z']),
    ['saveFitColumns', { id: 1, values: ['fitted', 'residual'] }],
    ['renameColumn', { column: 'Residual y', to: 'e' }],
    seal(),
  );
  expect(sealedColumns(project).toSorted()).toEqual(['Fitted y', 'e', 'y']);
});
