import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { root } from '../../build/shell.mjs';
import { fitModel } from '../../core/estimators/fit-model';
import { coefficients } from '../../core/infer/estimates';
import { jackknife } from '../../core/model/scores';
import { seededRandom } from '../../core/numeric/random';
import { dataFromText } from '../support/data';
import { expectDigits } from '../support/digits';
import fits from '../reference/fits.json';

const folder = mkdtempSync(join(tmpdir(), 'fitbench-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'data.csv'), fits.csv);
writeFileSync(join(folder, 'doses.csv'), 'dose,y\n1,3\n2,5\n2,4\n3,9');

const cli = (...args) =>
  spawnSync(process.execPath, [join(root, 'out/cli.js'), ...args], { cwd: folder, encoding: 'utf8' });
const json = (...args) => JSON.parse(cli('run', ...args, '--json').stdout);
const answerFor = (spec) => fits.models.find((model) => JSON.stringify(model.spec) === JSON.stringify(spec));

test('prints R’s figures as JSON, with notices and timings', () => {
  const { tables, notices, timings_ms } = json('data.csv', '--model', 'y ~ x + z');
  const want = answerFor({ formula: 'y ~ x + z' });
  expect(Object.keys(tables)).toEqual(['summary', 'coefficients', 'comparison', 'jackknife']);
  expect(tables.coefficients.map(({ term }) => term)).toEqual(want.terms);
  expectDigits([tables.summary[0].aic, tables.jackknife[0].press], [want.aic, want.scores.forecast.press]);
  expect(notices[0].message).toBe('2 rows left out: z is missing in rows 3 and 40.');
  expect(Object.keys(timings_ms)).toEqual(['read', 'compute']);
});

test('how a file was read goes to standard error, and open doubts stay with the results too', () => {
  writeFileSync(join(folder, 'titled.csv'), 'Trial 7\n\ndose,y\n1,3\n2,5\n2,oops\n3,9\n4,8');
  const { stdout, stderr } = cli('run', 'titled.csv');
  expect(stderr).toMatch(/title row[^]*“oops”/);
  expect([/title row/.test(stdout), /“oops”/.test(stdout)]).toEqual([false, true]);
});

test('a notice names its model, and an empty table says why', () => {
  const empty = ['vif', 'standardized', 'condition_indices', 'nested_choices'];
  const { notices } = json('data.csv', '--model', 'y ~ x + z', '--model', 'y ~ 1', '--tables', empty.join());
  const about = (id) => notices.filter(({ model }) => model === id);
  expect(about(1).map(({ code }) => code)).toEqual(['rows-left-out']);
  expect(about(2).map(({ message }) => /^The table (\w+) is empty: /.exec(message)?.[1])).toEqual(empty);
});

test('model settings reach the fit, and survive in a saved project', () => {
  const want = answerFor({ formula: 'y ~ a * x', factors: [{ column: 'a', reference: 'cedar' }] });
  const settings = ['--model', 'y ~ a * x', '--reference', 'a=cedar', '--se', 'HC3'];
  expect(cli('run', 'data.csv', ...settings, '--out', 'saved.fitbench').stdout).toMatch(
    /Wrote saved\.fitbench/,
  );
  const rows = json('saved.fitbench', '--tables', 'coefficients').tables.coefficients;
  expectDigits(
    rows.map(({ std_error }) => std_error),
    want.robust.HC3,
  );
});

test.each([
  [['run', 'absent.csv'], /no file at/],
  [['run', 'data.csv', '--model', 'y ~ x + zz'], /Did you mean z\?\n {2}y ~ x \+ zz\n {10}\^\^\n/],
  [['run', 'data.csv', '--modle', 'y ~ x'], /Did you mean --model\?/],
  [['run', 'data.csv', '--model'], /--model needs a value/],
  [['run', 'data.csv', '--model', 'y', '~', 'x'], /Put quotes around/],
  [['run', 'data.csv', '--tables', 'summary'], /needs a model/],
  [['run', 'data.csv', '--model', 'y ~ x', '--tables', 'sumary'], /Did you mean summary\?/],
  [['run', 'data.csv', '--model', 'y ~ a', '--reference', 'a=oak'], /a has no level oak/],
  [['run', 'data.csv', '--model', 'y ~ '], /has no terms/],
  [['run', 'doses.csv', '--model', 'y ~ dose', '--reference', 'dose=2'], /write factor\(dose\)/],
  [['run', 'data.csv', '--model', 'y ~ a', '--folds', '1'], /at least 2/],
  [['run', 'data.csv', '--model', 'y ~ a', '--out', './data.csv'], /would overwrite/],
])('%j exits 2 with one clear message', (args, message) => {
  const { status, stderr, stdout } = cli(...args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readFileSync(join(folder, 'data.csv'), 'utf8')).toBe(fits.csv);
});

test('many threads give the very digits that one gives', () => {
  const random = seededRandom(9);
  const lines = Array.from(
    { length: 150_000 },
    (_, i) => `${random.normal()},${random.normal()},k${i % 9},${1 + random.uniform()}`,
  );
  const text = ['x,z,g,y', ...lines].join('\n');
  writeFileSync(join(folder, 'many.csv'), text);
  const formula = 'log(y) ~ x * g + z';
  const { tables } = json('many.csv', '--model', formula);
  const fit = fitModel({ formula }, dataFromText(text));
  expect(tables.coefficients.map(({ estimate }) => estimate)).toEqual(
    coefficients(fit).map(({ estimate }) => estimate),
  );
  expect(tables.jackknife[0].press).toBe(jackknife(fit, 'forecast').press);
});
