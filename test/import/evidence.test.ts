import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { mergeSettings } from '../../core/import/settings';
import { contents, read } from './support';

const fileOf = (cells, name = 'x') => `${name},y\n${cells.map((cell, row) => `"${cell}",${row}\n`).join('')}`;
const two = (number) => String(number).padStart(2, '0');
const upTo = (count, cell) => Array.from({ length: count }, (_, i) => cell(i));

/** The column's values, whether each notice about it is open, and its values after the first notice's fix. */
function readColumn(cells, name = 'x') {
  const text = fileOf(cells, name);
  const { table, notices } = importText(text);
  const fix = notices[0]?.fixes[0];
  return {
    values: contents(table)[name],
    kind: table.columns[0].kind,
    doubts: notices.map(({ doubt }) => (doubt.isOpen ? 'open' : 'settled')),
    reversed: fix && contents(importText(text, mergeSettings({}, fix.args)).table)[name],
  };
}

describe('day and month', () => {
  const written = (dates, isDayFirst) =>
    dates.map(([y, m, d]) => (isDayFirst ? `${two(d)}/${two(m)}/${y}` : `${m}/${d}/${y}`));
  const iso = (dates) => dates.map(([y, m, d]) => `${y}-${two(m)}-${two(d)}`);

  test('monthly and quarterly dates over a new year are read rightly in either order, however sorted', () => {
    const series = fc.record({
      start: fc.integer({ min: 0, max: 11 }),
      step: fc.constantFrom(1, 2, 3, 6),
      day: fc.integer({ min: 1, max: 12 }),
      count: fc.integer({ min: 14, max: 60 }),
      isDayFirst: fc.boolean(),
      isReversed: fc.boolean(),
    });
    const holds = ({ start, step, day, count, isDayFirst, isReversed }) => {
      const months = upTo(count, (i) => start + step * (isReversed ? count - 1 - i : i));
      const dates = months.map((month) => [2001 + Math.floor(month / 12), (month % 12) + 1, day]);
      expect(readColumn(written(dates, isDayFirst))).toMatchObject({
        values: iso(dates),
        doubts: ['settled'],
      });
    };
    fc.assert(fc.property(series, holds), { seed: 1, numRuns: 200 });
  });

  const firstWorkingDays = [2, 1, 1, 3, 1, 1, 3, 1, 1, 2, 1, 1].map((day, i) => [2023, i + 1, day]);
  test.each([
    ['four months over a new year', [11, 12, 1, 2].map((m) => [m > 2 ? 2023 : 2024, m, 1]), true, 'settled'],
    [
      'months with holes',
      [1, 2, 5, 6, 9, 13, 14, 17, 18].map((m) => [m > 12 ? 2024 : 2023, ((m - 1) % 12) + 1, 1]),
      true,
      'settled',
    ],
    ['a panel', upTo(72, (i) => [2020 + (i % 24 >= 12 ? 1 : 0), (i % 12) + 1, 1]), true, 'settled'],
    ['first working days', firstWorkingDays, true, 'settled'],
    ['one year’s months', upTo(12, (i) => [2023, i + 1, 1]), true, 'open'],
    ['one year’s quarters', upTo(4, (i) => [2023, 3 * i + 1, 1]), true, 'open'],
    ['April to December', upTo(9, (i) => [2023, i + 4, 1]), true, 'open'],
    ['ten days in a row', upTo(10, (i) => [2023, 1, i + 1]), false, 'open'],
    ['twelve days of March', upTo(12, (i) => [2023, 3, i + 1]), false, 'open'],
    ['a day each year', upTo(8, (i) => [2010 + i, 7, 1]), false, 'open'],
    [
      'scattered days',
      [
        [2023, 2, 9],
        [2023, 5, 3],
        [2023, 6, 11],
        [2023, 10, 4],
        [2024, 1, 7],
      ],
      false,
      'open',
    ],
  ])('%s', (_, dates, isDayFirst, doubt) => {
    const { values, doubts, reversed } = readColumn(written(dates, isDayFirst));
    expect([values, doubts]).toEqual([iso(dates), [doubt]]);
    expect(reversed).toEqual(iso(dates.map(([y, m, d]) => [y, d, m])));
  });

  test.each([3, 12])('readings around the clock on %i days settle either order', (days) => {
    const times = upTo(4 * days, (i) => [[2024, 3, 1 + (i >> 2)], `${two(1 + 6 * (i % 4))}:00`]);
    const expected = times.map(([date, time]) => `${iso([date])} ${time}`);
    for (const isDayFirst of [true, false])
      expect(readColumn(times.map(([date, time]) => `${written([date], isDayFirst)} ${time}`))).toMatchObject(
        {
          values: expected,
          doubts: ['settled'],
        },
      );
  });

  test('even spacing shows a year that comes first', () => {
    const dates = upTo(40, (i) => new Date(Date.UTC(2024, 0, 15 + i)).toISOString().slice(0, 10));
    const { values, doubts, reversed } = readColumn(dates.map((date) => date.slice(2)));
    expect([values, doubts, reversed[0]]).toEqual([dates, ['settled'], '2015-01-24']);
  });

  test('one column settles the order of another', () => {
    const { table, spelling } = importText('from,to\n03/04/2026,25/04/2026\n');
    expect([contents(table).from, spelling.dateOrder]).toEqual([['2026-04-03'], 'day-first']);
  });
});

