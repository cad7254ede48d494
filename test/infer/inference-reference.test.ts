import { describe, expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { anova } from '../../core/estimators/least-squares/anova';
import { lackOfFit } from '../../core/estimators/least-squares/lack-of-fit';
import { nestedTest } from '../../core/estimators/least-squares/nested';
import { standardized } from '../../core/estimators/least-squares/standardized';
import { tukey } from '../../core/numeric/studentized-range';
import { rowsOf } from '../support/blocks';
import { dataFromText } from '../support/data';
import { expectDigits } from '../support/digits';
import { projectWith } from '../support/projects';
import answers from '../reference/inference.json';
import { meansTables } from '../support/results';

const data = dataFromText(answers.csv);
const pluck = (rows, key) => rows.map((row) => row[key]);

describe.each(answers.anovas)('ANOVA of $spec.formula $spec.weights', ({ spec, types, robust }) => {
  test.each([1, 2, 3].filter((type) => types[type - 1]))('type %i', (type) => {
    const tests = anova(fitModel(spec, data), type);
    for (const [key, want] of Object.entries(types[type - 1]))
      expectDigits(pluck(tests, key), want, 7, key === 'p' ? 0 : 1e-9);
  });

  if (robust)
    test.each([2, 3])('type %i with robust errors', (type) => {
      const tests = pluck(anova(fitModel(spec, data), type, 'hc1'), 'robust');
      for (const key of ['f', 'p']) expectDigits(pluck(tests, key), robust[type - 2][key], 7, 0);
    });
});

test.each(answers.means)('means of $factor in $spec.formula', ({ spec, factor, errors, means, pairs }) => {
  const blocks = meansTables(...projectWith(data, { ...spec, standardErrors: errors }), { means: factor });
  for (const [key, want] of Object.entries(means)) expectDigits(pluck(rowsOf(blocks, 'means'), key), want);
  if (!pairs) return;
  const rows = rowsOf(blocks, 'pairs');
  expect(pluck(rows, 'contrast')).toEqual(pairs.contrast);
  for (const key of ['estimate', 'std_error']) expectDigits(pluck(rows, key), pairs[key]);
  // R's own ptukey is good to about 1e-8, and its qtukey to 1e-4.
  expectDigits(pluck(rows, 'p_tukey'), pairs.p_tukey, 6, 1e-7);
  expectDigits(pluck(rows, 'upper'), pairs.upper, 5, 1e-5);
});

test.each(answers.nested)('$reduced.formula within $full.formula', ({ reduced, full, df, f, p, robust }) => {
  const result = nestedTest(fitModel(reduced, data), fitModel(full, data), 'hc1');
  expectDigits([result.df, result.f, result.p, result.robust.f], [df, f, p, robust], 7, 0);
});

test.each(answers.lack)('lack of fit of $spec.formula', ({ spec, df, f, p }) => {
  const result = lackOfFit(fitModel(spec, data));
  expectDigits([result.lack.df, result.pure.df, result.f, result.p], [...df, f, p]);
});

test.each(answers.standardized)('standardized $spec.formula $spec.weights', ({ spec, figures }) => {
  const estimates = standardized(fitModel(spec, data), 0.95).estimates.slice(1);
  expectDigits(
    estimates.map(({ estimate, standardError }) => [estimate, standardError]),
    figures,
  );
});

test('the studentized range agrees with ptukey', () => {
  for (const { t, k, df, p } of answers.ranges) expectDigits(tukey(k, df).p(t), p, 5, 1e-6);
});

test('the studentized range for 1 degree of freedom, which R lacks, agrees with the printed tables', () => {
  expect(Math.SQRT2 * tukey(3, 1).critical(0.95)).toBeCloseTo(26.98, 2);
  expect(Math.SQRT2 * tukey(10, 1).critical(0.95)).toBeCloseTo(49.07, 2);
});
