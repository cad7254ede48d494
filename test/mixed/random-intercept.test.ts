import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { diagnosticsOf } from '../../core/estimators/mixed/diagnostics';
import type { MixedFit } from '../../core/estimators/mixed/fit';
import { coefficients } from '../../core/infer/estimates';
import { predictNewRows } from '../../core/infer/new-rows';
import { criteria } from '../../core/model/likelihood';
import { seededRandom } from '../../core/numeric/random';
import { leaderboard } from '../../core/project/results';
import { rulingOf } from '../../core/report/sections/comparison/verdict';
import { tableBlocks } from '../../core/report/tables';
import answers from '../reference/mixed.json';
import { rowsOf, tableRows, textOf } from '../support/blocks';
import { dataFromText, dataOf, series } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, projectOf } from '../support/projects';
import { summaryBlocks } from '../support/results';

const data = dataFromText(answers.csv);
const fitted = (formula: string, rows = data): MixedFit => fitModel({ formula }, rows) as MixedFit;
const LINE = 'y ~ x + (1 | farm)';

function expectColumns(rows, wanted: Record<string, number[] | undefined>): void {
  for (const [key, values] of Object.entries(wanted))
    expectDigits(
      rows.map((row) => row[key]),
      values,
      key.startsWith('p') ? 3 : 5,
      1e-6,
    );
}

describe.each(answers.cases)('$spec', (answer) => {
  const project = projectOf(data, [answer.spec]);

  test('has the tables of lmerTest', () => {
    for (const id of ['coefficients', 'variances', 'anova'] as const)
      expectColumns(tableRows(project, id), answer[id]);
    const effects = tableRows(project, 'group_effects').sort((a, b) => (a.group < b.group ? -1 : 1));
    expectColumns(effects, answer.effects);
  });

  test('has the AIC, fitted values and leverages of lme4', () => {
    const fit = fitModel(answer.spec, data) as MixedFit;
    expectDigits(criteria(fit).aic, answer.aic, 8);
    expectDigits(fit.linear(fit).fitted, answer.fitted, 6);
    if (!answer.spec.weights) expectDigits(diagnosticsOf(fit).leverages(), answer.leverages, 5);
  });

  if (answer.factor)
    test('has the means and pairs of emmeans', () => {
      for (const id of ['means', 'pairs'] as const)
        expectColumns(rowsOf(tableBlocks(project, [id], { means: answer.factor }), id), answer[id] ?? {});
    });
});

test('keeps its digits where the groups differ 300,000 times as much as their rows', () => {
  const fit = fitted('fine ~ x + (1 | number)');
  expectDigits(Math.sqrt(fit.residualVariance), answers.fine.within, 8);
  // With so large a ratio the slope is that within groups, on n − groups − 1 degrees of freedom.
  expectDigits(coefficients(fit)[1].df, fit.rows.length - fit.groups.count - 1, 4);
});

test('equals the analysis of variance on balanced groups, whatever their number and spread', () => {
  const shapes = fc.tuple(
    fc.constantFrom(2, 7, 40_000),
    fc.integer({ min: 2, max: 5 }),
    fc.constantFrom(0, 1, 1e4),
    fc.nat(),
  );
  fc.assert(
    fc.property(shapes, ([count, size, spread, seed]) => {
      const random = seededRandom(seed);
      const effects = series(count, () => spread * random.uniform());
      const g = series(count * size, (i) => i % count);
      const y = g.map((group) => 1e3 + effects[group] + random.uniform());
      const means = series(
        count,
        (group) => series(size, (k) => y[group + k * count]).reduce((a, b) => a + b) / size,
      );
      const grand = means.reduce((a, b) => a + b) / count;
      const within = y.reduce((sum, value, i) => sum + (value - means[g[i]]) ** 2, 0) / (count * (size - 1));
      const between = (size * means.reduce((sum, mean) => sum + (mean - grand) ** 2, 0)) / (count - 1);
      const fit = fitted('y ~ (1 | g)', dataOf({ y, g }));
      expectDigits(fit.groupVariance, Math.max(0, (between - within) / size), 7, 1e-10);
      expectDigits(coefficients(fit)[0].df, between > within ? count - 1 : count * size - 1, 5);
    }),
    { numRuns: 20, seed: 5 },
  );
});

