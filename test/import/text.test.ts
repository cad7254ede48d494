import { describe, expect, test } from 'vitest';
import { importSource, importText } from '../../core/import/import';
import { mergeSettings } from '../../core/import/settings';
import { codes, contents, importBytes, read } from './support';

const CLEAN = { town: ['Köln', 'New York', 'Köln'], y: [1234.5, -2, null] };
const CSV = 'town,y\nKöln,1234.5\nNew York,-2\nKöln,\n';

describe('ordinary files give the clean table, with no warning', () => {
  test.each([
    ['commas', CSV],
    ['any line end', 'town,y\r\nKöln,1234.5\rNew York,-2\nKöln,NA'],
    ['a byte-order mark and empty rows', '\uFEFFtown,y\n\nKöln,1234.5\n,\nNew York,-2\n  \nKöln,.\n\n'],
    ['semicolons and decimal commas', 'town;y\nKöln;1.234,5\nNew York;-2\nKöln;#N/A\n'],
    ['a sep line and trailing separators', 'sep=;\ntown;y;\nKöln;1 234,5;\nNew York;−2;\nKöln;;\n'],
    ['padding and decomposed accents', ' town , y\nKo\u0308ln ,1234.5 \n"New\u00A0York", -2\n Köln,-\n'],
    ['currency and brackets', 'town\ty\nKöln\t$1,234.50\nNew York\t($2.00)\nKöln\tn/a\n'],
    ['title rows', `Survey\nof towns\n\n${CSV}`],
    ['comment lines', `# made, today\n# by hand\n${CSV}`],
    ['R’s row names', '"town" "y"\n"1" "Köln" 1234.5\n"2" "New York" -2\n"3" "Köln" NA\n'],
    ['fixed widths', 'town           y\nKöln      1234.5\nNew York      -2\nKöln\n'],
    ['a Markdown table', '| town | y |\n|---|--:|\n| Köln | 1234.5 |\n| New York | -2 |\n| Köln | |\n'],
  ])('%s', (_, text) => {
    const { table, notices } = importText(text);
    expect(contents(table)).toEqual(CLEAN);
    expect(notices.filter(({ tone }) => tone !== 'info')).toEqual([]);
  });

  test.each([
    ['Windows-1252', Buffer.from(CSV, 'latin1')],
    ['UTF-16LE', Buffer.from(`\uFEFF${CSV}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${CSV}`, 'utf16le').swap16()],
  ])('%s', async (_, bytes) => expect(contents((await importBytes(bytes, 'a.csv')).table)).toEqual(CLEAN));

  test.each([
    '2026-03-14',
    '2026/3/14',
    '14.03.2026',
    '14/03/26',
    '3/14/2026',
    '14-Mar-26',
    'March 14, 2026',
    '14MAR2026',
    '2026-03-14T01:00:00+01:00',
  ])('the date %s', (date) =>
    expect(importText(`d\tx\n${date}\t1\n`).table.columns[0]).toMatchObject({
      kind: 'date',
      extent: { min: 20526 },
    }),
  );
});

test('quotes hold separators, quotes and line ends, and a stray one swallows no row', () => {
  expect(read('a,b\n"x,""y""\nz",1\n"5 inch,2\n6" pipe,3\n')).toEqual({
    a: ['x,"y"\nz', '"5 inch', '6" pipe'],
    b: [1, 2, 3],
  });
});

test('blank and repeated names are made distinct', () => {
  expect(Object.keys(read('x,x,,x_2\n1,2,3,4\n'))).toEqual(['x', 'x_3', 'column3', 'x_2']);
});

test('signs and “None” are levels, and levels keep their spelling', () => {
  expect(read('a,b,id,y\n-,None,007,1\n+,Some,A1,2\n-,None,B2,3\n')).toMatchObject({
    a: ['-', '+', '-'],
    b: ['None', 'Some', 'None'],
    id: ['007', 'A1', 'B2'],
  });
});

