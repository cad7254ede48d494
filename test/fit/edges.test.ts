import { expect, test } from 'vitest';
import { leaderboardOf } from '../../core/compare/leaderboard';
import { fitModel } from '../../core/estimators/fit-model';
import { predictNewRows } from '../../core/infer/new-rows';
import { coefficients } from '../../core/infer/estimates';
import { comparable, jackknife } from '../../core/model/scores';
import { whyUnpredictable } from '../../core/model/unpredictable';
import { causeText } from '../../core/results/gaps';
import { indices } from '../../core/numeric/sums';
import { fitNotices } from '../../core/results/fit-notices';
import { numberColumn } from '../../core/table/table';
import { dataOf } from '../support/data';
import { expectDigits } from '../support/digits';

const x = [1, 2, 3, 4, 5, 6, 7, 8];
const y = [2, 5, 6, 14, 13, 30, 21, 29];
const g = [...'aabbccab'];
const h = [...'uvuvuuuv'];
const data = dataOf({
  x,
  y,
  g,
  h,
  same: x.map(() => 0.1),
  one: x.map(() => 'k'),
  below: x.map((value) => value - 3),
});
const noticesOf = (formula, given = data) =>
  fitNotices(fitModel({ formula }, given), given.rows)
    .map(({ message }) => message)
    .join(' ');

test.each([
  ['y ~ xx', /no column named xx\. Did you mean x\?/],
  ['g ~ x', /response g holds categories/],
  ['y ~ x + one', /one has only one level/],
  ['same ~ x', /same is constant/],
  ['y ~ x + y', /y is the response/],
  ['y ~ log(g)', /g holds categories/],
  ['y ~ ln(x)', /natural logarithm is log/],
  ['y ~ scale(same)', /same does not vary/],
  ['y ~ poly(x, 8)', /at least 9 different values/],
  ['y ~ log(-x)', /No row can be used/],
  ['y ~ 0', /needs an intercept/],
])('%s is refused with its cause', (formula, message) =>
  expect(() => fitModel({ formula }, data)).toThrow(message),
);

test('negative weights are refused, and zero weights leave their rows out', () => {
  expect(() => fitModel({ formula: 'y ~ x', weights: 'below' }, data)).toThrow(/negative.*rows 1 and 2/);
  expect(
    fitModel({ formula: 'y ~ x', weights: 'w' }, dataOf({ x, y, w: x.map((value) => value - 1) })).rows,
  ).toHaveLength(7);
});

test('an identifier column is refused by name', () => {
  const count = 200_000;
  const many = dataOf({ y: indices(count), id: indices(count).map((i) => `r${i}`) });
  expect(() => fitModel({ formula: 'y ~ .' }, many)).toThrow(/id has 200,000 levels/);
});

test.each([
  [
    'y ~ log(below)',
    /3 rows left out: log\(below\) is undefined, as below is zero or negative in rows 1, 2 and 3/,
  ],
  ['y ~ x + below', /below is not estimable: it is a linear combination of the intercept and x/],
  ['y ~ x + same', /same is not estimable: it has the same value/],
  ['y ~ g * h', /no row has g c and h v/],
  ['y ~ x^2', /write I\(x\^2\)/],
  ['below ~ x', /fits every row exactly/],
])('%s fits, with a notice', (formula, message) => expect(noticesOf(formula)).toMatch(message));

test('with more columns than rows the estimates stand and nothing is tested', () => {
  const few = dataOf({ y: [1, 4, 2], a: [0, 1, 0], b: [0, 0, 1], c: [3, 1, 7] });
  const found = coefficients(fitModel({ formula: 'y ~ .' }, few));
  expectDigits(
    found.map(({ estimate }) => estimate),
    [1, 3, 1, null],
  );
  expectDigits(
    found.map(({ standardError }) => standardError),
    [null, null, null, null],
  );
  expect(noticesOf('y ~ .', few)).toMatch(/no residual degrees of freedom/);
});

test('AIC on y is the same by log, by log10 and by a computed column, and an imported log ranks apart', () => {
  const logs = numberColumn('logged', y.map(Math.log));
  const columns = [...data.table.columns, logs, { ...logs, name: 'computed', formula: 'log(y)' }];
  const models = ['log(y)', 'log10(y)', 'computed', 'logged'].map((z) => ({
    spec: { formula: `${z} ~ log(x)` },
  }));
  const { boards } = leaderboardOf(models, { ...data, table: { ...data.table, columns } });
  expect(boards.map(({ response, entries }) => [response, entries.length])).toEqual([
    ['y', 3],
    ['logged', 1],
  ]);
  for (const { fit } of boards[0].entries) expect(comparable(fit, 'forecast').aic).toBeCloseTo(41.83, 2);
});

