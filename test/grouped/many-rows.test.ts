import { expect, test } from 'vitest';
import { seededRandom } from '../../core/numeric/random';
import { tableRows } from '../support/blocks';
import { series } from '../support/data';
import { expectDigits } from '../support/digits';
import { projectOf } from '../support/projects';

// Many rows take other paths than few: plain doubles, several parts, and scores formed as the rows stream.
const ROWS = 401;
const COPIES = 251;
const random = seededRandom(5);
const column = (value) => series(ROWS, value);
const few = {
  ...Object.fromEntries(series(9, (j) => [`x${j}`, column(() => 1000 * j + random.uniform())])),
  worker: column((i) => i % 40),
  firm: column(() => Math.floor(7 * random.uniform())),
  ofWorker: column((i) => Math.sin(i % 40)),
  mostlyOfWorker: column((i) => Math.cos(i % 40) + 1e-4 * random.uniform()),
  chained: column((i) => Math.floor(((i % 40) + (i % 3)) / 2)),
  w: column(() => 0.5 + random.uniform()),
  y: column(() => random.uniform()),
};
const many = Object.fromEntries(
  Object.entries(few).map(([name, values]) => [name, series(ROWS * COPIES, (i) => values[i % ROWS])]),
);

test.each([undefined, 'w'])(
  'copying every row keeps the slopes and their sandwich (weights: %s)',
  (weights) => {
    const formula = `y ~ ${series(9, (j) => `x${j}`).join(' + ')} + ofWorker | worker + firm`;
    const standardErrors = { kind: 'cluster', columns: ['worker'] };
    const [small, large] = [few, many].map((data) =>
      tableRows(projectOf(data, [{ formula, weights, standardErrors }]), 'coefficients'),
    );
    // Only (n − 1)/(n − K) differs. K counts nine slopes and seven firms, since workers are nested in the clusters.
    const correction = (n) => Math.sqrt((n - 1) / (n - 16));
    expect(large[9].estimate).toBeNaN();
    for (let j = 0; j < 9; j++) {
      expectDigits(large[j].estimate, small[j].estimate);
      expectDigits(large[j].std_error / correction(ROWS * COPIES), small[j].std_error / correction(ROWS));
    }
  },
);

// Few columns are solved by subtracting cross-products, unless the factors leave too little of one.
test.each([
  ['y ~ x1 + x2 + x8 | worker + firm', undefined],
  ['y ~ x1 + x2 + x8 | worker + firm', 'w'],
  ['y ~ x1 * x2 | worker', 'w'],
  ['y ~ x1 + x2 | worker + chained', undefined],
  ['y ~ x1 + x2 | worker + chained + firm', 'w'],
  ['y ~ x1 + mostlyOfWorker | worker + firm', undefined],
  ['mostlyOfWorker ~ x1 + x2 | worker + firm', undefined],
])('copying every row keeps the slopes of %s (weights: %s)', (formula, weights) => {
  const [small, large] = [few, many].map((data) =>
    tableRows(projectOf(data, [{ formula, weights, standardErrors: 'hc0' }]), 'coefficients'),
  );
  expect(small.length).toBeGreaterThan(1);
  small.forEach(({ estimate, std_error }, j) => {
    expectDigits(large[j].estimate, estimate);
    expectDigits(large[j].std_error * Math.sqrt(COPIES), std_error);
  });
});
