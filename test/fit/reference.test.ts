import { describe, expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { leverages } from '../../core/estimators/least-squares/per-row';
import { coefficients } from '../../core/infer/estimates';
import { covarianceFor } from '../../core/model/fit';
import { comparable, jackknife } from '../../core/model/scores';
import { dataFromText } from '../support/data';
import { expectDigits } from '../support/digits';
import { criteria } from '../../core/model/likelihood';
import * as statistics from '../../core/estimators/least-squares/statistics';
import fits from '../reference/fits.json';
import nist from '../reference/nist.json';

const field = (rows, key) => rows.map((row) => row[key]);

test.each(nist)('NIST $name has 13 correct digits', ({ formula, data, estimates, errors, sigma, r2 }) => {
  const fit = fitModel({ formula }, dataFromText(data));
  const found = coefficients(fit);
  expectDigits(field(found, 'estimate'), estimates.map(Number), 13, 0);
  expectDigits(field(found, 'standardError'), errors.map(Number), 13, 0);
  expectDigits(Math.sqrt(statistics.residualVariance(fit)), Number(sigma), 13, 0);
  expectDigits(statistics.rSquared(fit), Number(r2), 13, 0);
});

describe.each(fits.models.map((model) => [JSON.stringify(model.spec), model]))('%s', (_, want) => {
  const data = dataFromText(fits.csv);

  test('is R’s lm', () => {
    const fit = fitModel(want.spec, data);
    expect(field(fit.encoding.columns, 'name')).toEqual(want.terms);
    expect(fit.rows.length).toBe(want.n);
    expectDigits(field(coefficients(fit), 'estimate'), want.estimates);
    expectDigits(field(coefficients(fit), 'standardError'), want.errors);
    const { rSquared, adjustedRSquared, overallF } = statistics;
    expectDigits(
      [rSquared(fit), adjustedRSquared(fit), overallF(fit).f, criteria(fit).aic, criteria(fit).bic],
      [want.r2, want.adjusted, want.f, want.aic, want.bic],
    );
    expectDigits(leverages(fit).slice(0, 5), want.leverages);
    for (const [kind, errors] of Object.entries(want.robust ?? {})) {
      const robust = coefficients(fit, 0.95, covarianceFor(fit, kind.toLowerCase()));
      expectDigits(field(robust, 'standardError').filter(Number.isFinite), errors, 7);
    }
  });

  test('scores on y as R’s refits do', () => {
    const fit = fitModel(want.spec, data);
    expectDigits(comparable(fit, 'forecast').aic, want.aicOnY);
    for (const [method, { r2, press }] of Object.entries(want.scores)) {
      expectDigits(comparable(fit, method).r2, r2);
      expectDigits(jackknife(fit, method).press, press);
    }
  });
});
