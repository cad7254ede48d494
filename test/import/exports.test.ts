import { describe, expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { mergeSettings } from '../../core/import/settings';
import { parseNumber } from '../../core/import/spelling/numbers';
import { codes, contents, importBytes, read } from './support';

test.each([
  ['1.234,50 €', 'comma', 1234.5],
  ['-$1,234.50', 'point', -1234.5],
  ['$-.5', 'point', -0.5],
  ['($2.00)', 'point', -2],
  ['12.00-', 'point', -12],
  ['CHF 1’234.50', 'point', 1234.5],
  ['Fr. 12.–', 'point', 12],
  ['₹12,34,567.5', 'point', 1234567.5],
  ['1,5E−3', 'comma', 0.0015],
  ['1 234 567 890 123 456,5', 'comma', 1234567890123456.5],
  ['12,5 %', 'comma', 12.5],
  ['１２.5', 'point', 12.5],
  ...['5-', '1,23', '1.2.3', 'A-1', '--1', '(1', '1e999', '1 2', '$', '5 kg'].map((text) => [
    text,
    'point',
    NaN,
  ]),
])('the number %s', (text, decimal, value) => expect(parseNumber(text, decimal)).toBe(value));

describe('what other programs write needs no warning', () => {
  test.each([
    ['German Excel', 'a;b\n1,5 €;2\n -   € ;#WERT!\n3 €;#ZAHL!\n', { a: [1.5, 0, 3], b: [2, null, null] }],
    [
      'French months',
      'd;y\n1 févr. 2024;1\n15 août 2024;2\n',
      { d: ['2024-02-01', '2024-08-15'], y: [1, 2] },
    ],
    ['Google Forms', 't,y\n2024/01/15 3:04:05 PM GMT+1,2\n', { t: ['2024-01-15 14:04:05'], y: [2] }],
    [
      'R’s escaped quotes',
      '"g" "y"\n"1" "a \\"b\\" c" 1\n"2" "say \\"hi\\"" 2\n',
      { g: ['a "b" c', 'say "hi"'], y: [1, 2] },
    ],
    ['a folder in quotes', 'p,y\n"C:\\a\\",1\n"C:\\b\\",2\n', { p: ['C:\\a\\', 'C:\\b\\'], y: [1, 2] }],
    ['numpy', '# x y\n1 2\n3 4\n', { x: [1, 3], y: [2, 4] }],
    [
      'dates as names',
      'g,2024-01-01,2024-02-01\nA,1,2\n',
      { g: ['A'], '2024-01-01': [1], '2024-02-01': [2] },
    ],
    ['dashes for units', 'x,y\n-,-\n1,2\n3,4\n', { x: [1, 3], y: [2, 4] }],
    ['Excel’s kept zeros', 'id,y\n="007",1\n', { id: ['007'], y: [1] }],
    ['R’s logicals', 'ok\nTRUE\nNA\nFALSE\n', { ok: ['TRUE', null, 'FALSE'] }],
  ])('%s', (_, text, table) => {
    const imported = importText(text);
    expect(contents(imported.table)).toEqual(table);
    expect(imported.notices.filter(({ tone }) => tone !== 'info')).toEqual([]);
  });
});

test.each([
  ['codes', 'x\n10001\n02134\n', ['10001', '02134'], [10001, 2134]],
  [
    'codes',
    'x\n9007199254740993\n9007199254740992\n',
    ['9007199254740993', '9007199254740992'],
    [2 ** 53, 2 ** 53],
  ],
  ['times', 'x,y\n1:30,1\n2:15:00 PM,2\n', ['1:30', '2:15:00 PM'], [1.5, 14.25]],
  ['missing-code', 'x\n1\n-999\n-3\n', [1, -999, -3], [1, null, -3]],
  ['words-among-numbers', 'x\n1\nInf\n-Inf\n', [1, null, null], ['1', 'Inf', '-Inf']],
])('a doubt about %s has a fix (%#)', (code, text, guessed, fixed) => {
  const imported = importText(text);
  expect(codes(imported)).toEqual([code]);
  expect(contents(imported.table).x).toEqual(guessed);
  expect(read(text, mergeSettings({}, imported.notices[0].fixes[0].args)).x).toEqual(fixed);
});

test('a leading zero in the last row is seen', () => {
  expect(read(`x\n${'10001\n'.repeat(5000)}02134\n`).x.at(-1)).toBe('02134');
});

test.each([
  ['a firm called Total', 'g,x\nShell,10\nBP,20\nTotal,25\n', [10, 20, 25], [['summary-rows', [2]]]],
  ['a sum with no label', 'g,x\na,1\nb,2\nc,4\n,7\n', [1, 2, 4], [['footer-rows', undefined]]],
  ['one stray quote', 'x,g\n1,a\n2,a\n3,"a\n', [1, 2, 3], [['similar-levels', [2]]]],
  ['mixed currencies', 'x\n$1\n€2\n', [1, 2], [['mixed-currencies', undefined]]],
  ['two stray quotes', 'g,s,x\na,"5 in,1\nb,6,2\nc,7",3\nd,big,4\n', [1, 2, 3, 4], [['stray-quotes', [0]]]],
  [
    'a survey’s questions',
    'x,g\nHow old?,Rate us\n"{""ImportId"":""1""}","{""ImportId"":""2""}"\n1,a\n2,b\n3,a\n',
    [1, 2, 3],
    [['units-row', undefined]],
  ],
  [
    'a console’s row count',
    'x  name\n-- -------\n1  Ann Lee\n2  Bo\n3  Cy\n\n(3 rows affected)\n',
    [1, 2, 3],
    [['footer-rows', undefined]],
  ],
])('names %s', (_, text, x, notices) => {
  const imported = importText(text);
  expect(contents(imported.table).x).toEqual(x);
  expect(imported.notices.map(({ code, rows }) => [code, rows])).toEqual(notices);
});

test('names a second table', () => {
  expect(importText('x,y\n1,2\n2,3\n3,4\n\nGroup,Mean\n1,9\n').notices[0]).toMatchObject({
    code: 'second-header',
    rows: [3],
  });
});

test('says when text looks like another encoding', async () => {
  const bytes = Buffer.from('g,y\n\xCC\xEE\xF1\xEA\xE2\xE0,1\n', 'latin1');
  expect(codes(await importBytes(bytes, 'a.csv'))).toEqual(['garbled-text']);
  const chosen = await importBytes(bytes, 'a.csv', { encoding: 'windows-1251' });
  expect([contents(chosen.table).g, chosen.notices]).toEqual([['Москва'], []]);
});
