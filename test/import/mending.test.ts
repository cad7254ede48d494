import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { codes, contents, importBytes } from './support';

const two = (number) => String(number).padStart(2, '0');

/** The first column, and the same after the last notice's fix. */
async function readBothWays(bytes, name) {
  const imported = await importBytes(bytes, name);
  const fix = imported.notices.at(-1)?.fixes[0];
  const first = ({ table }) => Object.values(contents(table))[0];
  return {
    values: first(imported),
    codes: codes(imported),
    reversed: fix && first(await importBytes(bytes, name, fix.args)),
  };
}

function readCells(cells) {
  const sheet = utils.aoa_to_sheet([['when', 'y'], ...cells.map((cell, row) => [cell, row % 3])]);
  return readBothWays(
    new Uint8Array(write(utils.book_new(sheet), { type: 'array', bookType: 'xlsx' })),
    'a.xlsx',
  );
}

const dateCell = (month, day) => ({
  t: 'n',
  v: (Date.UTC(2024, month - 1, day) - Date.UTC(1899, 11, 30)) / 864e5,
  z: 'm/d/yy',
});
const readColumn = (cells) =>
  readBothWays(Buffer.from(`x;y\n${cells.map((cell, row) => `${cell};${row % 3}\n`).join('')}`), 'a.csv');

describe('dates that a spreadsheet took in the wrong order', () => {
  const days = [8, 9, 10, 11, 12, 13, 14, 15];
  const march = days.map((day) => `2024-03-${two(day)}`);

  test.each([(day) => `${day}/03/2024`, (day) => `3/${day}/2024`])('are put back', async (typed) => {
    expect(await readCells(days.map((day) => (day > 12 ? typed(day) : dateCell(day, 3))))).toEqual({
      values: march,
      codes: ['swapped-days'],
      reversed: days.map((day, row) => (day > 12 ? march[row] : `2024-${two(day)}-03`)),
    });
  });

  test.each([[[15]], [[12, 13, 14, 15]], [[14, 15]]])(
    'are not seen where days %j are text',
    async (texts) => {
      const cells = days.map((day) => (texts.includes(day) ? `${day}/03/2024` : dateCell(3, day)));
      expect((await readCells(cells)).values).toEqual(march);
    },
  );
});

describe('what programs write for no value', () => {
  const dates = ['2024-01-05', '2024-02-11', '2023-07-01', '2024-06-30'];

  test.each([
    ['9999-12-31', dates],
    ['1899-12-30', dates],
    ['1900-01-01', dates],
    [-2147483648, [3, -8, 12, 5]],
    [-3.4028235e38, [3, -8, 12, 5]],
    [9.96921e36, [3, -8, 12, 5]],
  ])('%s is missing', async (fill, others) => {
    expect(await readColumn([fill, ...others])).toEqual({
      values: [null, ...others],
      codes: ['missing-code'],
      reversed: [fill, ...others],
    });
  });

  test.each([
    [['1900-01-01', '1900-01-01', '1950-01-01', '1950-01-01', '2000-01-01', '2000-01-01']],
    [['1900-01-01', '1911-05-06', '1920-03-04', '1935-08-09', '1950-02-03']],
    [[1e30, 1e10, 1e15, 1e20, 1e25]],
  ])('%j are all true values', async (values) => expect((await readColumn(values)).values).toEqual(values));
});

describe('both decimal marks in one column', () => {
  test('are read as typed', async () => {
    expect(await readColumn(['41.1', '47,25', '49.8', '57', '12.5', '3,5', '8', '9.5', '7', '6'])).toEqual({
      values: [41.1, 47.25, 49.8, 57, 12.5, 3.5, 8, 9.5, 7, 6],
      codes: ['mixed-decimals'],
      reversed: [41.1, null, 49.8, 57, 12.5, null, 8, 9.5, 7, 6],
    });
  });

  test('are not read so beside thousands', async () => {
    const { values } = await readColumn(['1,200.5', '3,400', '12,34', '950.5', '800']);
    expect(values).toEqual([1200.5, 3400, null, 950.5, 800]);
  });
});

test.each(['before', 'after'])('a web table’s foot is no record, %s its body', async (place) => {
  const rows = (cells) => cells.map((cell) => `<tr><td>${cell}<td>${cell.length}.5`).join('');
  const parts = [`<tbody>${rows(['a', 'bb', 'c'])}</tbody>`, `<tfoot>${rows(['Weighted'])}</tfoot>`];
  const [first, second] = place === 'after' ? parts : parts.toReversed();
  const page = `<table><thead><tr><th>g<th>x</thead>${first}${second}</table>`;
  const { values, reversed } = await readBothWays(Buffer.from(page), 'a.xls');
  expect([values, reversed.toSorted()]).toEqual([
    ['a', 'bb', 'c'],
    ['Weighted', 'a', 'bb', 'c'],
  ]);
});
