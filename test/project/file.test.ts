import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import fc from 'fast-check';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { attempt, InputError } from '../../core/notice/notice';
import { applyCommand } from '../../core/project/commands';
import { packProject, unpackProject } from '../../core/project/file/pack';
import { bytesOfPart } from '../../core/project/file/parts';
import { createProject } from '../../core/project/project';
import { createTable, factorColumn, numberColumn } from '../../core/table/table';
import { readAutosave, writeAutosave } from '../../electron/engine/autosave-folder';
import { readProjectFile, writeProjectFile } from '../../electron/engine/project-file';
import { sampleProject } from './sample-project';

const folder = mkdtempSync(join(tmpdir(), 'fitbench-'));
const path = join(folder, 'a.fitbench');
const fixture = join(import.meta.dirname, 'version-1.fitbench');
afterAll(() => rmSync(folder, { recursive: true }));

function pack(project, ids = new Map()) {
  const { document, parts } = packProject(
    project,
    (part) => ids.get(part) ?? ids.set(part, `p${ids.size}`).get(part),
  );
  return { document, parts: new Map([...parts].map(([name, part]) => [name, bytesOfPart(part)])) };
}

async function writeZip({ document, parts }) {
  const zip = new ZipWriter(new Uint8ArrayWriter());
  await zip.add('project.json', new TextReader(document));
  for (const [name, bytes] of parts) await zip.add(`parts/${name}`, new Uint8ArrayReader(bytes));
  writeFileSync(path, await zip.close());
}

const withColumns = (...columns) => createProject('p', createTable(columns));

test('every setting comes back as it was saved, in shared memory', async () => {
  await writeProjectFile(path, sampleProject());
  const project = await readProjectFile(path);
  expect(project).toEqual(sampleProject());
  expect(project.table.columns[0].values.buffer).toBeInstanceOf(SharedArrayBuffer);
});

test('the sample leaves no setting at its default', () => {
  const [sample, blank] = [sampleProject(), withColumns()];
  const settings = (project) =>
    Object.entries(project).flatMap(([key, value]) =>
      value?.constructor === Object
        ? Object.entries(value).map(([inner, part]) => [`${key}.${inner}`, part])
        : [[key, value]],
    );
  const own = new Map(settings(sample));
  for (const [key, value] of settings(blank)) expect(own.get(key), key).not.toEqual(value);
});

test('long columns and many levels come back', async () => {
  const ids = Array.from({ length: 60_000 }, (_, i) => `id ${i}`);
  const sines = ids.map((_, i) => Math.sin(i));
  const project = withColumns(factorColumn('id', ids), numberColumn('x', sines));
  await writeProjectFile(path, project);
  expect(await readProjectFile(path)).toEqual(project);
});

test('any numbers and any text survive packing', () => {
  const number = fc.double({ noDefaultInfinity: true });
  const text = fc.option(fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(fc.array(fc.tuple(number, text)), (rows) => {
      const project = withColumns(
        numberColumn(
          'x',
          rows.map(([x]) => x),
        ),
        factorColumn(
          'g',
          rows.map(([, g]) => g),
        ),
      );
      expect(unpackProject(pack(project))).toEqual(project);
    }),
    { seed: 1 },
  );
});

