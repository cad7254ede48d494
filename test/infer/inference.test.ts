import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { equationText, sentenceText } from '../../core/blocks/block';
import { fitModel } from '../../core/estimators/fit-model';
import { anova } from '../../core/estimators/least-squares/anova';
import { lackOfFit } from '../../core/estimators/least-squares/lack-of-fit';
import { nestedTest } from '../../core/estimators/least-squares/nested';
import { standardized } from '../../core/estimators/least-squares/standardized';
import { stationaryPoint } from '../../core/infer/surface';
import { linearValues } from '../../core/linear/along-rows';
import { predictorsOf } from '../../core/model/grid';
import { exampleProject } from '../../core/project/examples/projects';
import { inferenceCommands } from '../../core/project/inference/commands';
import { sectionBlocks } from '../../core/report/document';
import { sectionsOf } from '../../core/report/outline';
import { neighbourTests, nestedBlocks } from '../../core/report/sections/comparison/nested-tests';
import { rowsOf } from '../support/blocks';
import { dataOf, small } from '../support/data';
import { expectDigits } from '../support/digits';
import { projectWith } from '../support/projects';
import {
  anovaBlocks,
  contourBlocks,
  effectBlocks,
  equationBlocks,
  headline,
  interactionBlocks,
  lackOfFitBlocks,
  meansBlocks,
} from '../support/results';

const fit = (formula, data = small, settings = {}) => fitModel({ formula, ...settings }, data);
const column = (name) => Array.from(small.table.columns.find((other) => other.name === name).values);
const messages = (blocks) => blocks.flatMap(({ message }) => message ?? []).join(' ');

describe('faults of other packages', () => {
  test.each([
    ['y ~ x', 'y ~ x + g'],
    ['y ~ x + g', 'y ~ x'],
  ])('a factor counts for its levels in %s against %s', (...formulas) => {
    const [row] = rowsOf(neighbourTests(projectWith(small, ...formulas)[0]), 'nested');
    expect([row.df, row.df_residual, row.f.toFixed(4), row.p.toFixed(4)]).toEqual([2, 8, '2.9364', '0.1106']);
  });

  test.each([
    ['y ~ z', 'y ~ x + g', /not nested.*reproduce z/],
    ['y ~ x', 'log(y) ~ x + g', /one models y and the other log\(y\)/],
    ['y ~ x', { formula: 'y ~ x + g', weights: 'z' }, /weights differ/],
    ['y ~ x', 'y ~ scale(x)', /same model/],
    ['y ~ 1', 'y ~ 0 + x + z', /reproduce the intercept/],
  ])('%s against %o gets a reason and no F', (first, second, reason) => {
    const blocks = neighbourTests(projectWith(small, first, second)[0]);
    expect(rowsOf(blocks, 'nested')).toEqual([]);
    expect(messages(blocks)).toMatch(reason);
  });

  test('type III is the same under every coding', () => {
    for (const coding of ['treatment', 'effect'])
      for (const reference of 'abc') {
        const tests = anova(fit('y ~ g * h', small, { factors: [{ column: 'g', coding, reference }] }), 3);
        expect(tests.map(({ squares }) => squares.toFixed(3))).toEqual(['40.932', '309.121', '66.512']);
      }
  });

  test.each([0, 100])('standardized interactions stay when %i is added to z', (shift) => {
    const data = dataOf({ x: column('x'), y: column('y'), z: column('z').map((z) => z + shift) });
    const { estimates } = standardized(fit('y ~ x * z', data), 0.95);
    expect(estimates.slice(1).map(({ estimate }) => estimate.toFixed(4))).toEqual([
      '0.6654',
      '0.4086',
      '0.1082',
    ]);
  });

  test('replicates give a lack-of-fit test', () => {
    const data = dataOf({ x: [1, 1, 2, 2, 3, 3, 4, 4], y: [2, 3, 7, 8, 9, 10, 9, 11] });
    const { lack, pure, f, p } = lackOfFit(fit('y ~ x', data));
    expect([lack.df, pure.df, f.toFixed(4), p.toFixed(4)]).toEqual([2, 4, '5.9143', '0.0639']);
    expect(messages(lackOfFitBlocks(...projectWith(data, 'y ~ factor(x)')))).toMatch(/its own mean/);
    expect(messages(lackOfFitBlocks(...projectWith(small, 'y ~ x')))).toMatch(/no two rows/);
  });
});

