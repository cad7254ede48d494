import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { termTests } from '../../core/estimators/glm/likelihood-ratio';
import { cooksDistances, scores } from '../../core/estimators/glm/per-row';
import { quantileResiduals } from '../../core/estimators/glm/quantile-residuals';
import { separationOf } from '../../core/estimators/glm/separation';
import { deviance, nullDeviance } from '../../core/estimators/glm/statistics';
import { coefficients } from '../../core/infer/estimates';
import { intervalsFor } from '../../core/infer/intervals';
import { adjustedMeans } from '../../core/infer/means';
import { predictorNamed } from '../../core/model/grid';
import { deletedPredictions } from '../../core/model/own-predictions';
import { attempt, InputError } from '../../core/notice/notice';
import { seededRandom } from '../../core/numeric/random';
import { sum } from '../../core/numeric/sums';
import { dataOf, series } from '../support/data';
import { expectDigits } from '../support/digits';

const fitOf = (formula, columns) => fitModel({ formula }, dataOf(columns));
const estimates = (fit) => coefficients(fit).map(({ estimate }) => estimate);
const separatedRows = (fit) => Array.from(separationOf(fit)?.rows ?? []);
const RUNS = { seed: 14, numRuns: 150 };

test('complete separation leaves no estimate, blames one term, and still predicts', () => {
  const x = [1, 2, 3, 4, 7, 8, 9, 10];
  const fit = fitOf('logistic(y ~ x + z)', {
    x,
    z: [3, 1, 4, 1, 5, 0, 2, 6],
    y: x.map((value) => Number(value > 5)),
  });
  const { kind, terms, rows } = separationOf(fit);
  expect([kind, terms.map(({ name }) => name), rows.length]).toEqual(['complete', ['x'], 8]);
  expect(estimates(fit)).toEqual([NaN, NaN, NaN]);
  expect(Array.from(fit.predict(dataOf({ x: [0, 20, NaN], z: [2, 2, 2] })))).toEqual([0, 1, NaN]);
  const alone = fitModel({ formula: 'logistic(y ~ x)' }, fit);
  expect(Array.from(deletedPredictions(alone, 'naive'))).toEqual([0, 0, 0, 0, 1, 1, 1, 1]);
  expect(intervalsFor(fit, fit, 0.95).mean.lower.every(Number.isNaN)).toBe(true);
  expectDigits([deviance(fit), nullDeviance(fit)], [0, 16 * Math.LN2]);
  expect(termTests(fit)[1].chiSquared).toBe(0);
  expect(Array.from(cooksDistances(fit))).toEqual(series(8, () => 0));
  expect(quantileResiduals(fit).every(Number.isFinite)).toBe(true);
});

test('a separated reference level leaves the other levels their means', () => {
  const fit = fitOf('poisson(y ~ g)', { g: [...'aabbcc'], y: [0, 0, 1, 3, 4, 8] });
  expect(separationOf(fit).kind).toBe('zero-counts');
  expect(estimates(fit)).toEqual([NaN, NaN, NaN]);
  const means = adjustedMeans(fit, predictorNamed(fit, 'g'), 0.95, fit.covariance());
  expectDigits(
    means.map(({ estimate }) => estimate),
    [NaN, Math.log(2), Math.log(6)],
  );
  expectDigits(fit.predict(fit), [0, 0, 2, 2, 6, 6]);
});

test('an aliased column is not taken for separation', () => {
  const fit = fitOf('logistic(y ~ x + I(2 * x) + g)', {
    x: [0, 0, 0, 1, 1, 1, 0, 1],
    g: [...'aaaaaabb'],
    y: [0, 0, 1, 0, 1, 1, 1, 1],
  });
  expectDigits(estimates(fit), [-Math.LN2, 2 * Math.LN2, NaN, NaN]);
  expect(separationOf(fit).columns).toEqual([3]);
  expect(fit.size).toBe(3);
});

test.each([1e3, 1e6, 1e9])('a row as far out as %d is not separation', (far) => {
  const fit = fitOf('logistic(y ~ x)', { x: [0, 0, 0, 1, 1, 1, far], y: [0, 0, 1, 0, 1, 1, 1] });
  expect(separationOf(fit)).toBeUndefined();
  expectDigits(estimates(fit), [-Math.LN2, 2 * Math.LN2], 8);
});

test('a maximum beyond the reach of the arithmetic is refused, never given as estimates', () => {
  // Level b's two rows pull its coefficient both ways, each with a probability near 2⁻¹⁰⁰⁰⁰⁰.
  const columns = { x: [0, 0, 0, 1, 1, 1, -1e5, 3e5], g: [...'aaaaaabb'], y: [0, 0, 1, 0, 1, 1, 0, 1] };
  expect(() => fitOf('logistic(y ~ x + g)', columns)).toThrow(/did not converge/);
});

