import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldsOf } from '../../core/project/validation/folds';
import { foldsFor, splitOf } from '../../core/resample/folds';
import { rowsToHoldOut } from '../../core/resample/hold-out';
import { allRows } from '../../core/table/rows';
import { columnNamed } from '../../core/table/table';
import { dataOf, series } from '../support/data';
import { after, projectOf } from '../support/projects';

const cells = fc.oneof(
  ...[
    ['a', 'b', 'c', 'd'],
    [1, 2, 7, -3],
    [0.5, 1e9, -0, 0, NaN],
  ].map((values) => fc.array(fc.constantFrom(...values), { minLength: 8, maxLength: 60 })),
);
const check = (property) =>
  fc.assert(fc.property(cells, fc.integer({ min: 2, max: 12 }), fc.nat(), property), { seed: 1 });

function drawn(values, method, count, seed, repeats = 1) {
  const { table, rows } = dataOf({ values });
  return foldsFor(rows, { method, column: columnNamed(table, 'values'), count, repeats, seed });
}

const same = (a, b) => a === b || Object.is(a, b);
const sizesOf = (folds, isCounted) =>
  series(folds.count, (fold) => splitOf(folds, fold).testing.filter(isCounted).length);
const range = (sizes) => Math.max(...sizes) - Math.min(...sizes);

test('random folds share out the rows evenly', () =>
  check((values, count, seed) => {
    const sizes = sizesOf(drawn(values, 'random', count, seed), () => true);
    expect(sizes).toHaveLength(Math.min(count, values.length));
    expect(sizes.reduce((a, b) => a + b)).toBe(values.length);
    expect(range(sizes)).toBeLessThanOrEqual(1);
  }));

test('stratified folds share out every stratum evenly', () =>
  check((values, count, seed) => {
    const folds = drawn(values, 'stratified', count, seed);
    expect(range(sizesOf(folds, () => true))).toBeLessThanOrEqual(1);
    for (const value of values)
      expect(range(sizesOf(folds, (row) => same(values[row], value)))).toBeLessThanOrEqual(1);
  }));

test('grouped folds keep each group whole, and none is empty', () =>
  check((values, count, seed) => {
    fc.pre(new Set(values).size > 1);
    const folds = drawn(values, 'grouped', count, seed);
    expect(folds.count).toBe(Math.min(count, new Set(values).size));
    expect(sizesOf(folds, () => true)).not.toContain(0);
    for (const value of values)
      expect(sizesOf(folds, (row) => same(values[row], value)).filter(Boolean)).toHaveLength(1);
  }));

test.each(['random', 'stratified', 'grouped'])(
  '%s folds follow the seed, and each repeat is a new draw',
  (method) => {
    const values = series(60, (i) => (i >> 1) / 7);
    const [first, again, other] = [1, 1, 2].map((seed) => drawn(values, method, 5, seed, 2).assignments);
    expect(again).toEqual(first);
    expect(other[0]).not.toEqual(first[0]);
    expect(first[1]).not.toEqual(first[0]);
  },
);

test('a column that cannot give folds is refused by name', () => {
  const project = projectOf({ k: [1, 2, NaN, 1], same: [3, 3, 3, 3], y: [1, 2, 3, 4] });
  const using = (method, column) => after(project, ['setFoldMethod', { method, column }]);
  expect(() => foldsOf(using('given', 'k'), { rows: allRows(4), entries: [] })).toThrow(
    /k is missing on some rows/,
  );
  expect(() => foldsOf(using('grouped', 'same'), { rows: allRows(4), entries: [] })).toThrow(
    /same has one value/,
  );
  const gone = { ...project, validation: { ...project.validation, groupColumn: 'lost' } };
  expect(() => foldsOf(gone, { rows: allRows(4), entries: [] })).toThrow(/grouped by lost, which is gone/);
});

test('a hold-out takes its share, of each stratum too, or the last rows, or those that a column marks', () => {
  const g = series(100, (i) => (i < 10 ? 'rare' : i % 3 ? 'a' : 'b'));
  const data = dataOf({ g });
  const held = (rule) => Array.from(rowsToHoldOut(data, rule));
  expect(held({ method: 'random', share: 0.25, seed: 4 })).toHaveLength(25);
  for (const seed of [1, 2, 3]) {
    const levels = held({ method: 'stratified', share: 0.2, seed, column: 'g' }).map((row) => g[row]);
    expect(['rare', 'a', 'b'].map((level) => levels.filter((own) => own === level).length)).toEqual([
      2, 12, 6,
    ]);
  }
  expect(held({ method: 'last', share: 0.03 })).toEqual([97, 98, 99]);
  expect(held({ method: 'column', column: 'g', levels: ['rare'] })).toEqual(series(10, (i) => i));
  expect(() => held({ method: 'column', column: 'g', levels: ['none'] })).toThrow(/nothing to hold out/);
  expect(() => held({ method: 'last', share: 0.99 })).toThrow(/fewer than 3 rows/);
});
