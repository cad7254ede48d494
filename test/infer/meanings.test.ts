import { expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { coefficientMeanings } from '../../core/results/equation/meanings';
import { dataOf } from '../support/data';

const rows = [1, 2, 3, 4, 5].flatMap((x) =>
  [10, 30].flatMap((z) => ['a', 'b'].flatMap((g) => ['u', 'v'].map((h) => ({ x, z, g, h })))),
);
const EFFECT = [{ column: 'g', coding: 'effect' }];
const line = ({ x, g }) => 1 + 2 * x + (g === 'b' ? 4 + 3 * x : 0);
const cells = ({ g, h }) => ({ au: 10, bu: 14, av: 11, bv: 21 })[g + h];
const power = ({ x, g }) => 5 * x ** 2 * (g === 'b' ? 1.25 : 1);
const parabola = ({ x }) => 7 + 12 * x - 2 * x * x;
const NONE = /no plain meaning alone/;

// The rows follow each rule exactly, so every figure can be worked out from it.
test.each([
  ['y ~ g * h', cells, '(Intercept)', 'For g a and h u, the fitted mean of y is 10.'],
  ['y ~ g * h', cells, 'gb', 'For h u, y is 4 higher for g b than for a.'],
  ['y ~ g * h', cells, 'gb:hv', 'The difference in y, g b minus a, is 6 higher for h v than for u.'],
  [
    'y ~ g * h',
    cells,
    'hv',
    'Averaged equally over the levels of g, y is 4 higher for h v than for u.',
    EFFECT,
  ],
  [
    'y ~ g * h',
    cells,
    'ga',
    'For h u, y is 2 lower for g a than for the average of the levels of g.',
    EFFECT,
  ],
  ['y ~ 0 + g * h', cells, 'gb', 'For g b and h u, the fitted mean of y is 14.'],
  ['y ~ g / h', cells, 'gb:hv', 'For g b, y is 7 higher for h v than for u.'],
  ['y ~ g:h', cells, 'ga:hu', /cannot separate it from g b × h v/],
  ['y ~ x * g', line, 'x', 'For g a, y is 2 higher with each rise of 1 in x.'],
  ['y ~ x * g', line, 'gb', 'At x = 0 (outside the data), y is 4 higher for g b than for a.'],
  ['y ~ center(x) * g', line, 'gb', 'At x = 3 (its mean), y is 13 higher for g b than for a.'],
  ['y ~ x * g', line, 'x:gb', 'The slope of y against x is 3 higher for g b than for a.'],
  ['y ~ g / x', line, 'gb:x', 'For g b, y is 5 higher with each rise of 1 in x.'],
  [
    'y ~ coded(z)',
    ({ z }) => z / 2,
    'coded(z)',
    /5 higher with each rise of 10 in z \(one coded unit\); from its low end to its high end, y is 10 higher/,
  ],
  [
    'y ~ x + z + I(x * z)',
    ({ x, z }) => x + x * z,
    'x',
    'At z = 0 (outside the data), y is 1 higher with each rise of 1 in x.',
  ],
  [
    'y ~ log(x) * z',
    ({ x, z }) => z * (3 + Math.log(x)),
    'z',
    'At x = 1, y is 3 higher with each rise of 1 in z.',
  ],
  [
    'log(y) ~ log(x) + g',
    power,
    'log(x)',
    'On average, y is 2.01% higher with each 1% rise in x: an elasticity of 2.',
  ],
  ['log10(y) ~ log(x) + g', power, 'log(x)', /2\.01% higher .* elasticity of 2\./],
  ['log(y) ~ log10(x) + g', power, 'log10(x)', /2\.01% higher .* elasticity of 2\./],
  ['log10(y) ~ log(x) + g', power, 'gb', 'On average, y is 25% higher for g b than for a.'],
  ['log(y) ~ x', ({ x }) => 0.5 ** x, 'x', 'On average, y is 50% lower with each rise of 1 in x.'],
  [
    'log(y + 1) ~ x',
    ({ x }) => Math.exp(x) - 1,
    'x',
    'On average, log(y + 1) is 1 higher with each rise of 1 in x.',
  ],
  [
    'y ~ log10(x)',
    ({ x }) => 100 * Math.log(x),
    'log10(x)',
    'On average, y is 0.995 higher with each 1% rise in x.',
  ],
  ['sqrt(y) ~ x', ({ x }) => (3 + x) ** 2, '(Intercept)', /mean of sqrt\(y\) is 3, which puts y at 9\./],
  ['I(1/y) ~ x', ({ x }) => 1 / (1 + 2 * x), 'x', /1\/y is 2 higher \(so y is lower\)/],
  ['y ~ x + I(x^2)', parabola, 'x', /^At x = 0 \(outside the data\), the slope of y is 12 /],
  ['y ~ x + I(x^2)', parabola, 'I(x^2)', /bends downward: its slope falls by 4 with each rise of 1 in x/],
  ['y ~ poly(x, 2)', parabola, 'poly(x, 2)2', NONE],
  ['y ~ poly(x, 2)', parabola, 'poly(x, 2)1', /^It is 0/],
  ['y ~ x + log(x)', parabola, 'x', NONE],
  ['y ~ I(1/x)', parabola, '(Intercept)', NONE],
])('%s: %#', (formula, rule, term, said, factors = []) => {
  const columns = Object.fromEntries([...'xzgh'].map((key) => [key, rows.map((row) => row[key])]));
  const fit = fitModel({ formula, factors }, dataOf({ ...columns, y: rows.map(rule) }));
  const sentence = `${coefficientMeanings(fit)[fit.encoding.columns.findIndex(({ name }) => name === term)].text}.`;
  expect(sentence).toEqual(typeof said === 'string' ? said : expect.stringMatching(said));
});
