import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { root } from '../../build/shell.mjs';
import { expectDigits } from '../support/digits';
import reference from '../reference/validation.json';

const folder = mkdtempSync(join(tmpdir(), 'fitbench-validation-'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'data.csv'), reference.csv);

const [{ spec, last, folds }] = reference.cases;
const run = (...args) =>
  spawnSync(process.execPath, [join(root, 'out/cli.js'), 'run', ...args, '--json'], {
    cwd: folder,
    encoding: 'utf8',
  });
const onData = (...args) => run('data.csv', '--model', spec.formula, ...args);
const answer = ({ stdout }) => JSON.parse(stdout);

test('four groups in four folds are the given folds', () => {
  const { tables } = answer(
    onData('--groups', 'fold', '--folds', '4', '--repeats', '3', '--tables', 'crossvalidation,leaderboard'),
  );
  expectDigits([tables.crossvalidation[0].mse, tables.leaderboard[0].r2_kfold], [folds.mse, folds.r2]);
});

test('a hold-out opens only for its own table, and a saved seal stays shut', () => {
  const { tables, notices } = answer(onData('--hold-out', 'last:20%', '--tables', 'holdout'));
  expectDigits(tables.holdout[0].r2_prediction, last.r2_prediction);
  expect(JSON.stringify(notices)).toContain('No model was made before sealing');
  onData('--hold-out', 'g=a', '--out', 'sealed.fitbench');
  const saved = answer(run('sealed.fitbench', '--tables', 'holdout'));
  expect(saved.tables.holdout).toEqual([]);
  expect(saved.notices[0].message).toMatch(/those where g is a.*were sealed.*Until they are opened/);
});

test.each([
  [['--hold-out', '2'], /takes a share/],
  [['--groups', 'g', '--strata', 'g'], /only one of/],
  [['--strata', 'gg'], /no column named gg/],
  [['--tables', 'new_data'], /needs a second file/],
])('%s is refused', (args, message) => {
  const { status, stderr } = onData(...args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
