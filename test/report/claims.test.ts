import { expect, test } from 'vitest';
import { remarksText } from '../../core/blocks/remarks';
import { findings } from '../../core/estimators/least-squares/results/checks/checks';
import { seededRandom } from '../../core/numeric/random';
import { exampleProject } from '../../core/project/examples/projects';
import { profileOf } from '../../core/project/prediction/profile';
import { nestedBlocks } from '../../core/report/sections/comparison/nested-tests';
import { sideBySideTable } from '../../core/report/sections/comparison/side-by-side';
import { verdictBlocks } from '../../core/report/sections/comparison/verdict';
import { profileFigures } from '../../core/report/sections/prediction/profiler';
import { textOf } from '../support/blocks';
import { series, SMALL } from '../support/data';
import { expectDigits } from '../support/digits';
import { projectOf, projectWith } from '../support/projects';
import {
  ofModel,
  anovaBlocks,
  coefficientsTable,
  collinearityBlocks,
  fittingBlocks,
  headline,
  interactionBlocks,
  meaningsTable,
  meansBlocks,
  summaryTable,
} from '../support/results';

const finding = (topic, project, model) =>
  ofModel(findings)(project, model).find((each) => each.topic === topic).message;

test('side by side, a column is known by its parts and not by its name', () => {
  const Q1 = series(12, (i) => '123'[i % 3]);
  const Q12 = series(12, (i) => (i * i) % 7);
  const score = Q1.map((level, i) => (level === '2' ? 4 : 0) - 1.5 * Q12[i]);
  const at = series(12, (i) => ['0', '1:2', '2:1'][i % 3]);
  const project = projectOf({ Q1, Q12, at, score }, [
    'score ~ Q1 + Q12',
    'score ~ Q12 * at',
    'score ~ at * Q12',
  ]);
  const [{ rows }] = sideBySideTable(project);
  const cell = (label, id) => rows.find((row) => row.label === label)[`estimate_${id}`];
  expectDigits([cell('Q1 2', 1), cell('Q12', 1), cell('at 1:2', 2), cell('at 2:1', 2)], [4, -1.5, 4, 0]);
  expect(rows.filter(({ term }) => term)).toHaveLength(8);
});

test('a midpoint keeps its half year', () => {
  const Year = series(24, (i) => 2000 + i);
  const { rows } = meaningsTable(...projectWith({ Year, y: Year.map(Math.sin) }, 'y ~ coded(Year)'));
  expect(rows[0].meaning).toMatch(/^At Year = 2011\.5 \(its midpoint\)/);
});

test('advice names the model that earned it', () => {
  const { normal } = seededRandom(3);
  const x = series(200, (i) => 2 + i / 2);
  const y = x.map((at) => (3 * at + 25) * Math.exp(0.25 * normal()));
  const text = textOf(verdictBlocks(projectOf({ x, y }, ['y ~ x', 'log(y) ~ log(x)'])));
  expect(text).toMatch(/for tests and intervals, consider M2\./);
});

