import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { columnNamed } from '../../core/table/table';
import expected from '../reference/spss-stata.json';
import { checkCuts, checkMutations } from './mutations';
import { dtaFile, savFile, zsavFile } from './package-writers';
import { codes, contents, importBytes } from './support';

const FOLDER = new URL('../reference/spss-stata/', import.meta.url);
const bytesOf = (name) => readFileSync(new URL(name, FOLDER));
const open = (name, settings?) => importBytes(bytesOf(name), name, settings);
const cells = async (bytes, name, settings?) => contents((await importBytes(bytes, name, settings)).table);

describe('SPSS', () => {
  test.each(['haven-none.sav', 'haven-byte.sav', 'haven.zsav'])('reads %s', async (name) => {
    const read = await open(name);
    expect(contents(read.table)).toEqual(expected.spss);
    expect(columnNamed(read.table, 'grade').levels).toEqual(['Poor', 'Fair', 'Good']);
    expect(read.table.columns[0].label).toBe('Monthly income, €');
    expect(codes(read)).toEqual(['declared-missing', 'partly-labelled', 'seconds']);
  });

  test('offers its times as hours', async () => {
    const { doubt, fixes } = (await open('haven.zsav')).notices.at(-1);
    const hours = expected.spss[doubt.column].map((seconds) => seconds && seconds / 3600);
    expect(contents((await open('haven.zsav', fixes[0].args)).table)[doubt.column]).toEqual(hours);
  });

  test.each(['pspp.sav', 'pspp.zsav'])('reads Cyrillic, long strings and weights in %s', async (name) => {
    const read = await open(name);
    expect(contents(read.table)).toEqual({
      город: ['Москва', 'Омск', 'Омск'],
      answer: ['Да', 'Нет', null],
      month: ['2020-03-01', '1999-12-01', '2001-01-01'],
      score: [null, 4, null],
      n: [2, 1, 3],
      note: ['a', 'я'.repeat(520), 'b'],
    });
    expect(read.notices).toMatchObject([
      { message: expect.stringContaining('cases by n.') },
      { message: expect.stringMatching(/score, the codes that the file declares missing/) },
    ]);
  });

  test.each([true, false])(
    'reads either byte order, with or without a count of rows (%s)',
    async (isLittleEndian) => {
      for (const isPacked of [true, false])
        for (const rowCount of [3, -1])
          expect(await cells(savFile({ isLittleEndian, isPacked, rowCount }), 'a.sav')).toEqual({
            X: [1.5, 7, null],
            G: ['Two', 'One', null],
            S: ['é', null, 'abc'],
          });
    },
  );

  test('takes the user’s encoding over the file’s', async () => {
    expect((await cells(savFile({}), 'a.sav', { encoding: 'windows-1251' })).S[0]).toBe('й');
  });

  test('refuses a count of rows that the data does not bear out', async () => {
    await expect(cells(savFile({ rowCount: 2 }), 'a.sav')).rejects.toThrow(/a.sav is damaged.*more rows/);
    await expect(cells(savFile({ rowCount: 2e9 }), 'a.sav')).rejects.toThrow(/ends too soon/);
    await expect(cells(savFile({ rowCount: -1 }).subarray(0, -8), 'a.sav')).rejects.toThrow(/ends too soon/);
  });

  test('refuses a block that unpacks to more than it states, or than the limit', async () => {
    const bomb = deflateSync(Buffer.alloc(2e7, 101));
    await expect(cells(zsavFile(bomb, 64), 'a.zsav')).rejects.toThrow(/not as it lists them/);
    await expect(cells(zsavFile(Buffer.alloc(6e5), 6e8), 'a.zsav')).rejects.toThrow(/limit of 500 MB/);
  });

  test('refuses an encrypted file', async () => {
    const bytes = Buffer.from('\x1C\0\0\0\0\0\0\0ENCRYPTEDSAV\x15'.padEnd(200, '\0'), 'latin1');
    await expect(cells(bytes, 'a.sav')).rejects.toThrow('a.sav is encrypted');
  });
});

