import { expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { fitRows } from '../../core/estimators/least-squares/fitting';
import { predictRows } from '../../core/estimators/least-squares/predict';
import { BACK_TRANSFORMS } from '../../core/model/method';
import { refitPredictions } from '../../core/model/own-predictions';
import { seededRandom } from '../../core/numeric/random';
import { foldsFor, splitOf } from '../../core/resample/folds';
import { columnNamed } from '../../core/table/table';
import { crossValidate, foldPredictions, isApproximate } from '../../core/validate/cross-validate';
import { pooled } from '../../core/validate/pooled';
import { dataOf, series } from '../support/data';
import { expectDigits } from '../support/digits';

function sample(count, extras = 0) {
  const random = seededRandom(count);
  const x = series(count, () => 1 + 8 * random.uniform());
  return dataOf({
    x,
    time: series(count, (i) => 1.7e9 + 60 * i),
    // Only the first two rows have level r, so some folds take it away.
    rare: series(count, (i) => (i < 2 ? 'r' : 'pq'[i % 2])),
    g: series(count, () => 'abcdefg'[random.index(7)]),
    w: series(count, () => 0.5 + 2 * random.uniform()),
    pair: series(count, (i) => i >> 1),
    y: x.map((value) => Math.exp(1 + 0.2 * value + 0.2 * random.normal())),
    ...Object.fromEntries(series(extras, (k) => [`e${k}`, series(count, () => random.normal())])),
  });
}

/** The same sums from a real refit of every fold. */
function byRefitting(fit, folds, method) {
  const y = columnNamed(fit.table, 'y').values;
  const sums = { counts: [], squared: [], baseline: [] };
  folds.assignments.forEach((_, repeat) => {
    for (let fold = 0; fold < folds.count; fold++) {
      const { training, testing } = splitOf(folds, fold, repeat);
      const predicted = predictRows(fitRows(fit.plan, training), { table: fit.table, rows: testing }, method);
      const centre = training.reduce((sum, row) => sum + y[row], 0) / training.length;
      const places = series(testing.length, (i) => i).filter((i) => !Number.isNaN(predicted[i]));
      sums.counts.push(places.length);
      sums.squared.push(places.reduce((sum, i) => sum + (y[testing[i]] - predicted[i]) ** 2, 0));
      sums.baseline.push(places.reduce((sum, i) => sum + (y[testing[i]] - centre) ** 2, 0));
    }
  });
  return sums;
}

function expectRefits(data, spec, rule, methods = BACK_TRANSFORMS) {
  const fit = fitModel(spec, data);
  const column = rule.column && columnNamed(data.table, rule.column);
  const folds = foldsFor(fit.rows, { method: 'random', repeats: 1, seed: 3, ...rule, column });
  for (const method of methods) {
    const got = crossValidate(fit, folds, method);
    for (const [key, wanted] of Object.entries(byRefitting(fit, folds, method)))
      expectDigits(got[key], wanted, 8);
  }
  return fit;
}

const SPECS = [
  'y ~ x + g',
  'y ~ 0 + x',
  'y ~ x + I(2 * x) + rare',
  'y ~ time + I(time^2)',
  'log(y) ~ poly(x, 2) + rare',
  'log10(y) ~ scale(x) * rare',
  'sqrt(y) ~ I(center(x)^2)',
  'sqrt(y) ~ 0 + coded(x) + w',
  'I(1/y) ~ log(x)',
].flatMap((formula) => [{ formula }, { formula, weights: 'w' }]);

test.each(SPECS)('every kind of fold equals a real refit for $formula, weights $weights', (spec) => {
  const data = sample(40);
  expectRefits(data, spec, { count: 3, repeats: 2 });
  expectRefits(data, spec, { method: 'grouped', column: 'pair', count: 5 });
  expectRefits(data, spec, { count: 40 });
});

test('so do many folds, which are not gathered in one pass', () => {
  expectRefits(sample(200), { formula: 'log(y) ~ x + g', weights: 'w' }, { count: 70 }, ['forecast']);
});

test.each([
  { formula: 'y ~ . - time - rare - pair' },
  { formula: 'y ~ . - time - pair' },
  { formula: 'log(y) ~ . - time - rare - pair', weights: 'w' },
])('so does a large fit in plain doubles: $formula', (spec) => {
  const fit = expectRefits(sample(20_000, 14), spec, { method: 'grouped', column: 'pair', count: 4 }, [
    'forecast',
  ]);
  expect(fit.moments.exact).toBe(false);
});

test('with many rows and folds, reused centres and residuals are labelled approximate, and are close', () => {
  const fit = fitModel({ formula: 'log(y) ~ I(center(x)^2)' }, sample(20_000));
  const [many, few] = [250, 20].map((count) =>
    foldsFor(fit.rows, { method: 'random', count, repeats: 1, seed: 1 }),
  );
  expect([many, few].map((folds) => isApproximate(fit, folds, 'smearing'))).toEqual([true, false]);
  expectDigits(...[many, few].map((folds) => pooled(crossValidate(fit, folds, 'smearing')).mse), 3);
});

test('a wide model’s folds, solved several at a time, predict as real refits do', () => {
  const random = seededRandom(3);
  const column = () => series(500, () => random.normal());
  const predictors = Object.fromEntries(series(220, (k) => [`x${k}`, column()]));
  const spec = { formula: `y ~ ${Object.keys(predictors).join(' + ')}`, weights: 'w' };
  const fit = fitModel(spec, dataOf({ ...predictors, y: column(), w: series(500, (i) => 1 + (i % 3)) }));
  const folds = foldsFor(fit.rows, { method: 'random', count: 20, repeats: 1, seed: 1 });
  const predicted = foldPredictions(fit, folds, 'naive');
  for (const fold of [0, 15, 16, 19]) {
    const split = splitOf(folds, fold);
    expect(Array.from(split.testing, (row) => predicted[row])).toEqual(
      Array.from(refitPredictions(fit, split, 'naive'), (y) => expect.closeTo(y, 9)),
    );
  }
});
