import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { groupingLetters } from '../../core/infer/questions/letters';
import { coefficientWords, readLines, writeLines } from '../../core/infer/questions/line-text';
import { normalUpperTail } from '../../core/numeric/distributions';
import { largestNormalTail } from '../../core/numeric/largest-normal';
import { fitOf } from '../../core/project/results';
import { resultsFor } from '../../core/report/results';
import { tableBlocks } from '../../core/report/tables';
import reference from '../reference/questions.json';
import { rowsOf, tableRows, textOf } from '../support/blocks';
import { after, projectOf, reopened } from '../support/projects';

const { data } = reference;
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const asking = (formula, text, columns = data) =>
  after(projectOf(columns, [formula]), ['typeEquations', { id: 1, text }]);
const said = (project, id) => textOf(tableBlocks(project, [id]));
const estimates = (project) => tableRows(project, 'coefficients').map(({ estimate }) => estimate);

describe('marginal effects', () => {
  test.each([
    ['log(x)', (x) => 1 / x],
    ['log(x, 3)', (x) => 1 / (x * Math.log(3))],
    ['sqrt(2 * x)', (x) => 1 / Math.sqrt(2 * x)],
    ['I(x^x)', (x) => x ** x * (1 + Math.log(x))],
    ['I(-x / (1 + x))', (x) => -1 / (1 + x) ** 2],
    ['exp(-x)', (x) => -Math.exp(-x)],
    ['abs(x - 4.001)', (x) => Math.sign(x - 4.001)],
    ['pmax(x - 4.001, 0)', (x) => Number(x > 4.001)],
    ['ifelse(x > 5.001, x^2, 1)', (x) => (x > 5.001 ? 2 * x : 0)],
  ])('the slope of %s is exact', (term, slope) => {
    const project = projectOf(data, [`y ~ ${term}`]);
    const [{ estimate }] = tableRows(project, 'marginal_effects');
    expect(estimate / (estimates(project)[1] * mean(data.x.map(slope)))).toBeCloseTo(1, 11);
  });

  test('do not depend on how the same model is written', () => {
    const computed = after(projectOf(data), ['defineColumn', { name: 'sq', formula: 'x^2' }]);
    const effects = (formula, spec = {}) =>
      tableRows(projectOf(computed, [{ formula, ...spec }]), 'marginal_effects').flatMap((row) => [
        row.estimate,
        row.std_error,
      ]);
    const plain = effects('logistic(yes ~ (x + I(x^2) + I(x^3)) * b + a)');
    for (const other of [
      effects('logistic(yes ~ poly(x, 3) * b + a)', { factors: [{ column: 'b', coding: 'effect' }] }),
      effects('logistic(yes ~ (scale(x) + sq + I(sq * x)) * b + a)'),
    ])
      other.forEach((value, k) => expect(value).toBeCloseTo(plain[k], 8));
  });

  test('pass through an offset', () => {
    const project = projectOf(data, ['poisson(count ~ hours + offset(log(hours)))']);
    const [b0, b1] = estimates(project);
    const slopes = data.hours.map((hours) => Math.exp(b0 + b1 * hours) * (1 + b1 * hours));
    expect(tableRows(project, 'marginal_effects')[0].estimate).toBeCloseTo(mean(slopes), 10);
  });

  test.each([
    ['y ~ I(x > 5)', data, /no slope in it/],
    ['y ~ x + I(x > 5)', data, /also jumps with x/],
    ['y ~ sqrt(x)', { ...data, x: data.x.with(0, 0) }, /infinite/],
    [
      'y ~ x + z',
      { ...data, x: data.x.map((x) => x * 1e12), z: data.x.map((x) => x * 2e12) },
      /for x and z: it would need/,
    ],
    [
      'logistic(yes ~ x + a)',
      { ...data, yes: data.yes.map((yes, i) => (data.a[i] === 'top' ? 1 : yes)) },
      /a top.* no finite/,
    ],
  ])('%s says what is amiss', (formula, columns, cause) => {
    expect(said(projectOf(columns, [formula]), 'marginal_effects')).toMatch(cause);
  });
});

