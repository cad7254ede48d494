import fc from 'fast-check';
import { expect, test } from 'vitest';
import { columnFormatter, formatCell, pText } from '../../core/blocks/format';
import { pageRows } from '../../core/blocks/page-table';
import { paperTables } from '../../core/blocks/paper-tables';

const column = (values, format = 'number', digits = 4) => values.map(columnFormatter(values, format, digits));
const numberOf = (text) => Number(text.replaceAll('−', '-'));

test("BIDMAINT's figures read as the textbook prints them", () => {
  expect(column([279.6, 80.3, 198.2])).toEqual(['279.60', '80.30', '198.20']);
  expect(formatCell(168.9117, 'number')).toBe('168.9');
  expect(formatCell(3.48201, 'statistic')).toBe('3.482');
  expect(formatCell(0.0451534, 'p')).toBe('0.04515');
  expect([pText(0.0451534), pText(0.0009996), pText(0)]).toEqual(['p = 0.045', 'p < 0.001', 'p < 0.001']);
});

test('figures that are missing, unbounded, tiny or huge stay readable', () => {
  expect(column([null, NaN, -Infinity, undefined, -0])).toEqual(['n/a', 'n/a', '−∞', '', '0']);
  expect(column([123.46, -0.00002718, 3e-9, 6.02e23])).toEqual([
    '123.5',
    '−0.00002718',
    '3.000e−9',
    '6.020e23',
  ]);
  expect(formatCell(-0.00001, 'proportion')).toBe('0.0000');
  expect(formatCell(-1.12194, 'proportion')).toBe('−1.1219');
  expect(formatCell(1234567, 'count')).toBe('1,234,567');
  expect(formatCell(0.25, 'percent')).toBe('25.0%');
});

test('no number in a column loses more than one of its digits, whatever its neighbours', () => {
  const value = fc
    .tuple(fc.integer({ min: -1e9, max: 1e9 }), fc.integer({ min: -18, max: 8 }))
    .map(([a, b]) => a * 10 ** b);
  fc.assert(
    fc.property(fc.array(value, { maxLength: 12 }), fc.integer({ min: 2, max: 10 }), (values, digits) => {
      column(values, 'number', digits).forEach((text, i) => {
        expect(Math.abs(numberOf(text) - values[i])).toBeLessThanOrEqual(
          0.51 * 10 ** (2 - digits) * Math.abs(values[i]),
        );
      });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a narrow interval gets the digits that show its width', () => {
  const columns = [{ key: 'lower', to: 'upper', label: 'Interval', format: 'number' }];
  const rows = [
    { lower: 50.01812, upper: 50.02034 },
    { lower: 41.234, upper: 58.766 },
  ];
  expect(pageRows({ columns, rows }).map(([{ text }]) => text)).toEqual([
    '50.0181 to 50.0203',
    '41.23 to 58.77',
  ]);
});

test('an end near zero adds no decimals to a column of intervals', () => {
  const columns = [{ key: 'lower', to: 'upper', label: 'Interval', format: 'number' }];
  const rows = [
    { lower: 48.25951, upper: 52.34049 },
    { lower: -15.81912, upper: -0.04762 },
  ];
  expect(pageRows({ columns, rows }).map(([{ text }]) => text)).toEqual([
    '48.26 to 52.34',
    '−15.82 to −0.05',
  ]);
});

test('large and small values share two decimals', () => {
  expect(column([22.3141, 113706.128])).toEqual(['22.31', '113706.13']);
});

test('in a ragged column every value keeps all its digits', () => {
  expect(column([-5127.899, 31.0964, -0.133389, -1.14422]).slice(2)).toEqual(['−0.1334', '−1.144']);
});

test('decimal points line up, and every page of a long table has the same decimals', () => {
  const rows = [12.5, 0.00002718, 300].map((value) => ({ value }));
  const table = { columns: [{ key: 'value', label: 'v', format: 'number' }], rows };
  const cells = pageRows(table).flat();
  expect(new Set(cells.map(({ text, pad }) => text.length - text.indexOf('.') + pad)).size).toBe(1);
  expect(pageRows(table, 4, 2, 3).flat()[0].text).toBe(cells[2].text);
});

test('a wide table is split so that each column appears once, beside the first', () => {
  const models = Array.from({ length: 14 }, (_, j) => ({
    key: `m${j}`,
    label: `Model ${j}`,
    format: 'number',
  }));
  const row = Object.fromEntries([['term', 'x'], ...models.map(({ key }) => [key, -0.00002718])]);
  const columns = [{ key: 'term', label: 'Term', format: 'text' }, ...models];
  const parts = paperTables({ title: 'Models', columns, rows: [row] }, 4, 80);
  expect(parts.map((part) => part.title)).toEqual([1, 2, 3].map((k) => `Models (part ${k} of 3)`));
  expect(parts.map((part) => part.columns[0].key)).toEqual(['term', 'term', 'term']);
  expect(parts.flatMap((part) => part.columns.slice(1))).toEqual(models);

  const seven = paperTables({ title: 'Models', columns: columns.slice(0, 8), rows: [row] }, 4, 80);
  expect(seven.map(({ title, scale }) => [title, scale])).toEqual([['Models', 7 / 9]]);
});
