import { afterEach, expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { coefficients } from '../../core/infer/estimates';
import { installHost } from '../../core/runtime/host';
import { SENT } from '../../electron/engine/protocol';
import { Turns } from '../../electron/engine/turns';
import { dataOf, series } from '../support/data';
import { expectDigits } from '../support/digits';

afterEach(() => installHost({ checkpoint: () => undefined }));

const ROWS = 9000;
const x = series(ROWS, (i) => i % 97);
const z = series(ROWS, (i) => Math.sin(i));
const dataFor = (slope) => dataOf({ x, z, g: x.map((v) => v % 7), y: x.map((v, i) => slope * v - z[i]) });
const slopes = (formula, data) =>
  coefficients(fitModel({ formula }, data))
    .slice(-2)
    .map(({ estimate }) => estimate);

/** Runs `outer`, and `inner` within each of its checkpoints. */
function interleave(outer, inner, kind = 'query') {
  const signals = new Int32Array(SENT + 1);
  const outcomes = [[], []];
  let isInner = false;
  const turns = new Turns({
    signals,
    receive: () => ({ slot: 1, request: { kind, args: inner } }),
    carryOut: ({ args }) => args(),
    answer: (slot, { outcome }) => outcomes[slot].push(outcome),
  });
  installHost({
    checkpoint() {
      if (isInner) return;
      isInner = true;
      signals[SENT] = 2 + outcomes[1].length;
      turns.checkpoint();
      isInner = false;
    },
  });
  turns.take({ slot: 0, request: { kind: 'query', args: outer } });
  return outcomes;
}

test.each(['y ~ x + z', 'y ~ x + z | g', 'lasso(y ~ x + z, lambda = 1e-12)'])(
  'another fit within every checkpoint of %s disturbs neither',
  (formula) => {
    const [[outer], inner] = interleave(
      () => slopes(formula, dataFor(2)),
      () => slopes(formula, dataFor(5)),
    );
    expect(inner.length).toBeGreaterThan(3);
    expectDigits(outer.value, [2, -1]);
    for (const { value } of inner) expectDigits(value, [5, -1]);
  },
);

test('a query waits for a fit that is under way, and a command makes its own', () => {
  const statuses = (kind) => {
    const data = dataFor(2);
    const fit = () => slopes('y ~ x + z', data);
    return interleave(fit, fit, kind)[1].map(({ status }) => status);
  };
  expect(statuses('query')).toContain('cancelled');
  expect(statuses('command')).not.toContain('cancelled');
});