test('whatever the edits, the project can be saved and comes back the same', () => {
  const place = fc.nat(7);
  const text = fc.constantFrom('', '1', '-2.5', '1e999', 'NA', 'é', 'a\tb\n1\t2', '2024-02-29', 'x', 'g');
  const column = fc.constantFrom('x', 'g', 'day', 'blank');
  const range = fc.tuple(place, place).map(([top, left]) => ({ top, bottom: top, left, right: left }));
  const edits = {
    typeCell: { text, range },
    pasteCells: { text, range },
    clearCells: { range },
    insertRows: { at: fc.nat(3), count: fc.constant(2) },
    insertColumn: { at: fc.nat(3) },
    defineColumn: { name: text, formula: fc.constantFrom('1 / (x - 1)', 'exp(x * 900)', 'log(blank)', 'g') },
    renameColumn: { column, to: text },
    changeKind: { column, kind: fc.constantFrom('numeric', 'date', 'categorical') },
    renameLevels: { column, renames: fc.array(fc.record({ from: text, to: text }), { maxLength: 2 }) },
    declareMissing: { column, codes: fc.array(text, { maxLength: 2 }) },
    setFilter: { column, bounds: fc.tuple(fc.record({ comparison: fc.constant('<'), value: text })) },
  };
  const edit = fc.oneof(
    ...Object.entries(edits).map(([name, args]) => fc.tuple(fc.constant(name), fc.record(args))),
  );
  fc.assert(
    fc.property(fc.array(edit), (steps) => {
      let project = sampleProject();
      for (const [name, args] of steps) {
        const next = attempt(() => applyCommand(project, name, args));
        if (!(next instanceof InputError)) project = next;
      }
      expect(unpackProject(pack(project))).toEqual(project);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a changed byte is refused or changes nothing, and the file is left alone', async () => {
  const good = readFileSync(fixture);
  const whole = await readProjectFile(fixture);
  let refusals = 0;
  for (let position = 0; position < good.length; position += 11) {
    const bytes = good.with(position, good[position] ^ 0x55);
    writeFileSync(path, bytes);
    const result = await readProjectFile(path).catch((error) => error);
    if (result instanceof InputError) refusals++;
    else expect(result).toEqual(whole);
    expect(readFileSync(path).equals(bytes)).toBe(true);
  }
  expect(refusals).toBeGreaterThan(good.length / 11 / 3);
});

test.each([[''], ['x,y\n1,2\n'], [readFileSync(fixture).subarray(0, 900)]])(
  'what is no whole zip is refused (%#)',
  async (content) => {
    writeFileSync(path, content);
    await expect(readProjectFile(path)).rejects.toThrow('a.fitbench is damaged or is not a Fitbench project');
  },
);

test('a file from a newer version is refused as such', async () => {
  await writeZip({ document: '{"format":"fitbench","version":3,"project":"anything"}', parts: new Map() });
  await expect(readProjectFile(path)).rejects.toThrow(/newer Fitbench.*Update/);
});

/** Writes the sample, after `edit` has changed its document. */
async function writeEdited(edit) {
  const { document, parts } = pack(sampleProject());
  const stored = JSON.parse(document);
  edit(stored.project, stored, parts);
  await writeZip({ document: JSON.stringify(stored), parts });
}

test('an unknown key in any object of the document is refused as newer', () => {
  const { document, parts } = pack(sampleProject());
  const stored = JSON.parse(document);
  // A fix's arguments are kept as they are, whatever they hold.
  const objectsIn = (value) =>
    typeof value !== 'object' || value === null || '$part' in value
      ? []
      : [
          ...(Array.isArray(value) ? [] : [value]),
          ...Object.entries(value).flatMap(([key, inner]) => (key === 'args' ? [] : objectsIn(inner))),
        ];
  expect(objectsIn(stored).length).toBeGreaterThan(50);
  for (const object of objectsIn(stored)) {
    object.later = true;
    expect(() => unpackProject({ document: JSON.stringify(stored), parts }), JSON.stringify(object)).toThrow(
      /newer Fitbench \(this one does not know .*later\)/,
    );
    delete object.later;
  }
});

test.each([
  ['"hc5" for models.1.standardErrors', (project) => (project.models[1].standardErrors = 'hc5')],
  ['4 for inference.anovaType', (project) => (project.inference.anovaType = 4)],
  ['15 for report.digits', (project) => (project.report.digits = 15)],
  ['"press" for search.choice', (project) => (project.search.choice = 'press')],
  ['"lasso"', (project) => project.models[1].search.stages.push({ kind: 'lasso', penalty: 1 })],
  ['"pivot"', (project) => project.data.steps.push({ step: 'pivot', by: ['g'] })],
  ['"ordinal"', (project) => (project.table.columns[4].kind = 'ordinal')],
  ['models.0.terms', (project) => (project.models[0] = { id: 1, terms: [] })],
  ['section roc', (project) => project.report.sections.push({ id: 'roc', included: true })],
  [
    'part 1.f32',
    (project, _, parts) => {
      project.table.columns[0].values = { $part: '1.f32' };
      parts.set('1.f32', new Uint8Array(24));
    },
  ],
])('what a later version may add is refused as newer: %s', async (novelty, edit) => {
  await writeEdited(edit);
  const { message } = await readProjectFile(path).catch((error) => error);
  expect(message).toContain('newer Fitbench');
  expect(message).toContain(novelty);
});

test.each([
  ['confidence', (project) => (project.confidence = 2)],
  ['report.paper', (project) => (project.report.paper = null)],
  ['validation.folds', (project) => (project.validation.folds = -1)],
  ['models.0.spec', (project) => delete project.models[0].spec],
  ['data.steps.0', (project) => (project.data.steps[0].to = 5)],
  ['columns.0.kind', (project) => delete project.table.columns[0].kind],
  ['is missing', (_, __, parts) => parts.clear()],
])('what no version would write is called damage: %s', async (cause, edit) => {
  await writeEdited(edit);
  await expect(readProjectFile(path)).rejects.toThrow(new RegExp(`is damaged.*${cause}`));
});

test('a field that is only in memory is not saved, so the file opens', async () => {
  const column = numberColumn('x', [1, 2]);
  await writeProjectFile(path, { ...withColumns({ ...column, stray: 1 }), stray: 1 });
  expect(await readProjectFile(path)).toEqual(withColumns(column));
});

const x = numberColumn('x', [1, 2]);
const g = factorColumn('g', ['a', 'b']);
test.each([
  ['wrong number of rows', withColumns(x, numberColumn('y', [1]))],
  ['same name', withColumns(x, x)],
  ['infinite value', withColumns(numberColumn('x', [1, Infinity]))],
  ['none of its levels', withColumns({ ...g, codes: Int32Array.of(0, 2) })],
  ['two levels', withColumns({ ...g, levels: ['a', 'a'] })],
  ['same id', createProject('p', { ...createTable([x]), rowIds: Uint32Array.of(1, 1) })],
  ['two models', { ...withColumns(x), models: [1, 1].map((id) => ({ id, spec: { formula: 'x ~ 1' } })) }],
])('an unsound project is neither opened nor saved: %s', async (cause, project) => {
  await writeZip(pack(project));
  await expect(readProjectFile(path)).rejects.toThrow(cause);
  const before = readFileSync(path);
  await expect(writeProjectFile(path, project)).rejects.toThrow(cause);
  expect(readFileSync(path)).toEqual(before);
});

test('autosave writes only the columns that changed, and drops those that are gone', async () => {
  const autosave = join(folder, 'autosave');
  const ids = new Map();
  const details = { name: 'p', savedAt: 0 };
  const inodeOfX = () => statSync(join(autosave, `${ids.get(x.values)}.f64`)).ino;
  await writeAutosave(autosave, pack(withColumns(x, g), ids), details);
  const inode = inodeOfX();
  const edited = withColumns(x, factorColumn('g', ['b', 'b']));
  await writeAutosave(autosave, pack(edited, ids), details);
  expect(inodeOfX()).toBe(inode);
  expect(readdirSync(autosave).sort()).toEqual(['autosave.json', ...pack(edited, ids).parts.keys()].sort());
  expect(unpackProject(await readAutosave(autosave))).toEqual(edited);
});