describe('two-digit years', () => {
  test.each([
    ['x', [1925, 1928, 1931, 1936, 1941, 1947], ['settled']],
    ['x', upTo(80, (i) => 1920 + i), ['settled']],
    ['x', upTo(90, (i) => 1915 + i), ['settled']],
    ['x', upTo(12, (i) => 2024 + i), ['settled']],
    ['x', upTo(40, (i) => 1995 + i), ['settled']],
    ['birthDate', [1927, 1929, 1930, 1933], ['settled']],
    ['x', [1998, 1999, 2000, 2003], []],
    ['x', [1935, 1950, 1962, 1978, 1995, 2005, 2020], []],
    ['x', [1932, 1940, 1990, 2015, 2024], ['open']],
    ['x', [2025], []],
    ['birthdate', [1926, 1942, 1953, 1968, 1980, 1993, 2004], ['open']],
    ['built', [1926, 1932, 1939], ['settled']],
    ['maturity', [2027, 2035, 2043, 2054], ['open']],
    ['expiry', [2030, 2033, 2038], ['open']],
    ['due', [1998, 2003, 2026], []],
  ])('%s: %j', (name, years, doubts) => {
    for (const write of [
      (y) => `3/14/${y}`,
      (y) => `14-Mar-${y}`,
      (y) => `14.03.${y} 00:00`,
      (y) => `Mar 14, ${y}`,
    ]) {
      const column = readColumn(
        years.map((year) => write(two(year % 100))),
        name,
      );
      expect(column).toMatchObject({ values: years.map((year) => `${year}-03-14`), doubts });
    }
  });

  test('the notice brings back the usual century', () => {
    expect(readColumn(['3/14/28', '3/14/31', '3/14/45']).reversed).toEqual([
      '2028-03-14',
      '1931-03-14',
      '1945-03-14',
    ]);
  });
});

describe('codes for missing', () => {
  const ages = upTo(20, (i) => 20 + 3 * i);
  const temperatures = upTo(20, (i) => 2 * i - 11);
  test.each([
    [ages, [-99], 'settled'],
    [ages, [-999.9], 'settled'],
    [ages, [-99, -98, -999], 'settled'],
    [ages, [-9, -9], 'settled'],
    [upTo(20, (i) => 1 + (i % 5)), [-9], 'settled'],
    [upTo(20, (i) => 20_000 + 3500 * i), [-99], 'settled'],
    [[0, 0, 0, 12.5, 310], [-9999], 'settled'],
    [temperatures, [-9999], 'open'],
    [temperatures, [-99, -99], 'open'],
    [temperatures, [-99.9], 'open'],
    [upTo(20, (i) => 500 * i), [-99], 'open'],
  ])('%j with %j: missing', (others, codes, doubt) => {
    expect(readColumn([...others, ...codes])).toMatchObject({
      values: [...others, ...codes.map(() => null)],
      doubts: [doubt],
      reversed: [...others, ...codes],
    });
  });

  test.each([
    [[-120, -99, -40, 30], []],
    [[-99, -80, -40, 30], []],
    [[-9, -4, 0, 3, 8], []],
    [[-1, 1, 1, 0, 1], []],
    [[-97.5, 1, 2, 3], []],
    [[20, 45, 70, 85, 99], []],
    [[-99, 5, 250, 1200, 4000], ['open']],
    [[-99, ...temperatures], ['open']],
    [[-9, 0, 2, 5, 14, 22], ['open']],
    [[-9, 41, 47, -9, 57, 15], ['open']],
    [[...ages, 999], ['open']],
  ])('%j: kept', (values, doubts) => {
    expect(readColumn(values)).toMatchObject({ values, doubts });
  });

  test('among words, a code is no level', () => {
    expect(readColumn(['a', -99, 'b'])).toMatchObject({
      values: ['a', null, 'b'],
      reversed: ['a', '-99', 'b'],
    });
  });

  test('either fix touches its own column alone', () => {
    const text = 'a,b,c\n1,1,-5\n2,2,5\n3,3,9\n-99,-99,-99\n';
    const [keepA, , blankC] = importText(text).notices.map(({ fixes }) => fixes[0].args);
    const lastRow = (settings) =>
      Object.values(contents(importText(text, settings).table)).map((cells) => cells[3]);
    expect([{}, keepA, blankC].map(lastRow)).toEqual([
      [null, null, -99],
      [-99, null, -99],
      [null, null, null],
    ]);
  });
});

