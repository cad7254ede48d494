import { expect, test } from 'vitest';
import { tableBlocks } from '../../core/report/tables';
import { configured } from '../../electron/cli/configure';
import { readArguments } from '../../electron/cli/options';
import { questionTables } from '../../electron/cli/questions';
import reference from '../reference/questions.json';
import { rowsOf, textOf } from '../support/blocks';
import { projectOf } from '../support/projects';

const [{ formula, tables }] = reference.cases;

function run(...args) {
  const { options } = readArguments(['--model', formula, ...args]);
  return tableBlocks(configured(projectOf(reference.data), options), questionTables(options), options);
}

test.each([
  ['slopes', ['--slope', 'x', '--at', 'z=40,65.5']],
  ['dunnett', ['--means', 'a', '--control', 'low']],
  ['means', ['--means', 'a', '--within', 'b']],
  [
    'contrasts',
    ['--means', 'a', '--within', 'b', '--contrast', 'ctl - (low + mid)/2', '--contrast', 'mid - top'],
  ],
])('the options bring R’s %s', (id, args) => {
  const estimates = rowsOf(run(...args), id).map(({ estimate }) => estimate);
  expect(estimates).toEqual(tables[id].map(({ estimate }) => expect.closeTo(estimate, 6)));
});

test('a test goes to each model that has its coefficients, and the others say so', () => {
  const blocks = run('--model', 'y ~ x', '--test', 'z = 0');
  expect(rowsOf(blocks, 'hypothesis').map(({ model }) => model)).toEqual([1]);
  expect(textOf(blocks)).toMatch(/M2 has no equations/);
});

test.each([
  [['--test', 'hours = 0'], /no coefficient named hours/],
  [['--test', ';'], /no equation/],
  [['--at', 'z=4o'], /“4o” is not a number/],
  [['--at', 'a=low'], /a is a factor/],
  [['--control', 'low'], /need --means/],
  [['--means', 'a', '--control', 'none'], /a has no level none/],
  [['--means', 'a', '--contrast', 'ctl - lwo'], /no level named lwo/],
])('%j is refused with its cause', (args, cause) => {
  expect(() => run(...args)).toThrow(cause);
});
