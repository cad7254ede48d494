import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { printFormula } from '../../core/formula/print-formula';
import { expandFormula } from '../../core/formula/terms';
import { coefficients } from '../../core/infer/estimates';
import { predictNewRows } from '../../core/infer/new-rows';
import { isSameModel } from '../../core/model/key';
import { attempt } from '../../core/notice/notice';
import { seededRandom } from '../../core/numeric/random';
import { tableBlocks } from '../../core/report/tables';
import { gapsText } from '../../core/results/gaps';
import { readErrors } from '../../electron/cli/errors';
import reference from '../reference/grouped.json';
import { tableRows, textOf } from '../support/blocks';
import { dataFromText, dataOf, series } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, projectOf, reopened } from '../support/projects';

const panel = dataFromText(reference.csv);
const cluster = (...columns) => ({ kind: 'cluster', columns });
const said = (project) => textOf(tableBlocks(project, ['coefficients']));
const errorsIn = (project) => tableRows(project, 'coefficients').map((row) => row.std_error);

describe('the notation', () => {
  test.each([
    ['y ~ . | a + factor(b) + a', 'y ~ x | a + b'],
    ['y ~ 0 + x | `a b`', 'y ~ x | `a b`'],
    ['y ~ (1 | a) + x - 1', 'y ~ 0 + x + (1 | a)'],
    ['y ~ (1 | a)', 'y ~ 1 + (1 | a)'],
  ])('%s is %s', (typed, printed) => {
    expect(printFormula(expandFormula(typed, ['y', 'x', 'a', 'b']))).toBe(printed);
  });

  test.each([
    ['y ~ x + (x | firm)', /Random slopes/],
    ['y ~ x + (1 | firm) + (1 | year)', /Only one random intercept/],
    ['y ~ x + (1 | firm) | year', /together with a random intercept/],
    ['y ~ x:(1 | firm)', /out of place/],
    ['y ~ x | firm | year', /out of place/],
    ['y ~ x | firm:year', /Only a column/],
    ['y ~ x | y', /in the response/],
    ['y ~ x | frim', /Did you mean firm/],
    ['logistic(flag ~ x | firm)', /Logistic models with absorbed factors/],
    ['absorbed(y ~ x)', /no kind of model named absorbed/],
  ])('%s is refused', (formula, message) => {
    expect(() => fitModel({ formula }, panel)).toThrow(message);
  });

  test('the grouping counts in a model’s key, in any order', () => {
    const isSame = (a, b) => isSameModel({ formula: a }, { formula: b });
    expect(isSame('y ~ x | a + b', 'y ~ x | b + a')).toBe(true);
    expect(isSame('y ~ x | a', 'y ~ x')).toBe(false);
    expect(isSame('y ~ x | a', 'y ~ x + (1 | a)')).toBe(false);
  });
});

describe('absorbing', () => {
  test('edits keep the absorbed factors, which can become ordinary ones again', () => {
    const absorbing = after(
      projectOf(panel, ['y ~ x + firm']),
      ['absorbColumns', { id: 1, columns: ['firm', 'year'] }],
      ['addTerms', { id: 1, columns: ['g'] }],
      ['setResponseTransform', { id: 1, transform: 'log' }],
    );
    expect(absorbing.models[0].spec.formula).toBe('log(y) ~ x + g | firm + year');
    const released = after(absorbing, ['releaseColumns', { id: 1, columns: ['year'], asFactors: true }]);
    expect(released.models[0].spec.formula).toBe('log(y) ~ x + g + factor(year) | firm');
  });

  test('a factor that is too large is offered for absorbing', () => {
    const data = {
      id: series(6000, (i) => `w${i >> 1}`),
      x: series(6000, Math.sin),
      y: series(6000, (i) => (i >> 1) + 2 * Math.sin(i)),
    };
    const project = projectOf(data, ['y ~ x']);
    const { fix } = attempt(() => after(project, ['addTerms', { id: 1, columns: ['id'] }]));
    const [table] = tableBlocks(after(project, [fix.command, fix.args]), ['coefficients']).filter(
      ({ rows }) => rows,
    );
    expectDigits(
      table.rows.map((row) => row.estimate),
      [2],
    );
    expect(table.note).toBe('id: 3,000 levels absorbed.');
  });

  test('says why a term is not estimable', () => {
    expect(said(projectOf(panel, ['y ~ birth + age + year | worker']))).toContain(
      'birth is not estimable: it does not vary once worker is absorbed. year is not estimable: within worker, it cannot be told apart from age.',
    );
  });

  test('predicts no unseen level, nor levels that no rows link', () => {
    const fit = fitModel({ formula: 'y ~ x | worker + firm' }, panel);
    const { table } = dataOf({
      x: [0, 0, 0, 0],
      worker: ['1', '99', '1', null],
      firm: ['f2', 'f2', 'f6', 'f2'],
    });
    const { failed, gaps } = predictNewRows(fit, table, 'forecast', 0.95);
    expect([...failed]).toEqual([1, 2, 3]);
    expect(gapsText(gaps)).toMatch(
      /worker is missing in row 4; worker has a level .* \(99\) in row 2; .* not estimable in row 3/,
    );
  });

  test('finds an absorbed term beside a large offset, huge levels and a long chain of them', () => {
    const count = 120_000;
    const chain = {
      a: series(count, (i) => Math.floor(i / 100)),
      b: series(count, (i) => Math.floor((i + 50) / 100)),
    };
    const halves = {
      a: series(count, (i) => Number(i > 50_000)),
      b: series(count, (i) => Math.floor(i / 45_000)),
    };
    for (const { a, b } of [chain, halves]) {
      const x = series(count, Math.sin);
      const held = series(count, (i) => 1e6 + Math.sqrt(a[i] + 0.1) + Math.log(b[i] + 3));
      const y = series(count, (i) => 2 * x[i] + Math.cos(a[i]) + b[i] / 7);
      const fit = fitModel({ formula: 'y ~ held + x | a + b' }, dataOf({ a, b, x, held, y }));
      expectDigits(
        coefficients(fit)
          .slice(1)
          .map(({ estimate }) => estimate),
        [null, 2],
      );
    }
  });

  test('has the size and the fit of factor() terms, however the levels are linked', () => {
    const counts = fc.array(fc.integer({ min: 2, max: 25 }), { minLength: 1, maxLength: 4 });
    const agrees = (levels, seed) => {
      const random = seededRandom(seed);
      const draw = (count) => series(45, (i) => (i < 2 ? i : Math.floor(count * random.uniform())));
      const factors = Object.fromEntries(levels.map((count, k) => [`f${k}`, draw(count)]));
      const data = dataOf({ ...factors, x: series(45, random.normal), y: series(45, random.normal) });
      const names = Object.keys(factors);
      const absorbing = fitModel({ formula: `y ~ x | ${names.join(' + ')}` }, data);
      const listing = fitModel({ formula: `y ~ factor(${names.join(') + factor(')}) + x` }, data);
      expect(absorbing.size).toBe(listing.size);
      expectDigits(absorbing.predict(data, 'naive'), listing.predict(data, 'naive'), 8, 1e-8);
    };
    fc.assert(fc.property(counts, fc.nat(), agrees), { seed: 5, numRuns: 120 });
  });
});