describe('the whole column decides', () => {
  const after = (filler, last) => `x\ty\n${`${filler}\t1\n`.repeat(5000)}${last}\t1\n`;
  test.each([
    ['1,375', '2,5', 1.375],
    ['1,375', '1,200,000', 1375],
    ['1.375', '1.234,5', 1375],
    ['03/04/2026', '13/04/2026', '2026-04-03'],
  ])('%s, with %s far below', (filler, last, first) => {
    const imported = importText(after(filler, last));
    expect(contents(imported.table).x[0]).toBe(first);
    expect(imported.notices).toEqual([]);
  });
});

describe('a doubt gets a notice, whose fix gives the other reading', () => {
  test.each([
    ['ambiguous-decimal', 'x\n1,375\n2,250\n', [1375, 2250], [1.375, 2.25]],
    ['ambiguous-decimal', 'x;g\n1,375;a\n2,250;b\n', [1.375, 2.25], [1375, 2250]],
    ['ambiguous-decimal', 'x\tz\n1.375\t1,5\n2.250\t2\n', [1375, 2250], [1.375, 2.25]],
    ['ambiguous-date', 'x\n03/04/2026\n', ['2026-03-04'], ['2026-04-03']],
    ['words-among-numbers', 'x\n1\n2.0\n3\nlost\n', [1, 2, 3, null], ['1', '2.0', '3', 'lost']],
    ['units-in-cells', 'x,y\n5 kg,1\n7.5 kg,2\n', ['5 kg', '7.5 kg'], [5, 7.5]],
    ['na-level', 'x\nEU\nNA\nAS\n', ['EU', null, 'AS'], ['EU', 'NA', 'AS']],
    ['footer-rows', 'g,x\na,1\nb,2\nTotal,3\n', [1, 2], [1, 2, 3]],
    ['units-row', 'g,x\n,kg\na,1\nb,2\nc,3\n', [1, 2, 3], [null, 1, 2, 3]],
  ])('%s', (code, text, guessed, fixed) => {
    const imported = importText(text);
    expect(codes(imported)).toEqual([code]);
    expect(contents(imported.table).x).toEqual(guessed);
    expect(read(text, mergeSettings({}, imported.notices[0].fixes[0].args)).x).toEqual(fixed);
  });

  test('ragged rows lose no cell, if long ones are kept', () => {
    const { table, notices } = importText('a,b\n1,2\n3\n4,5,6\n7,8\n', { keepLongRows: true });
    expect(contents(table)).toEqual({ a: [1, 3, 4, 7], b: [2, null, 5, 8], column3: [null, null, 6, null] });
    expect(notices).toMatchObject([{ code: 'ragged-rows', rows: [1, 2] }]);
  });

  test('a first row of numbers is data', () => {
    expect(read('1,2\n3,4\n')).toEqual({ column1: [1, 3], column2: [2, 4] });
    expect(read('country,2019,2020\nA,1,2\n')).toEqual({ country: ['A'], 2019: [1], 2020: [2] });
  });
});

test('settings override the guesses', () => {
  const settings = {
    skip: 1,
    delimiter: 'bar',
    missing: ['-99'],
    columns: [{ name: 'id', kind: 'categorical' }],
  };
  expect(read('a|b\nid|y\n01|-99\n02|5\n', settings)).toEqual({ id: ['01', '02'], y: [null, 5] });
});

test.each([
  ['a.csv', '', /empty/],
  ['a.csv', 'x,y\n', /only a header/],
  ['a.csv', '\0\x01\x02\x03\x04binary', /binary/],
  ['a.por', 'x', /SPSS portable.*save it as .sav/],
  ['a.sas7bcat', 'x', /SAS catalog.*sas7bdat/],
  ['a.xlsx', 'PK\x03\x04cut short', /damaged/],
  ['a.parquet', 'PAR1\x15cut short', /damaged/],
  ['a.csv', `${'x,'.repeat(10_000)}x\n${'1,'.repeat(10_000)}1\n`, /10,000 columns/],
])('refuses %s with its cause (%#)', async (name, text, cause) => {
  await expect(importBytes(Buffer.from(text, 'latin1'), name)).rejects.toThrow(cause);
});

test('refuses a file over 2 GB without reading it', async () => {
  await expect(importSource({ size: 3e9, read: () => expect.unreachable() }, 'a.csv')).rejects.toThrow(
    /limit is 2 GB/,
  );
});