test('there is no slope where the model is not defined', () => {
  const project = after(projectOf(data, ['y ~ z + log(x)']), [
    'setSlopeValues',
    { column: 'x', values: [-1, 0, 2] },
  ]);
  const slopes = tableRows(project, 'slopes').map(({ estimate }) => estimate);
  expect(slopes).toEqual([NaN, NaN, expect.closeTo(estimates(project)[2] / 2, 12)]);
  expect(said(project, 'slopes')).toMatch(/no slope at x −1 and 0/);
});

describe('turning points', () => {
  test('of a quadratic in a logarithm', () => {
    const project = projectOf(data, ['y ~ log(x) + I(log(x)^2)']);
    const [, b1, b2] = estimates(project);
    expect(tableRows(project, 'turning_points')[0].estimate).toBeCloseTo(Math.exp(-b1 / (2 * b2)), 8);
  });

  test('outside the data are said to be, and a cubic has none', () => {
    const y = data.x.map((x, i) => (x - 12) ** 2 + data.y[i] / 10);
    expect(said(projectOf({ ...data, y }, ['y ~ poly(x, 2)']), 'turning_points')).toMatch(/outside the data/);
    expect(said(projectOf(data, ['y ~ poly(x, 3)']), 'turning_points')).toMatch(/not quadratic in x/);
  });
});

describe('equations', () => {
  test.each([
    ['x * z = 0', /x \* z is not linear/],
    ['x / z = 1', /not linear/],
    ['exp(x) = 1', /not linear/],
    ['x > 0', /Only = can be tested/],
    ['amdi = 0', /no coefficient named amdi. Did you mean amid/],
    ['x - x = 1', /says nothing about any coefficient/],
    ['x = 0,5', /decimal point/],
    ['x = 2l0', /cannot be read/],
    ['x = 1/0', /undefined or too large/],
    ['x =', /both sides/],
  ])('%s is refused with its cause', (text, cause) => {
    expect(() => asking('y ~ x + z + a', text)).toThrow(cause);
  });

  test('a redundant one is left out, and a contradictory one refused', () => {
    const redundant = asking('y ~ a', 'alow = amid; amid = atop; alow/3 = atop/3');
    expect(said(redundant, 'hypothesis')).toMatch(/is redundant/);
    expect(tableRows(redundant, 'hypothesis')).toEqual(
      tableRows(asking('y ~ a', 'alow = amid = atop'), 'hypothesis'),
    );
    expect(() => said(asking('y ~ x + z', 'x = 1; z = 0; x + z = 2'), 'hypothesis')).toThrow(/contradictory/);
  });

  test.each([1e-9, 1, 1e9])('only estimable ones are tested, in units of %s', (unit) => {
    const columns = { ...data, x: data.x.map((x) => x * unit), z: data.x.map((x) => 2 * x * unit) };
    expect(said(asking('y ~ x + z', 'x = 0', columns), 'hypothesis')).toMatch(/not estimable/);
    const [{ f }] = tableRows(asking('y ~ x + z', 'x + 2 * z = 0', columns), 'hypothesis');
    expect(f).toBeCloseTo(tableRows(projectOf(data, ['y ~ x']), 'summary')[0].f, 8);
  });

  test('an absorbed model has the tests of its factor() twin, and no intercept', () => {
    const [absorbed, twin] = ['y ~ x + z | firm', 'y ~ x + z + factor(firm)'].map(
      (formula) => tableRows(asking(formula, 'x = 0.1; z = x'), 'hypothesis')[0],
    );
    expect(absorbed.p / twin.p).toBeCloseTo(1, 7);
    expect(() => asking('y ~ x | firm', '`(Intercept)` = 0')).toThrow(/no coefficient/);
  });

  test('follow renaming and saving, and say when their coefficient is gone', () => {
    const project = asking('y ~ a * log(x)', 'amid:log(x) + log(x) = 1');
    const renamed = reopened(
      after(
        project,
        ['renameColumn', { column: 'x', to: 'the dose' }],
        ['renameColumn', { column: 'a', to: 'arm' }],
        ['renameLevels', { column: 'arm', renames: [{ from: 'mid', to: 'medium' }] }],
        ['setFormula', { id: 1, formula: 'y ~ log(`the dose`) * arm' }],
      ),
    );
    expect(tableRows(renamed, 'hypothesis')[0].f).toBeCloseTo(tableRows(project, 'hypothesis')[0].f, 8);
    const smaller = after(project, ['setFormula', { id: 1, formula: 'y ~ a + log(x)' }]);
    expect(said(smaller, 'hypothesis')).toMatch(/no longer has the coefficient amid:log\(x\)/);
    expect(tableRows(smaller, 'hypothesis')).toMatchObject([{ p: NaN, estimate: NaN, std_error: NaN }]);
  });

  test('their text reads back as the same equations, even where R’s names clash', () => {
    const columns = { y: data.y, Q1: data.on, Q: data.firm.map((firm) => `${firm % 3}`), 'a; b=`': data.x };
    const project = projectOf({ ...columns, Q: columns.Q.map((level) => (level === '0' ? '-' : level)) }, [
      'y ~ Q1 + Q * poly(`a; b=\\``, 2)',
    ]);
    const words = coefficientWords(fitOf(project, project.models[0]));
    const number = fc.double({ min: -1e50, max: 1e50, noNaN: true }).filter((value) => value !== 0);
    const line = fc.record({
      terms: fc.uniqueArray(
        fc.record({ multiplier: number, parts: fc.constantFrom(...words.items.map(({ parts }) => parts)) }),
        { minLength: 1, selector: ({ parts }) => parts },
      ),
      value: number,
    });
    const readsBack = (lines) => void expect(readLines(writeLines(lines, words), words)).toEqual(lines);
    fc.assert(fc.property(fc.array(line, { maxLength: 3 }), readsBack), { seed: 1, numRuns: 60 });
  });
});