test('a quadratic in seconds since 1970 holds its line, and a near miss is not nested', () => {
  const t = column('x').map((x) => 1.7e9 + 60 * x);
  const data = dataOf({ t, y: column('y'), near: column('x').map((x, i) => x + 1e-6 * (i % 3)) });
  expectDigits(
    nestedTest(fit('y ~ scale(t)', data), fit('y ~ t + I(t^2)', data)).f,
    anova(fit('y ~ x + I(x^2)'), 1)[1].f,
  );
  expect(nestedTest(fit('y ~ near', data), fit('y ~ t + I(t^2)', data)).reason).toMatch(/not nested/);
});

test('type II equals the difference between two fits, whichever cells are empty', () => {
  const row = fc.record({
    a: fc.constantFrom(...'pqr'),
    b: fc.constantFrom(...'stu'),
    y: fc.integer({ min: 0, max: 99 }),
  });
  const property = fc.property(fc.array(row, { minLength: 6, maxLength: 16 }), (rows) => {
    const columns = Object.fromEntries([...'aby'].map((key) => [key, rows.map((each) => each[key])]));
    fc.pre(Object.values(columns).every((values) => new Set(values).size > 1));
    const [onlyB, additive, full] = ['b', 'a + b', 'a * b'].map((terms) =>
      fit(`y ~ ${terms}`, dataOf(columns)),
    );
    const [a, , both] = anova(full, 2);
    for (const [{ df, squares }, { solution: less }, { solution: more }] of [
      [a, onlyB, additive],
      [both, additive, full],
    ]) {
      expect(df).toBe(more.kept.length - less.kept.length);
      expectDigits(squares, df ? less.sse - more.sse : NaN, 9, 1e-8);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});

test('tests either use robust errors or say that they do not', () => {
  const [project, model] = projectWith(small, { formula: 'y ~ x + g', standardErrors: 'hc1' });
  const tableOf = (anovaType) =>
    anovaBlocks({ ...project, inference: { ...project.inference, anovaType } }, model)[1];
  expect(tableOf(1).note).toMatch(/do not use the robust errors/);
  expect(tableOf(2).columns.map(({ key }) => key)).toContain('p_robust');
  const band = (each) => interactionBlocks(project, each)[1].marks[0].upper[0];
  expect(band(model)).not.toBeCloseTo(band({ ...model, standardErrors: undefined }), 2);
});

test('the ladder climbs from one quadratic to one for each level', () => {
  const [start] = projectWith(exampleProject('engine'), 'Performance ~ Speed + Fuel');
  const project = inferenceCommands.addLadder.apply(start, { model: 1 });
  const blocks = nestedBlocks(project);
  expect(rowsOf(blocks, 'nested_criteria').map(({ rank }) => rank)).toEqual([3, 5, 7, 9]);
  expect(rowsOf(blocks, 'nested').map(({ df }) => df)).toEqual([2, 2, 2]);
  expect(inferenceCommands.addLadder.apply(project, { model: 1 }).models).toHaveLength(5);
  expect(() => inferenceCommands.addLadder.apply(projectWith(small, 'y ~ g')[0], { model: 1 })).toThrow(
    /two variables/,
  );
});

describe('an exact surface', () => {
  const grid = [1, 2, 3, 4, 5].flatMap((x) => [10, 20, 30, 40].map((z) => [x, z]));
  const surface = (height) =>
    dataOf({
      x: grid.map(([x]) => x),
      z: grid.map(([, z]) => z),
      y: grid.map(([x, z]) => height(x - 2, z - 30)),
    });
  const dome = surface((u, v) => 900 - 3 * u * u - v * v + u * v);
  const pointOf = (formula, data) => {
    const fitted = fit(formula, data);
    return stationaryPoint(fitted, predictorsOf(fitted));
  };

  test.each(['y ~ x * z + I(x^2) + I(z^2)', 'y ~ poly(x, 2) + poly(z, 2) + coded(x):scale(z)'])(
    '%s finds its top',
    (formula) => {
      const { kind, natural } = pointOf(formula, dome);
      expect(kind).toBe('maximum');
      expectDigits(natural, [2, 30]);
      const [project, model] = projectWith(dome, formula);
      expect(sentenceText(contourBlocks(project, model)[0])).toMatch(
        /maximum at x = 2 and z = 30, where the fitted y is 900/,
      );
    },
  );

  test('saddles, ridges and reciprocals are told apart, and a cubic has no such point', () => {
    const terms = 'x * z + I(x^2) + I(z^2)';
    expect(
      pointOf(
        `y ~ ${terms}`,
        surface((u, v) => u * u - v * v),
      ).kind,
    ).toBe('saddle');
    expect(
      pointOf(
        `y ~ ${terms}`,
        surface((u, v) => u * u + v),
      ).kind,
    ).toBe('ridge');
    expect(
      pointOf(
        `I(1/y) ~ ${terms}`,
        surface((u, v) => 1 / (1 + u * u + v * v)),
      ).kind,
    ).toBe('maximum');
    expect(
      pointOf(
        `y ~ ${terms} + I(x^3)`,
        surface((u, v) => u ** 3 + v * v),
      ),
    ).toBeUndefined();
  });

  test('the equation in natural units is the one that made the rows', () => {
    const blocks = equationBlocks(...projectWith(dome, 'y ~ poly(x, 2) + poly(z, 2) + coded(x):scale(z)'));
    expect(equationText(blocks.find(({ title }) => title === 'In natural units'))).toBe(
      'fitted y = 48 − 18 x + 58 z − 3 x² − z² + x · z',
    );
  });
});

test('each level gets its own equation, unless its cell is empty', () => {
  const data = dataOf({ a: [...'ppqqpp'], b: [...'sssstt'], x: [0, 1, 0, 1, 0, 1], y: [1, 3, 5, 7, 10, 12] });
  const blocks = equationBlocks(...projectWith(data, 'y ~ a * b + x')).slice(-4);
  expect(blocks.slice(0, 3).map(equationText)).toEqual(
    [1, 5, 10].map((start) => `fitted y = ${start} + 2 x`),
  );
  expect(sentenceText(blocks[3])).toMatch(/do not settle an equation for a q and b t/);
  const rows = rowsOf(equationBlocks(...projectWith(data, 'y ~ a * b')), 'level_values');
  expectDigits(
    rows.map(({ fitted }) => fitted),
    [2, 6, 11, NaN],
  );
});

test('an effect plot of one predictor is the fitted curve', () => {
  const [, { marks }] = effectBlocks(...projectWith(small, 'log(y) ~ poly(x, 2)'));
  const { fitted } = linearValues(fit('log(y) ~ poly(x, 2)').coefficients, dataOf({ x: marks[1].x }));
  expectDigits(marks[1].y, fitted.map(Math.exp));
});

test('with many levels, pairs are with the reference only', () => {
  const rows = Array.from({ length: 240 }, (_, i) => i);
  const data = dataOf({ g: rows.map((i) => `g${i % 80}`), y: rows.map((i) => (i * i) % 17) });
  expect(rowsOf(meansBlocks(...projectWith(data, 'y ~ g')), 'pairs')).toHaveLength(79);
});

test('the headline names an interaction, or else the clearest terms', () => {
  const said = (data, formula) => sentenceText(headline(...projectWith(data, formula)));
  expect(said(exampleProject('diesel'), 'PERFORM ~ FUEL * BRAND')).toContain(
    'The effect of BRAND depends on FUEL (p < 0.001): B1 is higher with F1 and F2, B2 is higher with F3.',
  );
  expect(said(exampleProject('diesel'), 'I(1/PERFORM) ~ FUEL * BRAND')).toContain(
    'B1 is higher with F1 and F2',
  );
  expect(said(small, 'y ~ x + z')).toMatch(/clearest terms are x \(p < 0.001\) and z/);
  expect(said(small, 'y ~ h / x')).not.toMatch(/depends/);
});

test.each([
  'y ~ 1',
  'y ~ 0 + g',
  'y ~ factor(x)',
  'y ~ g * h * x * z',
  'I(1/y) ~ I(x > 4) * z',
  'scale(y) ~ x + I(2 * x) + z',
  'y ~ I(g == "a") + exp(x/9):z',
])('every section copes with %s', (formula) => {
  const [project] = projectWith(small, formula, 'y ~ x');
  const ids = 'equation meanings coefficient-plots anova nested means effects interactions contour'.split(
    ' ',
  );
  const blocks = ids.flatMap((id) =>
    sectionBlocks(
      project,
      sectionsOf(project).find((section) => section.id === id),
    ).slice(1),
  );
  expect(blocks.map(({ type }) => type)).toContain('equation');
  expect(JSON.stringify(blocks)).not.toMatch(/NaN|undefined|Infinity|n\/a/);
});