describe('Stata', () => {
  test.each([8, 10, 12, 13, 14, 15])('reads what haven writes for Stata %i', async (version) => {
    const read = await open(`haven-${version}.dta`);
    expect(contents(read.table)).toEqual({ ...expected.stata, ...(version < 13 && { story: undefined }) });
    expect(columnNamed(read.table, 'grade').levels).toEqual(['Poor', 'Fair', 'Good']);
    expect(read.table.columns[0].label).toBe('Monthly income, €');
  });

  test.each([6, 7, 10])('reads what foreign writes for Stata %i', async (version) => {
    const read = await open(`foreign-${version}.dta`);
    expect(contents(read.table)).toEqual(expected.foreign);
    expect(read.notices).toEqual([]);
  });

  test.each([114, 117, 118, 119])('reads every type of format %i in either byte order', async (release) => {
    for (const isLittleEndian of [true, false])
      expect(await cells(dtaFile(release, isLittleEndian), 'a.dta')).toEqual({
        byte: [100, -127, null],
        int: [32740, -32767, null],
        long: ['High', 'Low', null],
        typed: [0.1, -1234.567, null],
        computed: [0.1, 1 / 3, 2.5].map(Math.fround),
        double: [0.1, -1e300, null],
        ...(release >= 117 && { text: ['long', null, 'long'] }),
      });
  });

  test('reads periods as their first days, or as the file’s numbers', async () => {
    expect(contents((await open('periods.dta')).table)).toEqual({
      week: ['1959-12-24', '2020-12-23'],
      month: ['1959-12-01', '2020-03-01'],
      quarter: ['1959-10-01', '2020-04-01'],
      half: ['1959-07-01', '2020-07-01'],
      year: ['1959-01-01', '2020-01-01'],
      // 20,820 days and 27 leap seconds.
      leap: ['1960-01-01', '2017-01-01'],
    });
    const { fixes } = (await open('periods.dta')).notices.find(({ doubt }) => doubt.column === 'year');
    expect(contents((await open('periods.dta', fixes[0].args)).table).year).toEqual([1959, 2020]);
  });
});

describe('declared columns', () => {
  const column = async (name, settings) => contents((await open('haven-byte.sav', settings)).table)[name];

  test('can be read as the other kind', async () => {
    expect(await column('grade', { columns: [{ name: 'grade', kind: 'numeric' }] })).toEqual([
      3,
      1,
      2,
      null,
      3,
      1,
    ]);
    const [, { fixes }] = (await open('haven-byte.sav')).notices;
    expect(await column('trust', fixes[0].args)).toEqual(['None', '5', 'Complete', null, null, null]);
  });

  test('stay numbers in new rows that happen to hold only labelled values', async () => {
    const precedent = { columns: [{ name: 'grade', kind: 'numeric' }] };
    expect(await column('grade', { precedent })).toEqual([3, 1, 2, null, 3, 1]);
  });

  test('take the user’s missing values as codes or as labels', async () => {
    expect(await column('grade', { missing: ['3', 'Fair'] })).toEqual([
      null,
      'Poor',
      null,
      null,
      null,
      'Poor',
    ]);
  });

  test('keep an undeclared code, and ask about it', async () => {
    const read = await open('codes.dta');
    expect(contents(read.table).age).toEqual([31, -99, 45, 52, -99, 28]);
    expect(read.notices).toMatchObject([{ code: 'missing-code', doubt: { isOpen: true } }]);
    expect(contents((await open('codes.dta', read.notices[0].fixes[0].args)).table).age).toEqual([
      31,
      null,
      45,
      52,
      null,
      28,
    ]);
  });

  test('keep apart codes that share a label', async () => {
    expect(columnNamed((await open('codes.dta')).table, 'job').levels).toEqual([
      'Clerk',
      'Other (8)',
      'Other (10)',
    ]);
  });

  test('are recognised under any name', async () => {
    for (const name of ['haven.zsav', 'haven-8.dta', 'haven-14.dta'])
      expect((await cells(bytesOf(name), 'download.csv')).grade).toEqual(expected.spss.grade);
  });
});

test.each(readdirSync(FOLDER))('%s, cut or changed, gives a table or a refusal', async (name) => {
  const bytes = bytesOf(name);
  // Before format 117, a file that ends where a set of labels would begin is valid. The next test is of that.
  const mayEndAt = (length) =>
    bytes[0] >= 108 && ['grade', 'trust'].some((set) => bytes.lastIndexOf(set) - 4 === length);
  await checkCuts(bytes, name, { mayEndAt });
  await checkMutations(bytes, name, { runs: 100 });
});

test('says so when an old Stata file is cut just before its labels', async () => {
  const bytes = bytesOf('haven-12.dta');
  const read = await importBytes(bytes.subarray(0, bytes.lastIndexOf('trust') - 4), 'a.dta');
  expect(read.notices).toMatchObject([{ message: expect.stringMatching(/labels for trust.*cut short/) }]);
});