describe('clustering', () => {
  const clustered = (data, formula, ...columns) =>
    projectOf(data, [{ formula, standardErrors: cluster(...columns) }]);

  test('follows a renamed column, is saved, and passes to a new model', () => {
    const project = clustered(panel, 'y ~ x', 'worker', 'year');
    const next = reopened(
      after(project, ['renameColumn', { column: 'worker', to: 'person' }], ['newModel', { id: 1 }]),
    );
    expect(next.models.map((model) => model.standardErrors)).toEqual([
      cluster('person', 'year'),
      cluster('person', 'year'),
    ]);
    expect(errorsIn(next).slice(0, 2)).toEqual(errorsIn(project));
  });

  test('gives no errors, and says why, for one cluster, a blank one or a deleted column', () => {
    const data = {
      x: [1, 2, 3, 4, 5, 6],
      y: [1, 3, 2, 5, 4, 7],
      one: series(6, () => 1),
      gap: [1, 1, 2, NaN, 3, 3],
    };
    const deleted = after(clustered(data, 'y ~ x', 'gap'), ['deleteColumns', { columns: ['gap'] }]);
    for (const [project, message] of [
      [clustered(data, 'y ~ x', 'one'), /only one cluster/],
      [clustered(data, 'y ~ x', 'gap'), /gap is blank in row 4/],
      [
        clustered({ ...data, g: ['a', 'a', 'a', 'b', 'b', 'b'] }, 'log(y) ~ g', 'g'),
        /coefficients of its own/,
      ],
      [deleted, /has been deleted/],
    ]) {
      expect(errorsIn(project)).toEqual([NaN, NaN]);
      expect(said(project)).toMatch(message);
    }
  });

  test('warns when the clusters are also a factor among the terms', () => {
    expect(said(clustered(panel, 'y ~ x + factor(worker)', 'worker'))).toMatch(/rests on one cluster/);
  });

  test('a negative variance has no error', () => {
    // The residuals cancel in each row and column of the table, so A + B − both is −Σe².
    const project = clustered({ a: [1, 1, 2, 2], b: [1, 2, 1, 2], y: [1, -1, -1, 1] }, 'y ~ 1', 'a', 'b');
    expect(errorsIn(project)).toEqual([NaN]);
    expect(said(project)).toMatch(/negative variance/);
  });

  test('few clusters are said, and test no more coefficients than they can', () => {
    const project = clustered(panel, 'y ~ x + g', 'region');
    expect(said(project)).toMatch(/only 2 clusters of region/);
    expect(tableRows(project, 'summary')[0].f_robust).toBeNaN();
  });

  test('the command line reads each kind of errors', () => {
    const { table } = dataOf({ a: [1], b: [1], 'c,d': [1] });
    const read = (text) => readErrors(text, table);
    expect(['HC2', 'cluster:a,b', 'cluster:c,d', 'cluster:c,d,a'].map(read)).toEqual([
      'hc2',
      cluster('a', 'b'),
      cluster('c,d'),
      cluster('c,d', 'a'),
    ]);
    for (const text of ['cluster', 'cluster:a,b,a', 'hc9']) expect(() => read(text)).toThrow('--se');
  });
});
