import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { hasFixedSpan } from '../../core/estimators/least-squares/fixed-span';
import { fittedValues, leverages, residuals } from '../../core/estimators/least-squares/per-row';
import { solveWithout } from '../../core/estimators/least-squares/solving';
import { overallF } from '../../core/estimators/least-squares/statistics';
import { coefficients } from '../../core/infer/estimates';
import { linearValues } from '../../core/linear/along-rows';
import { momentsOf } from '../../core/linear/moments';
import { solve } from '../../core/linear/solve';
import { coefficientsOf, responseColumn } from '../../core/linear/system';
import { rank } from '../../core/model/fit';
import { seededRandom } from '../../core/numeric/random';
import { indices } from '../../core/numeric/sums';
import { filterRows, subtractRows } from '../../core/table/rows';
import { dataOf } from '../support/data';
import { expectDigits } from '../support/digits';

function simulated(seed, count) {
  const random = seededRandom(seed);
  const column = (make) => Array.from({ length: count }, (_, i) => make(i));
  const x = column(() => 20 + 60 * random.uniform());
  const z = column(() => random.normal());
  const g = column((i) => 'abc'[i % 3]);
  const h = column((i) => `h${i % 7}`);
  const y = column((i) => 5 + 0.1 * x[i] + z[i] * (i % 3) + random.normal());
  return { x, z, g, h, y, w: column(() => 0.5 + random.uniform()) };
}

const seeds = fc.integer({ min: 1, max: 1e6 });
const check = (property) => fc.assert(property, { seed: 7, numRuns: 15 });

test('fitted values and the overall F do not depend on coding, units or reference level', () =>
  check(
    fc.property(
      seeds,
      fc.constantFrom('x', 'center(x)', 'scale(x)', 'coded(x)', 'I((x - 32)/1.8)'),
      fc.constantFrom('treatment', 'effect'),
      fc.constantFrom('a', 'b', 'c'),
      (seed, x, coding, reference) => {
        const data = dataOf(simulated(seed, 101));
        const plain = fitModel({ formula: 'y ~ (x + I(x^2)) * g + h * z' }, data);
        const factors = [
          { column: 'g', coding, reference },
          { column: 'h', coding },
        ];
        const other = fitModel({ formula: `y ~ (${x} + I(${x}^2)) * g + h * z`, factors }, data);
        expectDigits(fittedValues(other), fittedValues(plain), 10);
        expectDigits(overallF(other).f, overallF(plain).f, 10);
      },
    ),
  ));

test('the scale of the weights does not matter', () =>
  check(
    fc.property(seeds, (seed) => {
      const columns = simulated(seed, 50);
      const data = dataOf({ ...columns, v: columns.w.map((w) => 1e6 * w) });
      const [a, b] = ['w', 'v'].map((weights) =>
        coefficients(fitModel({ formula: 'y ~ x * h', weights }, data)),
      );
      for (const key of ['estimate', 'standardError'])
        expectDigits(
          a.map((row) => row[key]),
          b.map((row) => row[key]),
        );
    }),
  ));

test.each([undefined, 'w'])(
  'plain doubles on many rows agree with double-double (weights: %s)',
  (weights) => {
    const columns = simulated(3, 60_001);
    const fit = fitModel({ formula: 'y ~ x * g + z * h + I(x^2)', weights }, dataOf(columns));
    expect(fit.moments.exact).toBe(false);
    const w = weights && Float64Array.from(columns.w);
    const exact = solve(
      momentsOf(fit.layout, fit, true, w),
      indices(responseColumn(fit)),
      responseColumn(fit),
    );
    expectDigits(fit.solution.coefficients.hi, exact.coefficients.hi, 10);
    const [e, h] = [residuals(fit), leverages(fit)];
    expectDigits(
      h.reduce((sum, value) => sum + value),
      rank(fit),
      10,
    );
    expectDigits(
      e.reduce((sum, value, i) => sum + value * value * (w?.[i] ?? 1), 0),
      exact.sse,
      10,
    );
  },
);

test('many ill-conditioned rows are summed again in double-double', () => {
  const t = indices(200_000).map((i) => 1.7e9 + i);
  // y = 3 + 2s + s² with s = t − t₀, which doubles hold exactly.
  const y = t.map((value) => 3 + 2 * (value - t[0]) + (value - t[0]) ** 2);
  const data = dataOf({ t, y, hours: t.map((value) => value / 3600) });
  const fit = fitModel({ formula: 'y ~ t + I(t^2) + hours' }, data);
  expectDigits(
    coefficients(fit).map(({ estimate }) => estimate),
    [3 - 2 * 1.7e9 + 1.7e9 ** 2, 2 - 2 * 1.7e9, 1, null],
    13,
  );
});

test('subtracting rows gives the fit to the others, also when a level goes with them', () =>
  check(
    fc.property(seeds, fc.constantFrom(60, 30_000), (seed, count) => {
      const data = dataOf(simulated(seed, count));
      const spec = { formula: 'y ~ poly(x, 2) + h', weights: 'w' };
      const removed = filterRows(data.rows, (row) => row % 7 === seed % 7 || row < 4);
      const remaining = subtractRows(data.rows, removed);
      const held = { ...data, rows: removed.subarray(0, 9) };
      const shortcut = linearValues(coefficientsOf(solveWithout(fitModel(spec, data), removed)), held).fitted;
      const refit = linearValues(fitModel(spec, { ...data, rows: remaining }).coefficients, held).fitted;
      expect(refit.some(Number.isNaN)).toBe(true);
      expectDigits(shortcut, refit, 8);
    }),
  ));

test('a model depends on its learned centres only where lower-order terms are absent', () => {
  const data = dataOf(simulated(1, 40));
  const isFixed = (formula) => hasFixedSpan(fitModel({ formula }, data));
  expect(['y ~ scale(x) * g', 'y ~ poly(x, 2)', 'y ~ coded(x) + I(coded(x)^2)'].map(isFixed)).toEqual([
    true,
    true,
    true,
  ]);
  expect(['y ~ I(center(x)^2)', 'y ~ 0 + poly(x, 2)', 'y ~ center(x):g'].map(isFixed)).toEqual([
    false,
    false,
    false,
  ]);
});