test('two levels share a letter exactly when they do not differ', () => {
  const levels = [0, 1, 2, 3, 4, 5];
  const all = levels.flatMap((first) => levels.slice(first + 1).map((second) => ({ first, second })));
  const holds = (differ) => {
    const pairs = all.map((pair, k) => ({ ...pair, p: differ[k] ? 0.01 : 0.5 }));
    const letters = groupingLetters(levels, pairs, 0.95);
    expect(letters[5]).toMatch(/^A/);
    expect(
      all.map(({ first, second }) => ![...letters[first]].some((own) => letters[second].includes(own))),
    ).toEqual(differ);
  };
  fc.assert(fc.property(fc.array(fc.boolean(), { minLength: 15, maxLength: 15 }), holds), { seed: 1 });
});

test.each([2, 6, 30])('the largest of %i independent normals has Šidák’s tail', (count) => {
  const tail = largestNormalTail(
    Array.from({ length: count }, (_, a) => Array.from({ length: count }, (__, b) => Number(a === b))),
  );
  for (const w of [0.5, 2, 3, 8])
    expect(tail(w) / -Math.expm1(count * Math.log1p(-2 * normalUpperTail(w)))).toBeCloseTo(1, 2);
});

test('an empty cell has no mean, and spoils no other comparison', () => {
  const y = data.y.map((value, i) => (data.a[i] === 'top' && data.b[i] === 'wet' ? NaN : value));
  const blocks = tableBlocks(projectOf({ ...data, y }, ['y ~ a * b']), ['means', 'dunnett'], {
    means: 'a',
    within: 'b',
  });
  expect(textOf(blocks)).toMatch(/no adjusted mean for a top at b wet/);
  expect(rowsOf(blocks, 'dunnett').filter((row) => !(row.p_dunnett >= 0))).toMatchObject([
    { within: 'wet', label: 'top − ctl' },
  ]);
});

test('a straight line gains only the test', () => {
  const project = projectOf(data, ['y ~ x + a']);
  const shown = resultsFor(project, project.models[0]).filter((result) => result.appliesTo?.(project));
  expect(shown.map(({ id }) => id).filter((id) => /marginal|slopes|own-test/.test(id))).toEqual(['own-test']);
});
