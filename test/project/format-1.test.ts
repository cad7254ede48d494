import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyCommand } from '../../core/project/commands';
import { unpackProject } from '../../core/project/file/pack';
import { cellText } from '../../core/table/cell-text';
import { readAutosave } from '../../electron/engine/autosave-folder';
import { readProjectFile } from '../../electron/engine/project-file';
import { sampleProject } from './sample-project';

// Fitbench 0.1.0 wrote these files. They stand for those that users keep, so they are never written again.
const opened = (name) => readProjectFile(join(import.meta.dirname, name));

/** `value` with only the fields that `stored` has too. Parts and tables are kept whole. */
function storedFields(value, stored) {
  if (Array.isArray(value) && Array.isArray(stored))
    return stored.map((item, k) => storedFields(value[k], item));
  if (value?.constructor !== Object || 'rowIds' in value) return value;
  const keys = Object.keys(stored).filter((key) => key in value);
  return Object.fromEntries(keys.map((key) => [key, storedFields(value[key], stored[key])]));
}

test('a project with every setting of format 1 opens whole', async () => {
  const bytes = new Uint8Array(readFileSync(join(import.meta.dirname, 'version-1.fitbench')));
  const entries = await new ZipReader(new Uint8ArrayReader(bytes)).getEntries();
  const document = await entries
    .find(({ filename }) => filename === 'project.json')
    .getData(new TextWriter());
  // The sample has since gained settings that the file could not hold.
  const expected = storedFields(sampleProject(), JSON.parse(document).project);
  expect(await opened('version-1.fitbench')).toMatchObject(expected);
});

test('the decimal mark that was chosen for the source becomes the project’s', async () => {
  expect((await opened('version-1.fitbench')).data.spelling).toEqual({ decimal: 'comma' });
});

const rowOf = ({ columns }, row) => columns.map((column) => cellText(column, row));

test('a session of importing, editing, reloading, searching and sealing opens with its values', async () => {
  const { table, data, excluded, models, validation, prediction, report } = await opened(
    'version-1-session.fitbench',
  );
  expect(table.columns.map(({ name }) => name).join()).toBe('plot,x,z,g,day,y,batch,square,Residual y');
  expect(rowOf(table, 1).slice(0, 8)).toEqual(['P2', '2.5', '7', 'b', '2024-03-02', '77', '', '6.25']);
  expect(rowOf(table, 5).slice(0, 4)).toEqual(['P6', '6.5', '', 'c']);
  expect(rowOf(table, 23).slice(0, 3)).toEqual(['', '40', '']);
  expect([...excluded]).toEqual([table.rowIds[4]]);
  expect(data.filters.map(({ column }) => column)).toEqual(['g', 'x']);
  expect(models).toMatchObject([
    { name: 'Full', spec: { formula: 'y ~ x + z + g', factors: [{ reference: 'a', coding: 'effect' }] } },
    { spec: { formula: 'log(y) ~ x', weights: 'square' }, search: { startFormula: 'y ~ x + z + g' } },
  ]);
  expect(validation).toMatchObject({ strataColumn: 'g', holdOut: { responses: ['y', 'Residual y'] } });
  expect(validation.holdOut.opened).toBeUndefined();
  expect(validation.earlier).toHaveLength(1);
  for (const rows of [validation.newData.table, prediction.rows])
    expect(rowOf(rows, 2)).toEqual(['4.5', '', 'a', '20']);
  expect(report).toMatchObject({ title: 'Plots', notes: 'Spring.' });
  expect(report.sections.filter(({ included }) => included)).toHaveLength(24);
});

test('y ~ . from the command line keeps its terms when one is added, and is still the model that was tested', async () => {
  const project = await opened('version-1-command-line.fitbench');
  expect(project.validation.holdOut.opened.specs).toEqual([project.models[0].spec]);
  const next = applyCommand(project, 'addProduct', { id: 1, columns: ['x', 'z'] });
  expect(next.models[0].spec.formula).toMatch(/^y ~ (x \+ z \+ x:z|x \* z)$/);
});

test('an autosave that 0.1.0 left is read', async () => {
  const { table, models, report } = unpackProject(
    await readAutosave(join(import.meta.dirname, 'version-1-autosave')),
  );
  expect(rowOf(table, 9)).toEqual(['10', '3', '30']);
  expect([models[0].spec.formula, report.title]).toEqual(['y ~ x', 'Left by a crash']);
});
