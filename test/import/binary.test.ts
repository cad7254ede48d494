import { utils, write } from '@e965/xlsx';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { codes, contents, importBytes } from './support';

function workbook(sheets, bookType = 'xlsx', date1904 = false) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  book.Workbook = { WBProps: { date1904 } };
  return new Uint8Array(write(book, { type: 'array', bookType }));
}

const date = (serial) => ({ t: 'n', v: serial, z: 'dd/mm/yyyy' });

test.each([
  ['xlsx', false, 36_526],
  ['xlsx', true, 35_064],
  ['xls', false, 36_526],
  ['xls', true, 35_064],
  ['ods', false, 36_526],
])('%s (1904 system: %s) gives the same dates, numbers and levels', async (type, from1904, serial) => {
  const rows = [
    ['Report'],
    [],
    ['day', 'x', 'g'],
    [date(serial), 1.375, 'a'],
    [date(serial + 31), '2,5', true],
  ];
  const { table } = await importBytes(workbook({ Data: rows }, type, from1904), `a.${type}`);
  expect(contents(table)).toEqual({ day: ['2000-01-01', '2000-02-01'], x: [1.375, 2.5], g: ['a', 'TRUE'] });
});

test('a label merged down rows belongs to each', async () => {
  const sheet = {
    ...utils.aoa_to_sheet([
      ['g', 'y'],
      ['a', 1],
      [null, 2],
      ['b', 3],
    ]),
    '!merges': [utils.decode_range('A2:A3')],
  };
  const { table } = await importBytes(
    new Uint8Array(write(utils.book_new(sheet), { type: 'array' })),
    'a.xlsx',
  );
  expect(contents(table).g).toEqual(['a', 'a', 'b']);
});

test('a sheet and a range can be chosen', async () => {
  const bytes = workbook({
    One: [
      ['a', 'b'],
      [1, 2],
    ],
    Two: [['note'], [null, 'x', 'y'], [null, 3, 4], [null, 5, 6]],
  });
  expect(codes(await importBytes(bytes, 'a.xlsx'))).toEqual(['other-sheets']);
  expect(contents((await importBytes(bytes, 'a.xlsx', { sheet: 'Two', range: 'B2:B3' })).table)).toEqual({
    x: [3],
  });
  await expect(importBytes(bytes, 'a.xlsx', { sheet: 'Three' })).rejects.toThrow(/has One and Two/);
  await expect(importBytes(bytes, 'a.xlsx', { range: 'top' })).rejects.toThrow(/like A5:F15/);
});

test('a workbook that unpacks to too much is refused from its directory', async () => {
  const bytes = Buffer.from(workbook({ One: [['a'], [1]] }));
  bytes.writeUInt32LE(900_000_000, bytes.indexOf('PK\x01\x02') + 24);
  await expect(importBytes(bytes, 'a.xlsx')).rejects.toThrow(/limit is 500 MB/);
});

test('so is one whose directory understates its size', async () => {
  const book = utils.book_new(utils.aoa_to_sheet(Array.from({ length: 200 }, (_, row) => [row])));
  const bytes = Buffer.from(write(book, { type: 'array', bookType: 'xlsx', compression: true }));
  bytes.writeUInt32LE(10, bytes.lastIndexOf('xl/worksheets/sheet1.xml') - 22);
  await expect(importBytes(bytes, 'a.xlsx')).rejects.toThrow(/damaged/);
});

test('Parquet keeps numbers, dates and missing cells across row groups', async () => {
  const columnData = [
    { name: 'x', data: [1.5, null, -3], type: 'DOUBLE' },
    { name: 'count', data: [1n, 2n, 3n], type: 'INT64' },
    { name: 'g', data: ['b', 'a', null], type: 'STRING' },
    { name: 'ok', data: [true, false, true], type: 'BOOLEAN' },
    { name: 'at', data: [new Date('2026-03-14T06:00Z'), null, new Date(0)], type: 'TIMESTAMP' },
  ];
  const { table } = await importBytes(
    new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 2 })),
    'a.parquet',
  );
  expect(contents(table)).toEqual({
    x: [1.5, null, -3],
    count: [1, 2, 3],
    g: ['b', 'a', null],
    ok: ['TRUE', 'FALSE', 'TRUE'],
    at: ['2026-03-14 06:00', null, '1970-01-01'],
  });
});
