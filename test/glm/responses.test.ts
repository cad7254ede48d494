import { describe, expect, test } from 'vitest';
import { leaderboardOf } from '../../core/compare/leaderboard';
import { fitModel } from '../../core/estimators/fit-model';
import { deviance, theta } from '../../core/estimators/glm/statistics';
import { kindChoices, suggestedKind } from '../../core/estimators/suitable';
import { printFormula } from '../../core/formula/print-formula';
import { expandFormula } from '../../core/formula/terms';
import { coefficients } from '../../core/infer/estimates';
import { predictNewRows } from '../../core/infer/new-rows';
import { comparable } from '../../core/model/scores';
import { observedValues } from '../../core/model/observed';
import { deletedPredictions, hasJackknife } from '../../core/model/own-predictions';
import { seededRandom } from '../../core/numeric/random';
import { causeText } from '../../core/results/gaps';
import { filterRows } from '../../core/table/rows';
import { observedOn, testRows } from '../../core/validate/test-rows';
import { dataOf, series } from '../support/data';
import { expectDigits } from '../support/digits';

const flag = [0, 0, 1, 0, 1, 1];
const data = dataOf({
  x: [0, 0, 0, 1, 1, 1],
  flag,
  answer: flag.map((value) => (value ? 'yes' : 'no')),
  truth: flag.map((value) => (value ? 'TRUE' : 'FALSE')),
  code: flag.map((value) => value + 1),
  three: [...'aabccb'],
  count: [0, 1, 2, 3, 2, 4],
  share: [0, 0.5, 0.25, 1, 0.5, 0.75],
  change: [1, -2, 3, 4, 5, 6],
  same: series(6, () => 1),
  hours: [1, 1, 2, 2, 2, 2],
});
const estimates = (spec, rows = data) => coefficients(fitModel(spec, rows)).map(({ estimate }) => estimate);

describe('a yes/no response', () => {
  test.each([
    ['flag', 'flag', '1'],
    ['answer', 'answer', 'yes'],
    ['truth', 'truth', 'TRUE'],
    ['code', 'code', '2'],
    ['factor(code)', 'code', '2'],
    ['code > 1', 'code', 'TRUE'],
    ['answer == "yes"', 'answer', 'TRUE'],
    ['"no" != answer', 'answer', 'TRUE'],
  ])('may be %s, and its event can be switched', (response, column, event) => {
    const formula = `logistic(${response} ~ x)`;
    expect(fitModel({ formula }, data).encoding.outcome.event).toBe(event);
    expect(Array.from(observedValues(fitModel({ formula }, data)))).toEqual(flag);
    expectDigits(estimates({ formula }), [-Math.LN2, 2 * Math.LN2]);
    expectDigits(estimates({ formula, factors: [{ column, reference: event }] }), [Math.LN2, -2 * Math.LN2]);
  });

  test('has one board for every kind, on which the other event scores the same', () => {
    const specs = ['answer ~ x', 'logistic(answer ~ x)', 'probit(answer ~ x)'].map((formula) => ({
      formula,
    }));
    const switched = { ...specs[1], factors: [{ column: 'answer', reference: 'yes' }] };
    const { boards } = leaderboardOf(
      [...specs, switched].map((spec) => ({ spec })),
      data,
    );
    expect(boards.map(({ response, entries }) => [response, entries.length])).toEqual([['answer', 4]]);
    // Each group of three is fitted by its share, a third or two thirds, which leaves 2 × 2/3 of the 6 × 1/4.
    for (const { fit } of boards[0].entries) expectDigits([comparable(fit, 'forecast').r2], [1 / 9]);
    expectDigits(estimates(specs[0]), [1 / 3, 1 / 3]);
  });

  test('is read by name on new data, where a third level is neither outcome', () => {
    const fit = fitModel({ formula: 'logistic(answer ~ x)' }, data);
    const found = testRows([fit], dataOf({ x: [0, 1, 1], answer: ['yes', 'maybe', 'no'] }));
    expect(Array.from(observedOn(fit, found.data))).toEqual([1, 0]);
    expect(causeText(found.gaps[0].cause)).toBe('answer is neither of the model’s two outcomes');
  });

  test('may be what a filter leaves of three levels', () => {
    const some = { ...data, rows: filterRows(data.rows, (row) => row > 1) };
    expect(fitModel({ formula: 'logistic(three ~ 1)' }, some).encoding.outcome).toEqual({
      event: 'c',
      other: 'b',
    });
  });
});

