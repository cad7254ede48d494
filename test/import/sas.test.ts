import { describe, expect, test } from 'vitest';
import { checkCuts, checkMutations } from './mutations';
import { expectAsInR, fileBytes, openFile } from './r-answers';
import { sas7bdat, type SasColumn, type SasLayout } from './sas-writer';
import { codes, contents, importBytes } from './support';

const ROWS = Array.from({ length: 40 }, (_, row) => row);
const jumble = (length: number, seed: number): string =>
  Array.from({ length }, (_, i) => String.fromCharCode(97 + ((i * i + seed * i) % 23))).join('');
const NOTES = ['', '@@@@x', '@'.repeat(30), 'zzzzz', 'y'.repeat(290), 'abcde'.repeat(20)];
const COLUMNS: SasColumn[] = [
  {
    name: 'x',
    width: 8,
    label: 'Root of the row',
    values: ROWS.map((row) => (row === 4 ? NaN : Math.sqrt(row))),
  },
  { name: 'short', width: 3, values: ROWS.map((row) => (row === 2 ? NaN : 200 * row - 777)) },
  { name: 'five', width: 5, values: ROWS.map((row) => 6_000_000 * row + 0.5) },
  {
    name: 'note',
    width: 300,
    values: ROWS.map((row) => NOTES[row] ?? 'abcdefghij'.repeat(30).slice(0, 7 * row)),
  },
  { name: 'code', width: 24, values: ROWS.map((row) => jumble(24, row)) },
  ...['a', 'b', 'c'].map((name) => ({ name, width: 8, values: ROWS.map((row) => (row % 2 ? 0 : row)) })),
];

const without = (columns: SasColumn[], deleted: number[] = []) =>
  Object.fromEntries(
    columns.map(({ name, values }) => [
      name,
      values
        .filter((_, row) => !deleted.includes(row))
        .map((value) => (value === '' || Number.isNaN(value) ? null : value)),
    ]),
  );
const USUAL: SasLayout = { word: 4, isLittleEndian: true };
const open = (columns: SasColumn[], layout: Partial<SasLayout> = {}, settings?) =>
  importBytes(sas7bdat(columns, { ...USUAL, ...layout }), 'a.sas7bdat', settings);

describe('sas7bdat', () => {
  test('reads what haven wrote as haven does', async () => {
    const read = await openFile('haven.sas7bdat');
    expectAsInR(read, 'sas7bdat');
    expect(codes(read)).toContain('seconds');
  });

  const layouts = ([4, 8] as const).flatMap((word) =>
    [true, false].flatMap((isLittleEndian) =>
      ([undefined, 'runs', 'ross'] as const).map((compression) => ({ word, isLittleEndian, compression })),
    ),
  );
  test.each(layouts)('reads %o, also with rows deleted and moved', async (layout) => {
    const { table } = await open(COLUMNS, layout);
    expect(contents(table)).toEqual(without(COLUMNS));
    expect(table.columns[0].label).toBe('Root of the row');
    const deleted = [1, 3, 12, 39];
    const changed = await open(COLUMNS, { ...layout, deleted, moved: layout.compression && [20, 5] });
    expect(contents(changed.table)).toEqual(without(COLUMNS, deleted));
  });

  test('takes a row for a row when it did not shrink and begins like a subheader', async () => {
    const columns = [{ name: 'x', width: 8, values: [Math.PI, Math.E] }];
    const bytes = Buffer.from(sas7bdat(columns, { ...USUAL, compression: 'runs' }));
    bytes.set([255, 255, 255, 255], bytes.length - 8);
    const { table } = await importBytes(bytes, 'a.sas7bdat');
    expect(contents(table).x).toEqual([bytes.readDoubleLE(bytes.length - 8), ...columns[0].values.slice(1)]);
  });

  test.each([
    ['YYMMDDN', 21_915, '2020-01-01'],
    ['monyy7.', -1, '1959-12-31'],
    ['E8601DA', 0, '1960-01-01'],
    ['DATETIME', 86_461, '1960-01-02 00:01:01'],
    ['DTDATE9', 86_400, '1960-01-02'],
    ['E8601DN', 86_400, '1960-01-02'],
    ['TIME', 3600, 3600],
    ['DATEFMT', 3, 3],
    ['DOLLAR', 3, 3],
  ])('reads the format %s', async (format, value, shown) => {
    expect(contents((await open([{ name: 'x', width: 8, format, values: [value] }])).table).x).toEqual([
      shown,
    ]);
  });

  test('follows the stated encoding, or the user’s, and warns of one that is unknown', async () => {
    const columns = [{ name: 'x', width: 8, values: ['\xCC\xE8\xF0'] }];
    const text = async (encodingCode: number, settings?) =>
      contents((await open(columns, { encodingCode }, settings)).table).x[0];
    expect(await text(61)).toBe('Мир');
    expect(await text(0)).toBe('Ìèð');
    expect(await text(62, { encoding: 'windows-1251' })).toBe('Мир');
    expect(codes(await open(columns, { encodingCode: 41 }))).toContain('encoding');
  });

  test('refuses scrambled pages, and a count of rows that the pages do not bear out', async () => {
    const bytes = Buffer.from(sas7bdat(COLUMNS, USUAL));
    const scrambled = bytes.map((byte, at) => (at < 1024 ? byte : byte ^ ((at * 2_654_435_761) >>> 13)));
    await expect(importBytes(scrambled, 'a.sas7bdat')).rejects.toThrow(/^a.sas7bdat.*encrypted/);
    for (const rows of [39, 41, 5_000_000]) {
      bytes.writeInt32LE(rows, 1024 + 4096 - 480 + 24);
      await expect(importBytes(bytes, 'a.sas7bdat')).rejects.toThrow(/^a.sas7bdat.*rows that it states/);
    }
  });

  test.each([undefined, 'runs', 'ross'] as const)(
    'survives cuts and changes with compression %s',
    async (compression) => {
      const columns = COLUMNS.map((column) => ({ ...column, values: column.values.slice(0, 8) }));
      const bytes = sas7bdat(columns, {
        ...USUAL,
        compression,
        deleted: [1],
        moved: compression && [2],
        pageLength: 2560,
      });
      await checkCuts(bytes, 'a.sas7bdat', { runs: 20 });
      await checkMutations(bytes, 'a.sas7bdat');
    },
  );
});