test('a change of units in the response changes no figure on y', () => {
  const [plain, ...others] = ['y', 'I(y/1000)', 'I(1.8 * y + 32)', 'scale(y)'].map((z) =>
    comparable(fitModel({ formula: `${z} ~ x` }, data), 'forecast'),
  );
  for (const other of others) expectDigits([other.r2, other.aic], [plain.r2, plain.aic]);
});

test('a reciprocal response is predicted by its plain inverse, with an end that may be unbounded', () => {
  const fit = fitModel({ formula: 'I(1/y) ~ x' }, data);
  const [a, b] = coefficients(fit).map(({ estimate }) => estimate);
  const { predicted, observation } = predictNewRows(fit, dataOf({ x: [5] }).table, 'forecast', 0.95);
  expectDigits(predicted[0], 1 / (a + 5 * b));
  expect(observation.lower[0]).toBeLessThan(predicted[0]);
  expect(observation.upper[0]).toBe(Infinity);
});

test('a jackknife R² below zero is not clipped', () => {
  const fit = fitModel({ formula: 'y ~ x' }, dataOf({ x: x.slice(0, 6), y: [5, 1, 6, 2, 7, 3] }));
  expect(jackknife(fit, 'forecast').r2).toBeCloseTo(-1.1219, 4);
});

test('rows that cannot be predicted get none, and a reason each', () => {
  const fit = fitModel({ formula: 'y ~ g * h' }, data);
  const fresh = dataOf({ g: ['b', 'd', 'c', null], h: ['v', 'u', 'v', 'u'] });
  expectDigits(fit.predict(fresh, 'forecast'), [(14 + 29) / 2, null, null, null]);
  const gaps = whyUnpredictable(fit, { ...fresh, rows: fresh.rows.subarray(1) });
  expect(gaps.map(({ cause, rows }) => `${causeText(cause)} ${rows}`)).toEqual([
    'g is missing 3',
    expect.stringMatching(/\(d\) 1$/),
    expect.stringMatching(/\(g c and h v\) 2$/),
  ]);
});

test('values whose squares underflow are refused, not taken for a constant', () => {
  const faint = dataOf({ x, y, speck: y.map((value) => value * 1e-170) });
  for (const formula of ['x ~ speck', 'speck ~ x'])
    expect(() => fitModel({ formula }, faint)).toThrow(/speck is too small to square/);
});

test('a negative fitted root counts as 0 before it is squared', () => {
  // The roots are 0, 0, 1, 5, so m is -0.9, 0.7, 2.3, 3.9 and the residuals are 0.9, -0.7, -1.3, 1.1.
  const fit = fitModel({ formula: 'sqrt(y) ~ x' }, dataOf({ x: [1, 2, 3, 4], y: [0, 0, 1, 25] }));
  const predicted = (m, errors) =>
    errors.reduce((sum, e) => sum + Math.max(0, m + e) ** 2, 0) / errors.length;
  const sse = (errors) =>
    [-0.9, 0.7, 2.3, 3.9].reduce((sum, m, i) => sum + ([0, 0, 1, 25][i] - predicted(m, errors)) ** 2, 0);
  expectDigits(
    [comparable(fit, 'naive').errors.squared, comparable(fit, 'smearing').errors.squared],
    [sse([0]), sse([0.9, -0.7, -1.3, 1.1])],
  );
});

test('a level that is a number has R’s spelling in a term’s name', () => {
  const doses = dataOf({ y, dose: x.map((value) => [0, 0.0001, 10000, 100000][value % 4]) });
  const names = fitModel({ formula: 'y ~ factor(dose)' }, doses).encoding.columns.map(({ name }) => name);
  expect(names.slice(1)).toEqual(['factor(dose)1e-04', 'factor(dose)10000', 'factor(dose)1e+05']);
});

test('terms that need different rows of one gappy column each cost their own', () => {
  const gappy = dataOf({ x, y, z: [NaN, 1, 4, 2, 8, 5, 7, NaN] });
  const formula = 'y ~ ifelse(x < 5, z, 0) + ifelse(x < 5, 0, z)';
  expect([...fitModel({ formula }, gappy).rows]).toEqual([1, 2, 3, 4, 5, 6]);
  expect(noticesOf(formula, gappy)).toBe('2 rows left out: z is missing in rows 1 and 8.');
});
