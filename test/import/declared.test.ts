import { CFB, utils, write } from '@e965/xlsx';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { codes, contents, importBytes } from './support';

const sheetOf = (rows, ...merges) => ({
  ...utils.aoa_to_sheet(rows),
  '!merges': merges.map(utils.decode_range),
});
const bytesOf = (sheet, bookType = 'xlsx') =>
  new Uint8Array(write(utils.book_new(sheet, 'Data'), { type: 'array', bookType }));
const readSheet = async (bytes, settings?) => contents((await importBytes(bytes, 'a.xlsx', settings)).table);
const formula = (f, v) => ({ t: 'n', f, v });

/** The workbook with one of its XML parts changed. */
function edited(bytes, path, change) {
  const archive = CFB.read(Buffer.from(bytes), { type: 'buffer' });
  const text = Buffer.from(CFB.find(archive, `/xl/${path}`).content).toString();
  CFB.utils.cfb_add(archive, `/xl/${path}`, Buffer.from(change(text)));
  return new Uint8Array(CFB.write(archive, { fileType: 'zip', type: 'buffer' }));
}

describe('merged cells', () => {
  test.each(['xlsx', 'xls', 'ods'])('in %s join a header and fill its rows', async (type) => {
    const rows = [
      ['Trial'],
      ['dose', 'Before', null, 'After', null, 'n'],
      [null, 'w', 'bp', 'w2', 'bp2'],
      [10, 1, 2, 3, 4, 5],
      [null, 5, 6, 7, 8, 2],
    ];
    const bytes = bytesOf(sheetOf(rows, 'A1:F1', 'A2:A3', 'B2:C2', 'D2:E2', 'F2:F3', 'A4:A5'), type);
    const { table, notices } = await importBytes(bytes, 'a.xlsx');
    expect(contents(table)).toEqual({
      dose: [10, 10],
      'Before w': [1, 5],
      'Before bp': [2, 6],
      'After w2': [3, 7],
      'After bp2': [4, 8],
      n: [5, 2],
    });
    expect((await readSheet(bytes, notices.at(-1).fixes[0].args)).dose).toEqual([10, null]);
  });

  test('that only make rows tall add none', async () => {
    const sheet = sheetOf(
      [['x', 'y'], [], [1, 2], [], [3, 5], []],
      'A1:A2',
      'B1:B2',
      'A3:A4',
      'B3:B4',
      'A5:A6',
      'B5:B6',
    );
    expect(await readSheet(bytesOf(sheet))).toEqual({ x: [1, 3], y: [2, 5] });
  });
});

test('one merge away from the margin is a group', async () => {
  const rows = [
    [null, 'Score'],
    ['name', 'pre', 'post'],
    ['a', 1, 2],
    ['b', 3, 5],
  ];
  expect(Object.keys(await readSheet(bytesOf(sheetOf(rows, 'B1:C1'))))).toEqual([
    'name',
    'Score pre',
    'Score post',
  ]);
});

test.each([
  ['ods', 'AVERAGE(A:A)'],
  ['xlsx', 'AVERAGE(Plots[x])'],
])('in %s, %s beside the header leaves it a header', async (type, text) => {
  const rows = [
    ['x', 'y', null, 'mean', formula(text, 2)],
    [1, 2],
    [3, 5],
  ];
  expect((await readSheet(bytesOf(sheetOf(rows), type))).x).toEqual([1, 3]);
});

test('percent cells and typed percentages share one scale, in one file or in two', async () => {
  const bytes = bytesOf(sheetOf([['p'], [{ t: 'n', v: 0.07, z: '0%' }], ['30%']]));
  const text = Buffer.from('p\n7%\n30%\n');
  const [sheet, typed] = await Promise.all([bytes, text].map((each) => importBytes(each, 'a')));
  const following = ({ precedents }) => ({ precedent: { columns: precedents } });
  expect(await readSheet(bytes, sheet.notices[0].fixes[0].args)).toEqual({ p: [7, 30] });
  expect(await readSheet(bytes, following(typed))).toEqual({ p: [7, 30] });
  expect(await readSheet(text, following(sheet))).toEqual({ p: [0.07, 0.3] });
});

test('formats tell percentages, codes and dates', async () => {
  const cell = (v, z) => ({ t: 'n', v, z });
  const rows = [
    ['p', 'zip', 'day'],
    [cell(0.1, '0%'), cell(1067, '00000'), cell(36_526, 'm/d/yy')],
    ['7,5 %', cell(2134, '00000'), cell(36_527, 'm/d/yy')],
  ];
  const japanese = edited(bytesOf(sheetOf(rows)), 'styles.xml', (xml) =>
    xml.replace('numFmtId="14"', 'numFmtId="58"'),
  );
  expect(await readSheet(japanese)).toEqual({
    p: [0.1, 0.075],
    zip: ['01067', '02134'],
    day: ['2000-01-01', '2000-01-02'],
  });
});

