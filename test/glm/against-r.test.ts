import { describe, expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { nestedRatioTest, termTests } from '../../core/estimators/glm/likelihood-ratio';
import {
  cooksDistances,
  devianceResiduals,
  leverages,
  pearsonResiduals,
} from '../../core/estimators/glm/per-row';
import { quantileResiduals } from '../../core/estimators/glm/quantile-residuals';
import { separationOf } from '../../core/estimators/glm/separation';
import { deviance, dispersion, nullDeviance, theta } from '../../core/estimators/glm/statistics';
import { coefficients } from '../../core/infer/estimates';
import { intervalsFor } from '../../core/infer/intervals';
import { adjustedMeans, tukeyPairs } from '../../core/infer/means';
import { predictorNamed } from '../../core/model/grid';
import { criteriaOnY, criteria } from '../../core/model/likelihood';
import { deletedPredictions } from '../../core/model/own-predictions';
import { normalQuantile } from '../../core/numeric/distributions';
import { seededRandom } from '../../core/numeric/random';
import { filterRows } from '../../core/table/rows';
import { columnNamed } from '../../core/table/table';
import reference from '../reference/glm.json';
import { dataFromText } from '../support/data';
import { expectDigits } from '../support/digits';

const data = dataFromText(reference.csv);
const named = (cases) => cases.map((each) => [(each.spec ?? each.full).formula, each]);
const field = (records, name) => records.map((record) => record[name]);
const expectFirst = (got, want) => expectDigits(got.subarray(0, want.length), want, 8);

describe.each(named(reference.cases))('%s', (_, want) => {
  const fitted = () => fitModel(want.spec, data);

  test('has the estimates, errors and likelihood of R', () => {
    const fit = fitted();
    const table = coefficients(fit);
    expectDigits(field(table, 'estimate'), want.estimates, 8);
    expectDigits(field(table, 'standardError'), want.errors, 8);
    expectDigits(field(table, 'p'), want.p, 6, 0);
    for (const [errors, values] of Object.entries(want.robust))
      expectDigits(field(coefficients(fit, 0.95, fit.covariance(errors)), 'standardError'), values, 8);
    expectDigits(
      [deviance(fit), nullDeviance(fit), criteriaOnY(fit).aic, dispersion(fit), theta(fit)],
      [want.deviance, want.nullDeviance, want.aic, want.dispersion, want.theta],
      8,
    );
    expect(separationOf(fit)).toBeUndefined();
  });

  test('has its figures per row', () => {
    const fit = fitted();
    expectFirst(fit.predict(data, 'forecast'), want.predicted);
    expectFirst(intervalsFor(fit, data, 0.95).mean.lower, want.lower);
    expectFirst(leverages(fit), want.leverages);
    expectFirst(pearsonResiduals(fit), want.pearson);
    expectFirst(devianceResiduals(fit), want.residuals);
    expectFirst(cooksDistances(fit), want.cook);
    const { below, upTo } = want.ranks;
    const random = seededRandom(5);
    const ranks = below.map((low, i) => low + random.uniform() * (upTo[i] - low));
    expectDigits(quantileResiduals(fit, 5), ranks.map(normalQuantile), 6, 1e-7);
  });

  test.runIf(want.terms)('has the likelihood-ratio tests of car', () => {
    const tests = termTests(fitted());
    expect(field(tests, 'df')).toEqual(want.terms.df);
    expectDigits(field(tests, 'chiSquared'), want.terms.chiSquared, 7);
    // A tiny p magnifies what R leaves of the error in θ.
    expectDigits(field(tests, 'p'), want.terms.p, 6, 0);
  });
});

test.each(named(reference.nested))(
  '%s is tested against a smaller model',
  (_, { reduced, full, ...want }) => {
    const got = nestedRatioTest(fitModel(reduced, data), fitModel(full, data));
    for (const [name, value] of Object.entries(want)) expectDigits(got[name], value, 7, 0);
  },
);

test.each([
  ['poisson(count ~ x)', 'negbin(count ~ x + a)', 'different kinds'],
  ['poisson(count ~ x)', 'poisson(count ~ x + a + offset(log(hours)))', 'offsets differ'],
  ['poisson(count ~ year)', 'poisson(count ~ x + a)', 'cannot reproduce year'],
])('%s is not nested in %s', (reduced, full, reason) => {
  const fits = [reduced, full].map((formula) => fitModel({ formula }, data));
  expect(nestedRatioTest(...fits).reason).toContain(reason);
});

test.each(named(reference.leftOut))('%s predicts each row from a refit without it', (_, want) => {
  expectFirst(deletedPredictions(fitModel(want.spec, data), 'forecast'), want.predicted);
});

test.each(named(reference.means))('%s has the means and pairs of emmeans', (_, want) => {
  const fit = fitModel(want.spec, data);
  const asked = [fit, predictorNamed(fit, 'a'), 0.95, fit.covariance()];
  const means = adjustedMeans(...asked);
  const pairs = tukeyPairs(...asked);
  expectDigits(field(means, 'estimate'), want.means, 8);
  expectDigits(field(means, 'standardError'), want.errors, 8);
  expectDigits(field(pairs, 'estimate'), want.differences, 8);
  expectDigits(field(pairs, 'p'), want.p, 5, 1e-8);
  expectDigits(field(pairs, 'lower'), want.lower, 4);
});

test('least squares carries an offset too', () => {
  const fit = fitModel({ formula: 'log(cost) ~ x + a + offset(log(hours))' }, data);
  const { estimates, aic, lower, leftOut } = reference.line;
  expectDigits(field(coefficients(fit), 'estimate'), estimates);
  expectDigits(criteria(fit).aic, aic);
  expectFirst(intervalsFor(fit, data, 0.95).observation().lower, lower);
  expectFirst(deletedPredictions(fit, 'naive'), leftOut);
});

test.each(named(reference.limits))('%s keeps the limits of the coefficients that have one', (_, want) => {
  const fit = fitModel(want.spec, data);
  const table = coefficients(fit);
  expectDigits(field(table, 'estimate'), want.estimates, 8);
  expectDigits(field(table, 'standardError'), want.errors, 8);
  expectDigits([deviance(fit), criteria(fit).aic], [want.deviance, want.aic], 8);
  expectDigits(termTests(fit)[0].chiSquared, want.chiSquared, 7);
  const { codes, levels } = columnNamed(data.table, 'a');
  const { rows, terms } = separationOf(fit);
  expect(rows).toEqual(filterRows(data.rows, (row) => levels[codes[row]] === 'cedar'));
  expect(field(terms, 'name')).toEqual(['a']);
});
