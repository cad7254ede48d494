import { expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { printFormula } from '../../core/formula/print-formula';
import { regress } from '../../core/linear/solve';
import { seededRandom } from '../../core/numeric/random';
import { searchForms } from '../../core/search/forms';
import { ESTIMATE_ERROR, neighbourEstimator } from '../../core/search/neighbours';
import { dataOf, noise, series } from '../support/data';

const columns = noise(120, 30, 5);
const RESPONSE = 32;

function momentsWith(extra) {
  const terms = series(30, (j) => `x${j + 1}`).join(' + ');
  return fitModel({ formula: `y ~ ${terms} + extra` }, dataOf({ ...columns, extra })).moments;
}

test('estimates stay close to solving, all along a walk among the models', () => {
  const moments = momentsWith(columns.x1.map((x, i) => x + 0.02 * Math.sin(i)));
  const estimate = neighbourEstimator(moments);
  const random = seededRandom(1);
  let base = [0];
  for (let step = 0; step < 300; step++) {
    const toggled = series(3, () => 1 + (Math.floor(1e6 * Math.abs(random.normal())) % 31));
    const next = series(RESPONSE, (k) => k).filter((k) => base.includes(k) !== toggled.includes(k));
    const ratio = estimate(base, next, RESPONSE) / regress(moments, next, RESPONSE).sse;
    expect(Math.abs(ratio - 1)).toBeLessThan(ESTIMATE_ERROR / 1000);
    base = next;
  }
});

test('there is no estimate with an aliased column, or of a perfect fit', () => {
  const aliased = neighbourEstimator(momentsWith(columns.x1.map((x, i) => x + columns.x2[i])));
  expect(aliased([0, 1, 2], [0, 1, 2, 31], RESPONSE)).toBeNaN();
  expect(aliased([0, 1, 2, 31], [0, 1, 2, 3, 31], RESPONSE)).toBeNaN();
  expect(aliased([0, 1, 2], [0, 1, 31], RESPONSE)).toBeGreaterThan(0);
  const perfect = neighbourEstimator(momentsWith(columns.y.map((y, i) => y - columns.x1[i])));
  expect(perfect([0, 1], [0, 1, 31], RESPONSE)).toBeNaN();
});

test('a wide search finds the true form, and lists what refitting gives', () => {
  const positive = Object.entries(columns).map(([name, z]) => [name, z.map((value) => Math.exp(value / 2))]);
  const y = columns.y.map((e, i) => Math.exp(columns.x1[i] + columns.x2[i] + 0.05 * e));
  const data = dataOf({ ...Object.fromEntries(positive), y });
  const formula = `y ~ ${series(30, (j) => `x${j + 1}`).join(' + ')}`;
  const { best } = searchForms(fitModel({ formula }, data), data.rows, () => undefined);
  expect(printFormula(best[0].formula)).toMatch(/^log\(y\) ~ log\(x1\) \+ log\(x2\) \+/);
  expect(best).toHaveLength(10);
  for (const form of best)
    expect(form.sse / fitModel({ formula: printFormula(form.formula) }, data).solution.sse).toBeCloseTo(
      1,
      10,
    );
});
