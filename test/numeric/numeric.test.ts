import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as tails from '../../core/numeric/distributions';
import { thin } from '../../core/blocks/marks/points';
import { Wide } from '../../core/numeric/double-double';
import { takeExponentials } from '../../core/numeric/exponentials';
import { quantiles } from '../../core/numeric/quantiles';
import { rankingOf } from '../../core/numeric/ranking';
import { seededRandom } from '../../core/numeric/random';
import { takeLogs } from '../../core/numeric/workspace';

test.each([
  ['pf(3.482, 2, 27)', tails.fUpperTail(3.482, 2, 27), 0.045149878019607],
  ['pf(900, 3, 200)', tails.fUpperTail(900, 3, 200), 7.9784786120833e-116],
  ['2 * pt(-2.5, 999980)', tails.tTwoSided(2.5, 999980), 0.01241948950534],
  ['qt(0.975, 6)', tails.tCritical(0.95, 6), 2.446911851145],
  ['pchisq(600, 500)', tails.chiSquareUpperTail(600, 500), 0.0013774718775282],
  ['qnorm(1e-20)', tails.normalQuantile(1e-20), -9.2623400897984],
])('upper tails and quantiles agree with R: %s', (_, got, want) => expect(got / want).toBeCloseTo(1, 9));

test('double-double keeps what a double drops', () => {
  expect(new Wide().set(1e16).add(1).add(-1e16).hi).toBe(1);
  const square = new Wide().set(2 ** 40 + 1).multiply(2 ** 40 + 1);
  expect(BigInt(square.hi) + BigInt(square.lo)).toBe((2n ** 40n + 1n) ** 2n);
  expect(Math.abs(new Wide().set(1).divide(3).multiply(3).add(-1).hi)).toBeLessThan(1e-31);
});

test('quantiles equal those read off the sorted values', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 60 }), (values) => {
      const sorted = values.toSorted((a, b) => a - b);
      const probabilities = [0, 0.25, 0.3, 0.5, 0.75, 1];
      const found = quantiles(values, probabilities);
      probabilities.forEach((p, k) => {
        const at = p * (values.length - 1);
        expect(found[k]).toBeCloseTo(
          (1 - (at % 1)) * sorted[Math.floor(at)] + (at % 1) * sorted[Math.ceil(at)],
          10,
        );
      });
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('thinning keeps the extremes and a lone outlier', () => {
  const random = seededRandom(1);
  const x = Array.from({ length: 50_000 }, () => random.normal());
  const y = x.map((value) => value + 0.1 * random.normal());
  [x[777], y[777]] = [-2, 2];
  const kept = thin(x, y);
  expect(kept.length).toBeLessThan(4000);
  expect(kept).toContain(777);
  for (const values of [x, y])
    for (const end of [Math.min, Math.max])
      expect(kept).toContain(values.indexOf(values.reduce((a, b) => end(a, b))));
});

test('logarithms agree with Math.log to the last place, on every kind of number', () => {
  const random = seededRandom(5);
  const spread = (width) => Array.from({ length: 3000 }, () => Math.exp(width * (random.uniform() - 0.5)));
  const values = [
    1,
    0,
    -1,
    NaN,
    Infinity,
    5e-324,
    1e-310,
    Number.MAX_VALUE,
    2,
    ...[1e-9, 2, 1400].flatMap(spread),
  ];
  const logs = Float64Array.from(values);
  takeLogs(logs, logs.length);
  values.map(Math.log).forEach((want, i) => {
    if (!Number.isFinite(want)) expect(logs[i]).toBe(want);
    else expect(Math.abs(logs[i] - want)).toBeLessThanOrEqual(Number.EPSILON * Math.abs(want));
  });
});

test.each([
  ['normal', (z) => z],
  ['far from 0, with heavy tails', (z) => 1e9 + Math.sinh(6 * z)],
  ['mostly tied', (z) => (z > 2.9 ? z : 0)],
  ['whole', (z) => Math.round(2 * z)],
  ['gappy and unbounded', (z) => (z > 1 ? NaN : z < -2 ? -Infinity : z)],
])('a ranking of many values agrees with sorting them: %s', (_, shape) => {
  const random = seededRandom(2);
  const values = Float64Array.from({ length: 30_001 }, () => shape(random.normal()) + 0);
  const sorted = values.filter((value) => value === value).sort();
  const { count, at, below } = rankingOf(values);
  expect(Float64Array.from({ length: count }, (_, k) => at(k))).toEqual(sorted);
  for (let k = 0; k < count; k += 997) expect(below(sorted[k])).toBe(sorted.indexOf(sorted[k]));
  if (count === values.length) expect(quantiles(values, [0.5])).toEqual([sorted[15_000]]);
});

test('exponentials agree with Math.exp to the last place, from underflow to overflow', () => {
  const random = seededRandom(6);
  const spread = (width) => Array.from({ length: 3000 }, () => width * (random.uniform() - 0.5));
  const ends = [0, NaN, Infinity, -Infinity, 1e300, -1e300, 709.78, 709.79, -708.4, -745.1, -745.2];
  const values = [...ends, ...[1e-9, 2, 40, 100, 1600].flatMap(spread)];
  const powers = Float64Array.from(values);
  takeExponentials(powers);
  values.map(Math.exp).forEach((want, i) => {
    if (!Number.isFinite(want) || want === 0 || want === 1) expect(powers[i]).toBe(want);
    else
      expect(Math.abs(powers[i] - want)).toBeLessThanOrEqual(
        Math.max(Number.MIN_VALUE, Number.EPSILON * want),
      );
  });
});