describe('words and labels', () => {
  const doses = upTo(30, (i) => [5, 10, 20][i % 3]);
  const weights = upTo(30, (i) => 101 + 2 * i);
  test.each([
    ['none among doses', [...doses, 'none'], 'categorical'],
    ['None among doses', [...doses, 'None', 'None'], 'categorical'],
    ['a control among doses', [...doses, 'Control', 'Control'], 'categorical'],
    ['only none', ['none', 'none'], 'categorical'],
    ['none among measurements', [...weights, 'none'], 'numeric'],
    ['Python’s None, often', [...weights, ...upTo(40, () => 'None')], 'numeric'],
    ['a typo among doses', [...doses, '1o'], 'numeric'],
    ['one leading zero', [...weights, '095'], 'numeric'],
    ['one among numbers of any width', [7, 1200, 43, '012', 560], 'numeric'],
    ['padded readings', [1012, 1003, '0998', 1021, 1008, 1001, '0995', 1017], 'numeric'],
    ['postcodes', [10001, 94105, '02134', 60601, 30301], 'categorical'],
    ['postcodes near 10000', [10001, 10002, '09012', 10003, 10004], 'categorical'],
    ['postcodes of four digits', [2000, 3000, '0800', 4000, 6000], 'categorical'],
    ['serial numbers', upTo(150, (i) => String(i + 1).padStart(3, '0')), 'categorical'],
    ['lists of three', [1, '1,2', '1,2,4', 2, 3, 4, 1, 2], 'categorical'],
    ['lists of two', [1, '1,2', 3, '2,3', 2, '1,3'], 'categorical'],
    ['marks with decimal commas', [1, '1,3', '1,7', 2, '2,3', '3,3'], 'numeric'],
  ])('%s', (_, cells, kind) => {
    expect(readColumn(cells).kind).toBe(kind);
  });

  test('a short number with its minus last is negative among others, but not among grades', () => {
    expect(readColumn(['7-', '4-', 2, 32]).values).toEqual([-7, -4, 2, 32]);
    expect(readColumn(['2-', '3-', 1, 2]).kind).toBe('categorical');
  });

  test.each([
    ['order_date', [45292, 45300], ['2024-01-01', '2024-01-09'], ['open']],
    ['sales to date', [45292, 45300], [45292, 45300], ['open']],
    ['date', [23376, 23380], [23376, 23380], ['open']],
    ['salary', [45292, 45300], [45292, 45300], []],
  ])('counts of days under the name %s: %j', (name, cells, values, doubts) => {
    expect(readColumn(cells, name)).toMatchObject({ values, doubts });
  });

  test.each([
    [['25%', '7.1%'], [25, 7.1], 'settled', [0.25, 0.071]],
    [['25%', 0.3], [25, 0.3], 'open', [0.25, 0.3]],
    [['$ 5', '$ -'], [5, 0], 'settled', [5, null]],
  ])('%j has another reading', (cells, values, doubt, reversed) => {
    expect(readColumn(cells)).toMatchObject({ values, doubts: [doubt], reversed });
  });

  test('20240131 is offered as a date', () => {
    expect(readColumn([20_240_131, 20_240_229], 'date')).toMatchObject({
      values: [20_240_131, 20_240_229],
      doubts: ['open'],
      reversed: ['2024-01-31', '2024-02-29'],
    });
  });

  test('a name can make a code, or an amount', () => {
    expect(readColumn([1250, 1980, '0875', 3400], 'weight').kind).toBe('numeric');
    expect(readColumn([...weights, '095'], 'store_id').kind).toBe('categorical');
  });

  test('lists of choices are no decimals beside a column with points, and measurements still are', () => {
    const read = (cells) =>
      contents(importText(`x,y\n${cells.map((cell) => `"${cell}",0.5\n`).join('')}`).table).x;
    expect(read(['2', '2,4', '4', '1,2'])).toEqual(['2', '2,4', '4', '1,2']);
    expect(read(['12', '12,5', '13,7', '11,2'])).toEqual([12, 12.5, 13.7, 11.2]);
  });
});

test('months with a point are dates where they run on, and can be read as numbers again', () => {
  const text = 'm;y\n10.2019;1\n11.2019;2\n12.2019;3\n01.2020;4\n02.2020;5\n';
  expect(read(text).m).toEqual(['2019-10-01', '2019-11-01', '2019-12-01', '2020-01-01', '2020-02-01']);
  const [{ fixes }] = importText(text).notices;
  expect(read(text, fixes[0].args).m).toEqual([10.2019, 11.2019, 12.2019, 1.202, 2.202]);
  expect(read('m\n1.2019\n1.1987\n1.2003\n1.1954\n1.2071\n').m[0]).toBe(1.2019);
});

test('births that could all be a century older are asked about', () => {
  const text = 'born,y\n8/27/11,1\n2/14/13,2\n10/24/05,3\n';
  const { fixes, doubt } = importText(text).notices.find(({ code }) => code === 'two-digit-years');
  expect(doubt.isOpen).toBe(true);
  expect(read(text).born[0]).toBe('2011-08-27');
  expect(read(text, fixes[0].args).born[0]).toBe('1911-08-27');
});
