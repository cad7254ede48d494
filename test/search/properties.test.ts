import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planModel, specFor } from '../../core/design/plan';
import { fitRows } from '../../core/estimators/least-squares/fitting';
import { criteria } from '../../core/model/likelihood';
import { comparable } from '../../core/model/scores';
import { seededRandom } from '../../core/numeric/random';
import { indices } from '../../core/numeric/sums';
import { formulaOf } from '../../core/search/pool';
import { ModelSpan } from '../../core/search/span';
import { dataOf } from '../support/data';
import { expectDigits } from '../support/digits';
import { search } from './support';

function simulate(seed, count) {
  const random = seededRandom(seed);
  const make = (value) => Array.from({ length: count }, (_, i) => value(i));
  const shared = make(random.normal);
  const [p, q, r, s, u, v, x] = indices(7).map(() =>
    make((i) => Math.exp(0.3 * (shared[i] + random.normal()))),
  );
  return dataOf({
    ...{ p, q, r, s, u, v, x },
    time: make(() => 1.7e9 + random.index(40_000)),
    a: random.shuffle(make((i) => 'abc'[i % 3])),
    b: random.shuffle(make((i) => 'mn'[i % 2])),
    w: make(() => 0.5 + random.uniform()),
    y: make((i) => Math.exp(0.5 * p[i] - 0.3 * q[i] + 0.3 * random.normal())),
  });
}

const RIGHT_SIDES = [
  'p + q + r + s + u + v + x',
  '0 + p + q + r + s + u + v',
  'p * a + q * b + a:b',
  'p * q * b',
  'p + q + I(p - 2 * q) + r + I(3 * r) + a',
  'time + I(time^2) + I(time / 3600) + p + b',
  '0 + a + b + p + q',
  '0 + p * a + b',
  'a / p + b:q + r',
  'a:b + poly(p, 2) + q',
];

const cases = fc.record({
  seed: fc.nat(),
  count: fc.constantFrom(7, 12, 40),
  right: fc.constantFrom(...RIGHT_SIDES),
  weights: fc.constantFrom(undefined, 'w'),
});

const check = (numRuns, holds) =>
  fc.assert(
    fc.property(cases, ({ seed, count, right, weights }) =>
      holds({ formula: `y ~ ${right}`, weights }, simulate(seed, count), seed),
    ),
    { seed: 7, numRuns },
  );

const refit = (spec, formula, { table, rows }) => fitRows(planModel(specFor(spec, formula), table), rows);

function hierarchicalSubsets({ terms, intercept }) {
  const subsets = indices(2 ** terms.length).map((bits) =>
    indices(terms.length).filter((t) => bits & (1 << t)),
  );
  const holdsParts = (subset) =>
    subset.every((t) =>
      terms.every(
        (other, k) => subset.includes(k) || !other.every((variable) => terms[t].includes(variable)),
      ),
    );
  return subsets.filter((subset) => (intercept || subset.length) && holdsParts(subset));
}

test('branch and bound equals refitting every subset', () =>
  check(60, (spec, data, seed) => {
    const forcedFormulas = seed % 3 ? [] : ['q'];
    const { subsets, pool } = search(
      spec,
      { kind: 'subsets', forcedFormulas, mostTerms: seed % 4 ? null : 3 },
      data,
    );
    const forced = pool.formula.terms.findIndex(
      (term) => forcedFormulas.length && term.length === 1 && term[0].name === 'q',
    );
    const best = new Map();
    for (const terms of hierarchicalSubsets(pool.formula)) {
      if ((forced >= 0 && !terms.includes(forced)) || (seed % 4 === 0 && terms.length > 3)) continue;
      const { sse } = refit(spec, formulaOf(pool, terms), data).solution;
      if (sse > 0) best.set(terms.length, Math.min(best.get(terms.length) ?? Infinity, sse));
    }
    expect(subsets.length).toBeGreaterThan(0);
    if (data.rows.length === 40) expect(subsets).toHaveLength(best.size);
    for (const { terms, sse } of subsets) expectDigits(sse, best.get(terms.length), 7);
  }));

test('every move that a ModelSpan weighs equals a real refit', () =>
  check(40, (spec, data, seed) => {
    const { pool } = search(spec, { kind: 'subsets', mostTerms: 1 }, data);
    const [random, allowed] = [seededRandom(seed), hierarchicalSubsets(pool.formula)];
    let now = allowed.at(-1);
    const span = new ModelSpan(pool, now);
    const differing = (a, b) => [...a.filter((t) => !b.includes(t)), ...b.filter((t) => !a.includes(t))];
    for (let step = 0; step < 15; step++) {
      const neighbours = allowed.filter((terms) => differing(terms, now).length === 1);
      const next = neighbours[random.index(neighbours.length)];
      const [term] = differing(next, now);
      const isAdded = next.length > now.length;
      const weighed = isAdded ? span.qualityWith(term) : span.qualityWithout(term);
      span[isAdded ? 'add' : 'remove'](term);
      const { kept, sse } = refit(spec, formulaOf(pool, (now = next)), data).solution;
      for (const quality of [weighed, span.quality])
        expectDigits([quality.rank, quality.sse], [kept.length, sse], 6);
    }
  }));

test('stepwise ends where no single change lowers the AIC of a real refit', () =>
  check(40, (spec, data) => {
    const { pool, path, chosen } = search(spec, { kind: 'stepwise' }, data);
    const { terms: last, sse } = path.steps.at(-1);
    const found = refit(spec, chosen, data);
    expectDigits(sse, found.solution.sse, 8);
    for (const terms of hierarchicalSubsets(pool.formula))
      if (
        new Set([...terms, ...last]).size === Math.min(terms.length, last.length) + 1 &&
        terms.length !== last.length
      )
        expect(criteria(refit(spec, formulaOf(pool, terms), data)).aic < criteria(found).aic - 1e-6).toBe(
          false,
        );
  }));

test('each form’s AIC is the leaderboard’s', () =>
  check(15, (spec, _, seed) => {
    const data = simulate(seed, 40);
    const { best, own } = search(spec, { kind: 'forms' }, data).forms;
    for (const form of [...best, own])
      expectDigits(form.aic, comparable(refit(spec, form.formula, data), 'naive').aic, 8);
    expect(best[0].aic).toBeLessThanOrEqual(own.aic);
  }));
