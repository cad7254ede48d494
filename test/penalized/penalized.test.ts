import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../core/numeric/random';
import { fitOf } from '../../core/project/results';
import { resultsFor } from '../../core/report/results';
import { tableBlocks } from '../../core/report/tables';
import { exportReport } from '../../electron/export/export-report';
import reference from '../reference/penalized.json';
import { tableRows, textOf } from '../support/blocks';
import { expectDigits } from '../support/digits';
import { after, projectOf } from '../support/projects';

const TERMS = 'a + b + c + g + rare';
const NOISE = Array.from({ length: 60 }, (_, j) => `u${j + 1}`).join(' + ');
const SPECS = {
  logged: { formula: `lasso(log(y) ~ ${TERMS})` },
  weighted: { formula: `elastic(y ~ ${TERMS}, alpha = 0.3)`, weights: 'w' },
  ridge: { formula: `ridge(y ~ ${TERMS})` },
  yes: { formula: 'ridge(yes ~ a + b + c + g, family = logistic)' },
  share: { formula: `lasso(I(won/w) ~ ${TERMS}, family = logistic)`, weights: 'w' },
  wide: { formula: `lasso(y ~ ${NOISE})` },
  wide_net: { formula: `elastic(y ~ ${NOISE})` },
};

const validated = (project, changes) => ({ ...project, validation: { ...project.validation, ...changes } });
const folded = (...specs) => validated(projectOf(reference.csv, specs), { foldColumn: 'fold' });
const column = (project, table, key) => tableRows(project, table).map((row) => row[key]);
const formulaOf = (project) => project.models[0].spec.formula;
const blocksOf = (project, id) => {
  const [model] = project.models;
  return resultsFor(project, model)
    .find((result) => result.id === id)
    .blocks(project, { medium: 'window', model });
};
const forwards = (project) =>
  after(validated(project, { foldColumn: undefined, folds: 4 }), ['setTime', { time: 'day' }]);

function expectFit(project, { lambda, estimate }) {
  expectDigits(column(project, 'penalty', 'lambda'), [lambda], 7);
  expectDigits(column(project, 'coefficients', 'estimate'), estimate, 5, 1e-8);
}

describe.each(Object.entries(SPECS))('%s', (name, spec) => {
  const project = folded(spec);
  const wanted = reference.cases[name];

  test('is tuned as glmnet tunes it, under both rules', () => {
    expectFit(project, wanted);
    expectDigits(column(project, 'tuning', 'loss'), wanted.loss, 4);
    expectDigits(column(project, 'tuning', 'std_error'), wanted.std_error, 3);
    expectFit(after(project, ['setKindSetting', { id: 1, name: 'rule', value: 'one_se' }]), wanted.simpler);
  });

  test('draws glmnet’s paths', () => {
    const { marks } = blocksOf(project, 'penalty').find(({ id }) => id === 'coefficient-paths');
    const sorted = (values) => values.filter((value) => Math.abs(value) > 1e-9).sort((a, b) => a - b);
    expectDigits(
      sorted(marks.filter(({ type }) => type === 'line').map(({ y }) => y[49])),
      sorted(wanted.per_sd),
      5,
    );
  });
});

test('every fold tunes again, and smears its own residuals', () => {
  expectDigits(column(folded(SPECS.logged), 'crossvalidation', 'mse'), [reference.mse], 6);
});

test('forward folds tune it, and a change of folds refits only what is tuned', () => {
  const project = folded(`lasso(y ~ ${TERMS})`, 'y ~ a');
  expectFit(forwards(folded(`lasso(y ~ ${TERMS})`)), reference.cases.forward);
  const grouped = validated(project, { foldColumn: undefined, groupColumn: 'fold' });
  const [tuned, plain] = project.models;
  expect(fitOf(grouped, tuned)).not.toBe(fitOf(project, tuned));
  expect(fitOf(grouped, plain)).toBe(fitOf(project, plain));
  // Four groups make the same four folds.
  expect(fitOf(grouped, tuned).lambda).toBeCloseTo(fitOf(project, tuned).lambda, 10);
});

test('the R script tunes on the same folds', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fitbench-penalized-'));
  const rare = { ...SPECS.logged, formula: `lasso(log(y) ~ ${TERMS}, rule = one_se)` };
  for (const project of [folded(rare, SPECS.share), forwards(folded(SPECS.weighted))]) {
    const path = join(folder, 'script.R');
    await exportReport(project, path);
    appendFileSync(path, '\ncat("\\n@", sprintf("%.17g", c(fit_1$lambda, crossvalidation_1$mse)))\n');
    const printed = execFileSync('Rscript', [path], { encoding: 'utf8', stdio: 'pipe' }).split('\n@ ')[1];
    const ours = [column(project, 'penalty', 'lambda')[0], column(project, 'crossvalidation', 'mse')[0]];
    expectDigits(ours, printed.split(' ').map(Number), 6);
  }
  rmSync(folder, { recursive: true });
}, 60_000);

const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const centred = (values) => values.map((value) => value - mean(values));
const spread = (values) => Math.sqrt(mean(centred(values).map((value) => value * value)));

function uniformColumns(seed, n) {
  const random = seededRandom(seed);
  const draw = () => Array.from({ length: n }, () => random.uniform());
  return { random, draw, columns: Array.from({ length: 30 }, draw) };
}