describe('formulas', () => {
  const records = [
    ['g', 'x'],
    ['a', 1],
    ['b', 2],
    ['c', 6],
  ];
  test.each([
    [
      'statistics with no label',
      [[], [null, formula('STDEV($B$2:$B$4)', 2.6)], [null, formula('B6/SQRT(3)', 1.5)]],
      [1, 2, 6],
    ],
    [
      'quartiles',
      [
        ['low', formula('QUARTILE(B2:B4,1)', 1.5)],
        ['high', formula('QUARTILE(B2:B4,3)', 4)],
      ],
      [1, 2, 6],
    ],
    [
      'a prediction from them',
      [
        ['mean', formula('AVERAGE(B2:B4)', 3)],
        [20, formula('A6*B5', 60)],
      ],
      [1, 2, 6],
    ],
    ['a table’s totals', [['Rows', formula('SUBTOTAL(103,Table1[x])', 3)]], [1, 2, 6]],
    [
      'subtotals',
      [
        ['N', formula('SUM(B2:B4)', 9)],
        ['d', 4],
        ['e', 7],
        ['S', formula('SUM(B6:B7)', 11)],
        ['Both', formula('B5+B8', 20)],
      ],
      [1, 2, 6, 4, 7],
    ],
    [
      'a series that runs on',
      [
        ['d', formula('AVERAGE(B2:B4)', 3)],
        ['e', formula('AVERAGE(B3:B5)', 3.7)],
      ],
      [1, 2, 6, 3, 3.7],
    ],
    ['a value from another sheet', [['d', formula('SUM(Raw!B1:B3)', 5)]], [1, 2, 6, 5]],
    ['an imputed cell', [['d', formula('AVERAGE(B2:B4)', 3), 8]], [1, 2, 6, 3]],
  ])('tell summaries from records: %s', async (_, rows, x) => {
    const bytes = bytesOf(sheetOf([...records, ...rows]));
    expect((await readSheet(bytes)).x).toEqual(x);
    expect((await readSheet(bytes, { keepNotes: true })).x).toHaveLength(
      3 + rows.filter((row) => row.length).length,
    );
  });

  const zeros = bytesOf(
    sheetOf([
      ['x', 'z'],
      [1, formula('A2*2', 0)],
      [2, formula('A3*2', 0)],
    ]),
  );
  test.each([
    ['no value', 'worksheets/sheet1.xml', (xml) => xml.replaceAll('<v>0</v>', '<v></v>')],
    [
      'a zero',
      'workbook.xml',
      (xml) => xml.replace('</workbook>', '<calcPr fullCalcOnLoad="1"/></workbook>'),
    ],
  ])('that were stored with %s and never calculated are missing', async (_, path, change) => {
    const imported = await importBytes(edited(zeros, path, change), 'a.xlsx');
    expect(contents(imported.table).z).toEqual([null, null]);
    expect(codes(imported)).toEqual(['uncalculated']);
  });
  test('that came to zero are zero', async () => expect((await readSheet(zeros)).z).toEqual([0, 0]));
});

test.each([
  ['a text that is not there', (xml) => xml.replace(/<c r="A2"[^>]*><v>1/, '<c r="A2" t="s"><v>99')],
  ['its end cut off', (xml) => xml.slice(0, xml.indexOf('</sheetData>') - 20)],
])('a sheet with %s is not passed over', async (_, change) => {
  const book = utils.book_new(
    sheetOf([
      ['x', 'y'],
      [1, 2],
      [3, 4],
    ]),
    'Data',
  );
  utils.book_append_sheet(
    book,
    sheetOf([
      ['x', 'y'],
      [5, 6],
    ]),
    'Old',
  );
  const bytes = edited(new Uint8Array(write(book, { type: 'array' })), 'worksheets/sheet1.xml', change);
  await expect(importBytes(bytes, 'a.xlsx')).rejects.toThrow(/Data is damaged.*Old/);
  expect(await readSheet(bytes, { sheet: 'Old' })).toEqual({ x: [5], y: [6] });
});