const rowsOf = (value) =>
  fc.array(fc.tuple(value, fc.integer({ min: 0, max: 1 })), { minLength: 3, maxLength: 14 });
const binomialKinds = fc.constantFrom('logistic', 'probit');

test('one number separates exactly when the outcomes do not overlap', () => {
  const units = fc.constantFrom([0, 1], [2000, 1], [0.3, 0.1], [0, 1e-7], [0, 1e8]);
  const property = fc.property(
    rowsOf(fc.integer({ min: 0, max: 9 })),
    units,
    binomialKinds,
    (rows, [origin, unit], kind) => {
      const x = rows.map(([value]) => origin + unit * value);
      const y = rows.map(([, outcome]) => outcome);
      fc.pre(new Set(x).size > 1 && new Set(y).size > 1);
      const [noes, yeses] = [0, 1].map((outcome) => x.filter((_, i) => y[i] === outcome));
      const low = Math.max(Math.min(...noes), Math.min(...yeses));
      const high = Math.min(Math.max(...noes), Math.max(...yeses));
      const isOnOneSide = Math.max(...noes) <= Math.min(...yeses) || Math.max(...yeses) <= Math.min(...noes);
      const expected = series(x.length, (i) => i).filter((i) => isOnOneSide && (x[i] < low || x[i] > high));
      expect(separatedRows(fitOf(`${kind}(y ~ x)`, { x, y }))).toEqual(expected);
    },
  );
  fc.assert(property, RUNS);
});

test('a factor separates exactly its levels that have one outcome', () => {
  const kinds = fc.constantFrom('logistic', 'probit', 'poisson', 'negbin');
  const property = fc.property(rowsOf(fc.constantFrom(...'abcdefg')), kinds, (rows, kind) => {
    const g = rows.map(([level]) => level);
    const y = rows.map(([, outcome]) => outcome);
    fc.pre(new Set(g).size > 1 && new Set(y).size > 1);
    const means = g.map(
      (level) => sum(y.filter((_, i) => g[i] === level)) / g.filter((other) => other === level).length,
    );
    const limits = kind === 'logistic' || kind === 'probit' ? [0, 1] : [0];
    const fit = fitOf(`${kind}(y ~ g)`, { g, y });
    expect(separatedRows(fit)).toEqual(series(y.length, (i) => i).filter((i) => limits.includes(means[i])));
    expectDigits(fit.predict(fit), means);
  });
  fc.assert(property, RUNS);
});

test('any small table is fitted, with scores that cancel', () => {
  const kinds = fc.constantFrom('logistic', 'probit', 'poisson', 'negbin', 'gamma');
  const property = fc.property(fc.integer(), fc.integer({ min: 6, max: 40 }), kinds, (seed, count, kind) => {
    const random = seededRandom(seed);
    const x = series(count, () => Math.round(10 * Math.exp(random.normal())) / 10);
    const z = series(count, () => random.index(4));
    const g = series(count, (i) => 'abc'[i % 3]);
    const latent = series(count, (i) => Math.log(x[i] + 0.1) + z[i] - 1.5 + 1.5 * random.normal());
    const draw = { gamma: Math.exp, poisson: (value) => Math.floor(Math.exp(value)) };
    const y = latent.map(draw[kind === 'negbin' ? 'poisson' : kind] ?? ((value) => Number(value > 0)));
    fc.pre(new Set(y).size > 1);
    const fit = fitOf(`${kind}(y ~ x * g + z)`, { x, z, g, y });
    const score = scores(fit);
    for (const column of [x, z, series(count, () => 1)])
      expectDigits(sum(score.map((value, i) => value * column[i])), 0, 0, 1e-8 * (1 + sum(y)));
    const predicted = fit.predict(fit);
    for (const row of separatedRows(fit)) expect(predicted[row]).toBe(y[row]);
  });
  fc.assert(property, RUNS);
});

test('steps that overflow end in a refusal, and never in estimates that are no numbers', () => {
  const outcomes = series(40, (seed) => {
    const { normal } = seededRandom(seed + 1);
    const columns = { b: series(96, () => 3 * normal()), y: series(96, () => 5e4 + 100 * normal()) };
    const fit = attempt(() => fitOf('gamma(y ~ 0 + b + I(b^2) + I(b^3))', columns));
    return fit instanceof InputError
      ? /did not converge/.test(fit.message)
      : estimates(fit).every(Number.isFinite);
  });
  expect(outcomes).not.toContain(false);
});
