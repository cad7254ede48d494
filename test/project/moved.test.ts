import { cpSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { readProjectFile, writeProjectFile } from '../../electron/engine/project-file';
import { openDataFile } from '../../electron/engine/read-data';
import { isWithProject } from '../../electron/engine/source-path';

let folder;
const at = (name) => join(folder, name);
const sourceOf = async (name) => (await readProjectFile(at(name))).data.source.path;

beforeEach(async () => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'fitbench-')));
  mkdirSync(at('old/data'), { recursive: true });
  writeFileSync(at('old/data/d.csv'), 'x,y\n1,2\n2,5\n');
  await writeProjectFile(at('old/p.fitbench'), await openDataFile(at('old/data/d.csv')));
});
afterEach(() => rmSync(folder, { recursive: true }));

test.each([
  ['moved', renameSync],
  ['copied', (from, to) => cpSync(from, to, { recursive: true })],
])('a project that is %s with its data reads the data that went with it', async (_, move) => {
  move(at('old'), at('new'));
  expect(await sourceOf('new/p.fitbench')).toBe(at('new/data/d.csv'));
});

test('a project that is moved alone keeps to its own data, not a namesake', async () => {
  renameSync(at('old/p.fitbench'), at('p.fitbench'));
  writeFileSync(at('d.csv'), 'other\n1\n');
  expect(await sourceOf('p.fitbench')).toBe(at('old/data/d.csv'));
});

test('a project of format 1 finds its data beside it', async () => {
  cpSync(join(import.meta.dirname, 'version-1.fitbench'), at('p.fitbench'));
  writeFileSync(at('trial.csv'), 'x\n1\n');
  expect(await sourceOf('p.fitbench')).toBe(at('trial.csv'));
});

test('only a file in the project’s own folder is read without asking', () => {
  const paths = [at('old/data/d.csv'), at('older/d.csv'), `${at('old')}/../d.csv`, 'd.csv'];
  expect(paths.map((path) => isWithProject(path, at('old/p.fitbench')))).toEqual([true, false, false, false]);
});
