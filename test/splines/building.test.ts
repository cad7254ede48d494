import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inTruncatedPowers } from '../../core/design/bases/spline';
import { seededRandom } from '../../core/numeric/random';
import { fitOf } from '../../core/project/results';
import { reportOf } from '../../core/report/document';
import { resultsFor } from '../../core/report/results';
import { classicForms } from '../../core/search/classic-forms';
import { evaluate } from '../../core/table/evaluate';
import { tableRows, textOf } from '../support/blocks';
import { dataOf, noise, series } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, projectOf, projectWith, reopened } from '../support/projects';
import { checksSection, fittingBlocks, meaningsTable, summaryBlocks } from '../support/results';

const random = seededRandom(3);
const x = series(80, (i) => 1 + (i % 40));
const y = x.map((value) => 30 + value - 3 * Math.max(value - 25, 0) + 0.3 * random.normal());
const DATA = {
  x,
  y,
  z: series(80, random.normal),
  w: series(80, random.normal),
  count: y.map((value) => Math.round(value)),
  g: series(80, (i) => 'ab'[Number(i < 40)]),
  firm: series(80, (i) => `f${i % 7}`),
  few: series(80, (i) => i % 3),
  spent: series(80, (i) => Math.max(0, i - 50)),
};
const X = { id: 1, columns: ['x'] };
const knots = (...values) => ['setKnots', { id: 1, form: 'x', values }];
const formulaAfter = (formula, ...steps) =>
  after(projectOf(DATA, [formula]), ...steps).models[0].spec.formula;

test.each([
  ['y ~ z', [['setSpline', { ...X, df: 3 }]], 'y ~ z + ns(x, 3)'],
  ['y ~ log(x) * g + I(log(x)^2)', [['setSpline', { ...X, df: 4 }]], 'y ~ ns(log(x), 4) * g'],
  ['y ~ ns(x, 4)', [['setDegree', { ...X, degree: 1 }]], 'y ~ x'],
  ['y ~ ns(x, 4)', [['addKnot', X]], 'y ~ x + hinge(x, 25)'],
  ['y ~ x * g', [['addKnot', X], knots(20)], 'y ~ x + g + hinge(x, 20) + x:g + g:hinge(x, 20)'],
  ['y ~ x + hinge(x, 10)', [knots(10, 30), knots(30)], 'y ~ x + hinge(x, 30)'],
  ['y ~ x + hinge(x, 10)', [knots()], 'y ~ x'],
  ['y ~ x + hinge(x, 10)', [['setScaling', { ...X, scaling: 'center' }]], 'y ~ center(x) + hinge(x, 10)'],
  [
    'y ~ x + hinge(x, 10)',
    [['setTransform', { ...X, transform: 'log' }]],
    'y ~ log(x) + hinge(log(x), log(10))',
  ],
  [
    'y ~ log(x) + hinge(log(x), log(10))',
    [['setTransform', { ...X, transform: 'none' }]],
    'y ~ x + hinge(x, 10)',
  ],
])('the builder changes %s by %j', (formula, steps, wanted) => {
  const terms = (text) =>
    fitOf(...projectWith(DATA, text))
      .encoding.terms.map(({ term, label }) => label.split(' × ').sort().join() + term.length)
      .sort();
  expect(terms(formulaAfter(formula, ...steps))).toEqual(terms(wanted));
});

test.each([
  ['y ~ ns(few, 3)', /at least 4 different values of few, but the rows used have 3\. Use 2 degrees/],
  ['y ~ ns(spent, 4)', /So many rows have spent = 0 that the knots .* are tied/],
  ['y ~ ns(x, knots = c(10, 50))', /run from 1 to 40 .* one is at 50/],
  ...['ns(x)', 'ns(x, 0)', 'ns(x, 2.5)', 'ns(x, -1)', 'ns(x, 1e9)', 'ns(x, z)', 'ns(x, knots = c(5, 5))'].map(
    (term) => [`y ~ ${term}`, /Write ns\(x, 4\)/],
  ),
  ...['hinge(x)', 'hinge(x, z)', 'hinge(x, "2024-02-30")'].map((term) => [
    `y ~ ${term}`,
    /Write hinge\(x, 20\)/,
  ]),
  ['y ~ ns(g, 3)', /holds categories/],
  ['y ~ I(2 * ns(x, 3))', /whole term/],
])('%s is refused with its cause', (formula, cause) => {
  expect(() => after(projectOf(DATA), ['setFormula', { id: null, formula }])).toThrow(cause);
});