test('has the slope and leverages of paired differences, with too many groups and levels to sum at once', () => {
  const random = seededRandom(2);
  const count = 30_000;
  const g = series(2 * count, (i) => i % count);
  const x = g.map((_, i) => Number(i >= count));
  const y = g.map((group, i) => Math.sin(group) + x[i] + random.uniform());
  const fit = fitted(
    'y ~ x + factor(site) + (1 | g)',
    dataOf({ y, x, g, site: g.map((group) => group % 100) }),
  );
  const gaps = series(count, (i) => y[i + count] - y[i]);
  expectDigits(coefficients(fit)[1].estimate, gaps.reduce((a, b) => a + b) / count);
  // The design is balanced, so all rows are alike.
  const h = diagnosticsOf(fit).leverages();
  expect(h.every((value) => Math.abs(value - h[0]) < 1e-9)).toBe(true);
});

test('predicts a known group with its effect, and a new or blank one without', () => {
  const { known, knownVariance, average, averageLower, newVariance } = answers.predictions;
  const fit = fitted(LINE);
  const { table } = dataFromText('x,farm\n4,f7\n4,elsewhere\n4,');
  const { predicted, mean, newGroups } = predictNewRows(fit, table, 'forecast', 0.95);
  expectDigits(predicted, [known, average, average], 6);
  expectDigits(mean.lower[1], averageLower, 5);
  expect([...(newGroups?.rows ?? [])]).toEqual([1, 2]);
  const variances = fit.rowVariances?.({ table, rows: Uint32Array.of(0, 1) });
  expectDigits(
    [variances?.mean.variances[0], variances?.observation.variances[1]],
    [knownVariance, newVariance],
    5,
  );
});

test('tests nested models by maximum likelihood', () => {
  const [row] = tableRows(projectOf(data, [LINE, 'y ~ x + seed + (1 | farm)']), 'nested');
  expectDigits(row.chi_sq, answers.nested, 5);
});

test('says a variance of 0 in words, and names the rows with a blank group', () => {
  const project = projectOf(data, ['flat ~ x + seed + (1 | farm)']);
  const text = textOf(summaryBlocks(project, project.models[0]));
  expect(text).toContain('farm is estimated as 0');
  expect(text).toContain('farm is missing in rows 5 and 40');
});

test.each([
  ['lm(y ~ x + (1 | farm), subset = farm == "f16")', 'only one group (f16)'],
  ['y ~ x + (1 | fine)', 'has only one row'],
  ['y ~ farm + (1 | farm)', 'a mean of its own'],
  ['number ~ x + (1 | farm)', 'does not vary'],
  ['I(y > 35) ~ x + (1 | farm)', 'only for a numeric response'],
  ['poisson(count ~ x + (1 | farm))', 'not offered'],
])('refuses %s', (formula, cause) => expect(() => fitted(formula)).toThrow(cause));

test('the verdict says which groups its folds judge, and offers the others', () => {
  const footing = (project) =>
    rulingOf(project, leaderboard(project).boards[0]).blocks.find(
      (block) => 'code' in block && block.code === 'group-footing',
    );
  const project = after(projectOf(data, ['y ~ x + farm', 'y ~ x']), [
    'setRandomIntercept',
    { id: 1, column: 'farm' },
  ]);
  expect(project.models[0].spec.formula).toBe(LINE);
  expect(footing(project).message).toContain('new rows of known groups');
  const [{ command, args }] = footing(project).fixes;
  const regrouped = after(project, [command, args]);
  expect(footing(regrouped).message).toContain('judge new groups');
  expect(footing(regrouped).fixes[0].args).toEqual({ method: 'random' });
});