describe('HTML under a workbook’s name', () => {
  const table =
    '<TABLE><tr><th>Stadt<th>Preis<br>netto<th>PLZ<tr><td rowspan=2>Köln<td>1,5<td>01067<tr><td><b>1.234,5</b>&nbsp;<td>02134<tr><td>M&uuml;nster<td x:num="2.25">2,3<td>04109</TABLE>';
  test.each([
    ['a bare table', Buffer.from(table)],
    ['any first tag', Buffer.from(`\r\n<div><style>${'td{}'.repeat(300)}</style>${table}</div>`)],
    ['Windows-1252', Buffer.from(`<!-- export -->${table}`, 'latin1')],
    ['UTF-16', Buffer.from(`\uFEFF<html>${table}`, 'utf16le')],
    ['a declared encoding', Buffer.from(`<meta charset="macintosh">${table.replace('ö', '\x9A')}`, 'latin1')],
    ['UTF-16 with no byte-order mark', Buffer.from(table, 'utf16le')],
    ['UTF-16, high byte first', Buffer.from(table, 'utf16le').swap16()],
    ['a long blank start', Buffer.from(' '.repeat(700) + table)],
    ['a banner', Buffer.from(`<table><tr><td>Export<td>today</table>${table}`)],
  ])('%s', async (_, bytes) => {
    expect(contents((await importBytes(bytes, 'a.xls')).table)).toEqual({
      Stadt: ['Köln', 'Köln', 'Münster'],
      'Preis netto': [1.5, 1234.5, 2.25],
      PLZ: ['01067', '02134', '04109'],
    });
  });
  test('names in angle brackets are no HTML', async () => {
    expect(await readSheet(Buffer.from('<OPEN>,<CLOSE>\n1,2\n'))).toEqual({ '<OPEN>': [1], '<CLOSE>': [2] });
  });
  test('XML of Excel 2003 is no HTML', async () => {
    expect(
      await readSheet(
        bytesOf(
          sheetOf([
            ['é', 'y'],
            [1.5, 2],
          ]),
          'xlml',
        ),
      ),
    ).toEqual({ é: [1.5], y: [2] });
  });
});

describe('Parquet', () => {
  const parquet = (columnData, pandas?) =>
    new Uint8Array(
      parquetWriteBuffer({
        columnData,
        kvMetadata: pandas && [{ key: 'pandas', value: JSON.stringify(pandas) }],
      }),
    );

  test('text stays text, and long whole numbers keep their digits', async () => {
    const bytes = parquet([
      { name: 'code', data: ['6E1', '60'], type: 'STRING' },
      { name: 'land', data: ['NA', null], type: 'STRING' },
      { name: 'day', data: ['2026-03-14', '2026-03-15'], type: 'STRING' },
      { name: 'id', data: [2n ** 53n + 1n, 7n], type: 'INT64' },
    ]);
    const { table, notices } = await importBytes(bytes, 'a.parquet');
    expect(contents(table)).toMatchObject({
      code: ['6E1', '60'],
      land: ['NA', null],
      id: ['9007199254740993', '7'],
    });
    expect(table.columns[2].kind).toBe('date');
    expect((await readSheet(bytes, notices[0].fixes[0].args)).code).toEqual([60, 60]);
  });

  test('pandas’ categories, periods, durations and indexes are believed', async () => {
    const column = (field_name, pandas_type, numpy_type) => ({ field_name, pandas_type, numpy_type });
    const bytes = parquet(
      [
        { name: 'edu', data: ['low', 'high'], type: 'STRING' },
        { name: 'site', data: [7n, 2n], type: 'INT64' },
        { name: 'quarter', data: [200n, 201n], type: 'INT64' },
        { name: 'wait', data: [1500n, null], type: 'INT64' },
        { name: '__index_level_0__', data: [4n, 9n], type: 'INT64' },
      ],
      {
        index_columns: ['__index_level_0__', { kind: 'range', name: 'year', start: 2000, step: 5 }],
        columns: [
          column('edu', 'categorical', 'int8'),
          column('site', 'categorical', 'int8'),
          column('quarter', 'object', 'period[Q-DEC]'),
          column('wait', 'object', 'timedelta64[ms]'),
        ],
      },
    );
    const { table, notices } = await importBytes(bytes, 'a.parquet');
    const [inHours] = notices.find(({ code }) => code === 'seconds').fixes;
    expect((await readSheet(bytes, inHours.args)).wait).toEqual([1.5 / 3600, null]);
    expect(contents(table)).toEqual({
      edu: ['low', 'high'],
      site: ['7', '2'],
      quarter: ['2020-01-01', '2020-04-01'],
      wait: [1.5, null],
      year: [2000, 2005],
    });
    expect(table.columns[0].levels).toEqual(['low', 'high']);
  });
});