describe('xpt', () => {
  test.each([
    ['five.xpt', 'five'],
    ['eight.xpt', 'eight'],
    ['nine.xpt', 'eight'],
    ['short.xpt', 'short'],
  ] as const)('reads %s as haven does', async (name, answer) => expectAsInR(await openFile(name), answer));

  /** short.xpt has one numeric column, and its rows are in the last record. */
  function withNumbers(hex: string, width = 8): Buffer {
    const bytes = fileBytes('short.xpt');
    bytes.writeUInt16BE(width, 644);
    bytes.fill(' ', bytes.length - 80).write(hex.replaceAll(' ', ''), bytes.length - 80, 'hex');
    return bytes;
  }
  const numbers = async (hex: string, width?: number) =>
    contents((await importBytes(withNumbers(hex, width), 'a.xpt')).table).n;

  test('converts IBM’s numbers exactly, and rounds only those of over 53 bits', async () => {
    expect(
      await numbers('C276A00000000000 401999999999999A 0010000000000000 7F10000000000000 41FFFFFFFFFFFFFF'),
    ).toEqual([-118.625, 0.1, 1 / Number(2n ** 260n), Number(2n ** 248n), 16]);
    expect(await numbers('411000 5F0000 410000 C276A0 000000 2E0000', 3)).toEqual([
      1,
      null,
      null,
      -118.625,
      0,
      null,
    ]);
  });

  test('offers each member as a sheet', async () => {
    const bytes = Buffer.concat([fileBytes('short.xpt'), fileBytes('five.xpt').subarray(240)]);
    const first = await importBytes(bytes, 'a.xpt');
    expectAsInR(first, 'short');
    expect(first.sheets).toEqual(['SHORT', 'FIVE']);
    expectAsInR(await importBytes(bytes, 'a.xpt', { sheet: 'FIVE' }), 'five');
  });

  test('names a file from PROC CPORT, and one that ends within a row', async () => {
    await expect(importBytes(Buffer.from('**COMPRESSED** '.repeat(9)), 'a.xpt')).rejects.toThrow(
      /a.xpt.*CPORT/,
    );
    await expect(importBytes(fileBytes('five.xpt').subarray(0, -80), 'a.xpt')).rejects.toThrow(
      /^a.xpt.*ends too soon/,
    );
  });

  test.each(['five.xpt', 'nine.xpt'])('survives cuts and changes to %s', async (name) => {
    await checkCuts(fileBytes(name), name);
    await checkMutations(fileBytes(name), name);
  });
});