test.each(['y ~ x', 'y ~ 0 + x'])('under robust errors the summary of %s shows the robust F', (formula) => {
  const chosen = projectWith(SMALL, { formula, standardErrors: 'hc1' });
  const { columns, rows } = summaryTable(...chosen);
  const { t, p } = coefficientsTable(...chosen).rows.at(-1);
  const [f, chance] = columns.filter(({ label }) => /F \(|\bp$/.test(label));
  expect([f.label, chance.label]).toEqual([expect.stringMatching(/^Robust F/), 'Robust p']);
  expectDigits([rows[0][f.key], rows[0][chance.key]], [t * t, p]);
});

test('under a log response, each interval stands beside the figure that it is for', () => {
  const [project, model] = projectWith(SMALL, 'log(y) ~ x');
  const [{ columns, rows }] = profileFigures(project, profileOf(project, model));
  expect(columns.map(({ key }) => key)).toEqual(['prediction', 'lower', 'median', 'mean_lower']);
  expectDigits(rows[0].median, Math.sqrt(rows[0].mean_lower * rows[0].mean_upper));
  const [{ marks, note }] = fittingBlocks(project, model);
  const [band, line] = ['band', 'line'].map((type) => marks.find((mark) => mark.type === type));
  expectDigits(
    line.y,
    band.lower.map((lower, i) => Math.sqrt(lower * band.upper[i])),
  );
  expect(remarksText(note)).toMatch(
    /^The fitted median, with its 95% confidence band\. The orange line is the fitted mean/,
  );
});

test('an AIC says which scale it is on', () => {
  const labels = (...formulas) => {
    const project = projectOf(SMALL, formulas);
    const blocks = nestedBlocks({ ...project, inference: { ...project.inference, nestedModels: [1, 2] } });
    return blocks.find(({ id }) => id === 'nested_criteria').columns.map(({ label }) => label);
  };
  expect(labels('log(y) ~ x', 'log(y) ~ x + z')).toContain('AIC on log(y)');
  expect(labels('y ~ x', 'log(y) ~ x + z')).toContain('AIC on y');
});

test('a model with more rows than the leaderboard says so beside its R²', () => {
  const project = projectOf(SMALL.replace('3,17', '3,'), ['y ~ x', 'y ~ z', 'x ~ y']);
  expect(project.models.map((model) => summaryTable(project, model).note)).toEqual([
    expect.stringMatching(/own 12 rows\. The leaderboard’s R² is for the 11 /),
    undefined,
    undefined,
  ]);
});

const runs = series(36, (i) => ({
  a: 'pqr'[i % 3],
  b: 'uv'[Math.floor(i / 3) % 2],
  c: 'mn'[Math.floor(i / 18)],
}));
const factorial = {
  ...Object.fromEntries([...'abc'].map((name) => [name, runs.map((run) => run[name])])),
  y: runs.map(({ c }, i) => (c === 'n' ? 20 : 0) + 3 * Math.sin(i * i)),
};

test('an interaction plot averages over the other factors, and says so', () => {
  const [{ marks, note, x }] = interactionBlocks(...projectWith(factorial, 'y ~ a * b + c'));
  const cellMean = (a, b) =>
    factorial.y.reduce((sum, y, i) => sum + (runs[i].a === a && runs[i].b === b ? y / 6 : 0), 0);
  expectDigits(
    marks.filter(({ type }) => type === 'line').flatMap(({ y }) => y),
    [...'uv'].flatMap((b) => [...'pqr'].map((a) => cellMean(a, b))),
  );
  expect(note).toContain('Averaged equally over the levels of c.');
  expect(x.remark).toBe('lines averaged over c');
});

test('a balanced design has no overlap, whatever its coding', () => {
  const chosen = projectWith(factorial, 'y ~ a * b');
  expect(finding('collinearity', ...chosen)).toBe('The terms do not overlap.');
  expect(textOf(collinearityBlocks(...chosen))).toBe('The terms do not overlap.');
});

test('a p-value just under the level is not called clear', () => {
  // The groups differ by 2.36 standard errors on 8 degrees of freedom: p = 0.046.
  const data = { g: [...'aaaaabbbbb'], y: series(10, (i) => (i % 5) + (i > 4 ? 2.36 : 0)) };
  const [project, model] = projectWith(data, 'y ~ g', 'y ~ 1');
  for (const blocks of [
    anovaBlocks(project, model),
    nestedBlocks(project),
    meansBlocks(project, model),
    [headline(project, model)],
  ]) {
    expect(textOf(blocks)).toContain('p = 0.046');
    expect(textOf(blocks)).not.toMatch(/clearly (adds|improves|differs)|would hardly/);
  }
});

test('the clearest terms include one that has aliases', () => {
  const { table } = exampleProject('fractional');
  const chosen = projectWith({ table }, 'Yield ~ (Temp + Time + Pressure + Catalyst + Stirring + pH)^2');
  expect(textOf([headline(...chosen)])).toMatch(
    /Temp \(.*\), Time \(.*\) and Temp × Time \(or a term aliased with it/,
  );
  expect(textOf(anovaBlocks(...chosen))).toContain('cannot be tested apart from the others');
});

test.each([
  [-0.14, /a little less alike/],
  [-0.8, /tend to alternate in sign/],
  [0.14, /somewhat similar/],
])('residuals that correlate by %f get words to match', (correlation, words) => {
  const { normal } = seededRandom(5);
  const y = [0];
  while (y.length < 3000) y.push(correlation * y.at(-1) + normal());
  expect(finding('independence', ...projectWith({ y, x: y.map(normal) }, 'y ~ x'))).toMatch(words);
});