test.each([1, 2, 3, 4, 5, 6])('meets the conditions for a minimum on awkward columns (seed %i)', (seed) => {
  const { random, draw, columns } = uniformColumns(seed, 6 + 4 * seed);
  columns.push(
    columns[0].map((x) => 1e6 + 3 * x),
    columns[1].map((x, i) => x + columns[2][i]),
    columns[3].map((x) => x + 1e-5 * random.uniform()),
  );
  const y = draw().map((noise, i) => noise + 3 * columns[0][i] + columns[1][i] + columns[2][i]);
  const data = { y, flat: y.map(() => 0.1), ...Object.fromEntries(columns.map((x, j) => [`x${j}`, x])) };
  for (const [alpha, lambda] of [
    [1, 1e-4],
    [1, 0.05],
    [0.5, 0.01],
    [0, 0.3],
  ]) {
    const project = projectOf(data, [`elastic(y ~ ., alpha = ${alpha}, lambda = ${lambda})`]);
    const [intercept, flat, ...slopes] = column(project, 'coefficients', 'estimate');
    const residuals = y.map((value, i) =>
      slopes.reduce((rest, b, j) => rest - b * columns[j][i], value - intercept),
    );
    expect(flat).toBe(0);
    expect(mean(residuals)).toBeCloseTo(0, 6);
    slopes.forEach((b, j) => {
      const unit = spread(columns[j]);
      const pull = mean(centred(columns[j]).map((x, i) => x * residuals[i])) / unit;
      if (b)
        expect(pull).toBeCloseTo(lambda * (alpha * Math.sign(b) + ((1 - alpha) * b * unit) / spread(y)), 7);
      else expect(Math.abs(pull)).toBeLessThan(lambda * alpha + 1e-7);
    });
  }
});

test.each([1, 2, 3, 4, 5, 6])('a logistic fit meets the conditions for a minimum (seed %i)', (seed) => {
  const { draw, columns } = uniformColumns(seed, 6 + 14 * seed);
  columns.push(
    columns[1].map((x, i) => x + columns[2][i]),
    columns[3].map((x) => x ** -2),
    columns[4].map((_, i) => Number(i < 2)),
  );
  const y = draw().map((noise, i) => Number(i < 2 || (noise * (seed % 3)) / 4 + columns[0][i] < 0.45));
  const data = { y, ...Object.fromEntries(columns.map((x, j) => [`x${j}`, x])) };
  for (const [alpha, lambda] of [
    [1, 1e-4],
    [1, 0.05],
    [0.5, 0.01],
    [0, 0.003],
  ]) {
    const formula = `elastic(y ~ ., alpha = ${alpha}, lambda = ${lambda}, family = logistic)`;
    const [intercept, ...slopes] = column(projectOf(data, [formula]), 'coefficients', 'estimate');
    const residuals = y.map(
      (value, i) => value - 1 / (1 + Math.exp(-slopes.reduce((z, b, j) => z + b * columns[j][i], intercept))),
    );
    expect(mean(residuals)).toBeCloseTo(0, 9);
    slopes.forEach((b, j) => {
      const unit = spread(columns[j]);
      const pull = mean(centred(columns[j]).map((x, i) => x * residuals[i])) / unit;
      if (b) expect(pull).toBeCloseTo(lambda * (alpha * Math.sign(b) + (1 - alpha) * b * unit), 9);
      else expect(Math.abs(pull)).toBeLessThan(lambda * alpha + 1e-9);
    });
  }
});

test('a yes or no takes the logistic family by itself, and gives it up again', () => {
  const lasso = after(folded('logistic(yes ~ a + c)'), ['setKind', { id: 1, kind: 'lasso' }]);
  expect(formulaOf(lasso)).toBe('lasso(yes ~ a + c, family = logistic)');
  const numeric = after(lasso, ['setResponse', { id: 1, column: 'y' }]);
  expect(formulaOf(numeric)).toBe('lasso(y ~ a + c)');
  expect(formulaOf(after(numeric, ['setResponse', { id: 1, column: 'yes' }]))).toBe(formulaOf(lasso));
  const given = after(lasso, ['setKindSetting', { id: 1, name: 'lambda', value: 0.1 }]);
  expect(formulaOf(after(given, ['setKind', { id: 1, kind: 'ridge' }]))).toBe(
    'ridge(yes ~ a + c, family = logistic)',
  );
});

test.each([
  [`y ~ a + b + ${NOISE.split(' + ', 25).join(' + ')}`, 'checks', 'check-collinearity'],
  ['logistic(I(a > 10) ~ a + c)', 'model', 'separation'],
  [`y ~ ${NOISE}`, 'model', 'not-estimable'],
])('%#: a penalty is offered, and gives finite estimates', (formula, result, code) => {
  const project = folded(formula);
  const { fixes } = blocksOf(project, result).find((block) => block.code === code);
  for (const label of ['Use ridge', 'Use the lasso']) {
    const { command, args } = fixes.find((fix) => fix.label === label);
    expect(column(after(project, [command, args]), 'coefficients', 'estimate').every(Number.isFinite)).toBe(
      true,
    );
  }
});

test('it says what was dropped, and gives no errors', () => {
  const project = folded('lasso(y ~ a + c + rare, lambda = 1.5)');
  expect(textOf(blocksOf(project, 'model'))).toContain('keeps 1 of 3 coefficients: a.');
  const [table] = tableBlocks(project, ['coefficients']).filter(({ id }) => id === 'coefficients');
  expect(table.columns.map(({ key }) => key)).not.toContain('p');
});

test.each([
  ['lasso(y ~ a, lambda = 0)', 'must be above 0'],
  ['elastic(y ~ a, alpha = 2)', 'from 0, for ridge, to 1'],
  ['lasso(y ~ a - 1)', 'needs its intercept'],
  ['ridge(y ~ a, family = logistic)', 'outside 0 to 1'],
  ['ridge(yes ~ a + offset(c), family = logistic)', 'with an offset are not offered'],
])('refuses %s', (formula, message) => {
  expect(() => after(folded(), ['setFormula', { id: null, formula }])).toThrow(message);
});