test.each([
  ['logistic(three ~ x)', /three holds categories, and has 3 of them \(a, b and c\)/],
  ['logistic(count ~ x)', /count is outside 0 to 1 in rows 3, 4, 5 and 6/],
  ['logistic(share ~ x)', /needs its number of trials/],
  ['probit(same ~ x)', /same is constant/],
  ['logistic(count > 9 ~ x)', /is constant/],
  ['poisson(change ~ x)', /change is negative in row 2/],
  ['negbin(share ~ x)', /share is not a whole number in rows 2, 3, 5 and 6/],
  ['poisson(answer ~ x)', /answer holds categories/],
  ['gamma(count ~ x)', /count is 0 in row 1/],
  ['gamma(same ~ x)', /same is constant/],
  ['poisson(count ~ x * offset(hours))', /offset cannot be part of an interaction/],
  ['poisson(count ~ offset(three))', /three holds categories/],
  ['poisson(count ~ log(offset(hours)))', /offset\(\) must be a whole term/],
  ['poisson(count ~ I(1e200 * change))', /too large to square/],
])('%s is refused with its cause', (formula, cause) => {
  expect(() => fitModel({ formula }, data)).toThrow(cause);
});

test.each([
  ['answer', 'logistic', ['lm', 'logistic', 'probit', 'lasso', 'ridge', 'elastic']],
  ['flag', 'logistic', ['lm', 'logistic', 'probit', 'poisson', 'negbin', 'lasso', 'ridge', 'elastic']],
  ['count', 'lm', ['lm', 'robust', 'poisson', 'negbin', 'lasso', 'ridge', 'elastic']],
  ['I(share + 1)', 'lm', ['lm', 'robust', 'gamma', 'lasso', 'ridge', 'elastic']],
  ['three', 'lm', []],
])('%s suggests %s', (response, first, suitable) => {
  const spec = { formula: `${response} ~ 1` };
  expect(suggestedKind(spec, data)).toBe(first);
  expect(kindChoices(spec, data).flatMap(({ name, fault }) => (fault ? [] : [name]))).toEqual(suitable);
});

test('an exposure is printed, needed on new rows, and scales their predictions', () => {
  const formula = 'poisson(count ~ x + offset(log(hours)))';
  expect(printFormula(expandFormula('poisson(count ~ offset(log(hours)) + x)'))).toBe(formula);
  const { table } = dataOf({ x: [0, 1, 1], hours: [8, 10, 0] });
  const { predicted, gaps } = predictNewRows(fitModel({ formula }, data), table, 'forecast', 0.95);
  expectDigits(predicted, [6, 15, NaN]);
  expect(causeText(gaps[0].cause)).toBe('log(hours) is undefined, as hours is zero or negative');
});

test('counts that vary less than Poisson have an infinite θ', () => {
  const [negbin, poisson] = ['negbin', 'poisson'].map((kind) =>
    fitModel({ formula: `${kind}(count ~ x)` }, data),
  );
  expect(theta(negbin)).toBe(Infinity);
  expect(deviance(negbin)).toBe(deviance(poisson));
});

describe('a long table', () => {
  const random = seededRandom(3);
  const x = series(120_001, (i) => i % 2);
  const y = x.map((value) => Number(random.uniform() < 0.3 + 0.2 * value));
  const long = dataOf({ x, y });

  test('is fitted in parts from a sample’s start, to the log odds of each group', () => {
    const [low, high] = [0, 1].map((group) => {
      const own = y.filter((_, i) => x[i] === group);
      return Math.log(own.filter(Boolean).length / own.filter((value) => !value).length);
    });
    expectDigits(estimates({ formula: 'logistic(y ~ x)' }, long), [low, high - low], 11);
  });

  test('has no jackknife beyond 500 rows', () => {
    const fitOn = (count) =>
      fitModel({ formula: 'logistic(y ~ x)' }, { ...long, rows: long.rows.subarray(0, count) });
    expect([500, 501].map((count) => hasJackknife(fitOn(count)))).toEqual([true, false]);
    expect(deletedPredictions(fitOn(501), 'naive').every(Number.isNaN)).toBe(true);
  });
});
