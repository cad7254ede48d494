import { describe, expect, test } from 'vitest';
import { coefficients } from '../../core/fit/combination';
import { fitModel } from '../../core/fit/fit';
import { leverages } from '../../core/fit/per-row';
import { covarianceFor } from '../../core/fit/robust';
import * as statistics from '../../core/fit/statistics';
import { comparable, jackknife } from '../../core/predict/scores';
import fits from '../reference/fits.json';
import nist from '../reference/nist.json';
import { expectDigits } from '../support/digits';
import { dataFromText } from '../support/data';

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
    const { rSquared, adjustedRSquared, overallF, aic, bic } = statistics;
    expectDigits(
      [rSquared(fit), adjustedRSquared(fit), overallF(fit).f, aic(fit), bic(fit)],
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
