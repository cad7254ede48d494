import { expect, test } from 'vitest';
import { record, redo, startHistory, undo } from '../../core/project/history';
import { createProject } from '../../core/project/project';
import { createTable, numberColumn } from '../../core/table/table';

const column = (name) => numberColumn(name, new Float64Array(10_000));
const first = createProject('first', createTable([column('x'), column('y')]));
const named = (name) => ({ ...first, name });

test('undo and redo walk the steps, and a new step ends the redo list', () => {
  const history = record(record(startHistory(first), 'A', named('a')), 'B', named('b'));
  const undone = undo(undo(history));
  expect(undone.present).toEqual({ project: first, edition: 0 });
  expect(undo(undone)).toBe(undone);
  expect(undone.future.map(({ label }) => label)).toEqual(['A', 'B']);
  expect(redo(redo(undone)).present).toEqual(history.present);
  const branched = record(redo(undone), 'C', named('c'));
  expect(branched.future).toEqual([]);
  expect(branched.present.edition).not.toBe(history.present.edition);
});

test('a change of view, or no change, is no step', () => {
  const history = startHistory(first);
  expect(record(history, 'Nothing', first)).toBe(history);
  expect(record(history, null, named('view'))).toMatchObject({
    past: [],
    present: { project: { name: 'view' }, edition: 0 },
  });
});

test('only columns that history alone holds count against its budget', () => {
  let history = startHistory(first);
  for (let i = 0; i < 50; i++) history = record(history, 'Rename', named(`${i}`), 250_000);
  expect(history.past).toHaveLength(50);
  for (let i = 0; i < 10; i++) {
    const table = { ...first.table, columns: [first.table.columns[0], column('y')] };
    history = record(history, 'Edit', { ...first, table }, 250_000);
  }
  // Each step holds one column of 80,000 bytes.
  expect(history.past).toHaveLength(3);
  expect(record(history, 'Large', first, 0).past).toHaveLength(1);
});

test('undoing the first model leaves nothing unsaved, though the project remembers that there was one', () => {
  const built = { ...first, models: [{ id: 1, spec: { formula: 'y ~ x' } }], activeModel: 1 };
  const { present } = undo(record(startHistory(first), 'Add model', built));
  expect([present.edition, present.project.validation.hadModels]).toEqual([0, true]);
});