test('a knot outside the data, or on another, is refused or named', () => {
  expect(() => formulaAfter('y ~ x + hinge(x, 10)', knots(40))).toThrow(/x runs from 1 to 40/);
  expect(() => formulaAfter('y ~ x + hinge(x, 10)', knots(10, 10))).toThrow(/Two knots/);
  const [project, model] = projectWith(DATA, 'y ~ x + hinge(x, 99)');
  const [fix] = summaryBlocks(project, model).find(({ code }) => code === 'knot-outside').fixes;
  expect(after(project, [fix.command, fix.args]).models[0].spec.formula).toBe('y ~ x');
});

test('a date bends at a date, with slopes per year, through renaming and reopening', () => {
  const days = series(60, (i) => 18_000 + 30 * i);
  const lines = days.map(
    (day) =>
      `${new Date(day * 864e5).toISOString().slice(0, 10)},${(day - 18_000 - 3 * Math.max(day - 18_900, 0)) / 365.25}`,
  );
  const project = reopened(
    after(
      projectOf(['when,y', ...lines].join('\n'), ['y ~ when']),
      ['addKnot', { id: 1, columns: ['when'] }],
      ['setKnots', { id: 1, form: 'when', values: [18_900] }],
      ['renameColumn', { column: 'when', to: 'day' }],
    ),
  );
  expect(project.models[0].spec.formula).toBe('y ~ day + hinge(day, "2021-09-30")');
  expect(meaningsTable(project, project.models[0]).rows[2].meaning).toContain('falls by 3 per year');
  expect(textOf(summaryBlocks(project))).toMatch(
    /in day \(per year\) is 1 before 2021-09-30.* and −2 after 2021-09-30/,
  );
});

test.each([
  'y ~ x + z',
  'poisson(count ~ x + z)',
  'y ~ x + z + (1 | firm)',
  'y ~ x + z | firm',
  'robust(y ~ x + z)',
])('the curvature check of %s offers a spline and a bend, and every result of those is drawn', (formula) => {
  const project = projectOf(DATA, [formula]);
  const fixes = checksSection(project).flatMap((block) => block.fixes ?? []);
  const [curved, bent] = ['Fit a curve in x', 'Bend the line in x'].map((wanted) => {
    const { command, args } = fixes.find(({ label }) => label === wanted);
    return after(project, [command, args]);
  });
  expect(curved.models[0].spec.formula).toContain('ns(x, 4)');
  expect(fittingBlocks(bent).find((block) => block.knots).knots.values).toEqual([expect.closeTo(25, -0.5)]);
  for (const each of [curved, bent]) {
    const request = { medium: 'window', model: each.models[0] };
    const blocks = resultsFor(each, each.models[0])
      .filter(({ pane }) => pane)
      .flatMap((result) => [...result.blocks(each, request), ...(result.more?.(each, request) ?? [])]);
    expect(textOf([...blocks, ...reportOf(each).blocks])).not.toMatch(/NaN|undefined|piecewise cubic/);
  }
});

test('the other forms of a bent line bend at the same place', () => {
  const { forms } = classicForms(dataOf(DATA), { formula: 'y ~ x + hinge(x, 25)' });
  expect(forms.map(({ spec }) => spec.formula)).toContain('log(y) ~ log(x) + hinge(log(x), log(25))');
});

test('above 500 rows a spline has no jackknife, as none would be exact', () => {
  const press = (formula) => tableRows(projectOf(noise(501, 1, 2), [formula]), 'jackknife')[0]?.press;
  expect(press('y ~ x1')).toBeGreaterThan(0);
  expect(press('y ~ ns(x1, 3)') ?? NaN).toBeNaN();
});

test('a spline’s columns equal their truncated powers, within and beyond the data', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 12 }),
      fc.integer({ min: 1, max: 1e6 }),
      fc.constantFrom(1e-4, 1, 1e5),
      (df, seed, unit) => {
        const drawn = noise(60, 1, seed);
        const x1 = drawn.x1.map((value) => unit * (50 + value));
        const fit = fitOf(...projectWith({ ...drawn, x1 }, `y ~ ns(x1, ${df})`));
        const { table } = dataOf({ x1: series(50, (i) => unit * (45 + i / 5)) });
        for (const column of fit.encoding.variables[0].values)
          expectDigits(evaluate(inTruncatedPowers(column), table), evaluate(column, table), 7, 1e-7);
      },
    ),
    { seed: 5, numRuns: 25 },
  );
});
