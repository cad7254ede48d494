import { spawnSync } from 'node:child_process';
import { linkSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { root } from '../../build/shell.mjs';
import { readProjectFile, writeProjectFile } from '../../electron/engine/project-file';

const DATA = 'x,z,y\n1,3,2\n2,1,5\n3,4,6\n4,1,14\n5,5,11\n';
const folder = mkdtempSync(join(tmpdir(), 'fitbench-out-'));
const at = (name) => join(folder, name);
const run = (words) =>
  spawnSync(process.execPath, [join(root, 'out/cli.js'), 'run', ...words.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
  });
const DATA_FILES = ['d.csv', 'new.csv', 'r-fitbench-data.csv'];

beforeAll(() => {
  for (const name of DATA_FILES) writeFileSync(at(name), DATA);
  expect(run('d.csv --model y~. --out p.fitbench').status).toBe(0);
  symlinkSync('.', at('here'));
  symlinkSync('d.csv', at('link.fitbench'));
  symlinkSync('p.fitbench', at('link.csv'));
  linkSync(at('d.csv'), at('hard.csv'));
});
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  'd.csv --out here/d.csv',
  'here/d.csv --out d.csv',
  'd.csv --out hard.csv',
  'd.csv --out link.fitbench',
  'd.csv --new-data new.csv --out here/new.csv',
  'p.fitbench --out here/d.csv',
  'p.fitbench --out link.csv',
  'r-fitbench-data.csv --out r.R',
])('%s is refused, and changes nothing', (words) => {
  const project = readFileSync(at('p.fitbench'));
  expect(run(`${words} --model y~x`)).toMatchObject({ status: 2, stderr: expect.stringMatching(/overwrit/) });
  for (const name of DATA_FILES) expect(readFileSync(at(name), 'utf8')).toBe(DATA);
  expect(readFileSync(at('p.fitbench'))).toEqual(project);
});

test('a project may be written back to its own file, and its dot opens as terms', async () => {
  expect(run('p.fitbench --confidence 0.9 --out here/p.fitbench').status).toBe(0);
  const { confidence, models } = await readProjectFile(at('p.fitbench'));
  expect([confidence, models[0].spec.formula]).toEqual([0.9, 'y ~ x + z']);
});

test('a command replaces the project that it made, until that is saved in the window', async () => {
  const command = 'd.csv --model y~x --out again.fitbench';
  expect([run(command).status, run(command).status]).toEqual([0, 0]);
  await writeProjectFile(at('again.fitbench'), await readProjectFile(at('again.fitbench')));
  const saved = readFileSync(at('again.fitbench'));
  expect(run(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(/work of its own/) });
  expect(readFileSync(at('again.fitbench'))).toEqual(saved);
});
