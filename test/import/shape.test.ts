import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { attempt, InputError } from '../../core/notice/notice';
import { codes, contents, importBytes, read } from './support';

/** Lines are written with " / " between them. */
const lines = (text) => `${text.replaceAll(' / ', '\n')}\n`;
const namesOf = (text, settings?) => importText(lines(text), settings).table.columns.map(({ name }) => name);
const fixOf = (text, code) =>
  importText(lines(text)).notices.find((notice) => notice.code === code).fixes[0].args;

describe('a header of several rows is joined', () => {
  test.each([
    [
      'groups with gaps',
      'id,Before,,After, / ,w,bp,w,bp / 1,70,120,69,118 / 2,80,130,77,126',
      'id|Before w|Before bp|After w|After bp',
    ],
    [
      'the key below',
      ',Before,,After,, / id,w,bp,w,bp,age / 1,70,120,69,118,30 / 2,80,130,77,126,40',
      'id|Before w|Before bp|After w|After bp|age',
    ],
    [
      'under a title',
      'Trial 7,,,, / ,,,, / ,A,,B, / id,x,y,x,y / 1,2,3,4,5 / 2,4,1,4,9',
      'id|A x|A y|B x|B y',
    ],
    [
      'pandas',
      ',h,h,w,w / ,mean,std,mean,std / g,,,, / a,1.5,2,3,4 / b,2.5,1,5,2',
      'g|h mean|h std|w mean|w std',
    ],
    ['pandas’ pivot', ',v,v / k,p,q / g,, / a,1.5,2 / b,2.5,1', 'k g|v p|v q'],
    [
      'years above',
      ',2019,2019,2020,2020 / g,n,p,n,p / a,5,0.5,6,0.1 / b,7,0.2,3,0.4',
      'g|2019 n|2019 p|2020 n|2020 p',
    ],
    [
      'years below',
      'g,Sales,,Cost, / ,2019,2020,2019,2020 / a,5,6,1,2 / b,7,9,3,4',
      'g|Sales 2019|Sales 2020|Cost 2019|Cost 2020',
    ],
    [
      'three rows',
      ',A,,,,B,,, / ,m,,f,,m,,f, / id,x,y,x,y,x,y,x,y / 1,5,2,3,4,5,6,7,8 / 2,3,1,4,1,5,9,2,6',
      'id|A m x|A m y|A f x|A f y|B m x|B m y|B f x|B f y',
    ],
    [
      'a survey in words',
      'id,Plan?,Uses, / ,Response,Web,App / 1,Pro,Web, / 2,Basic,Web,App',
      'id|Plan?|Uses Web|Uses App',
    ],
    [
      'a survey with no parts',
      'id,Plan?,Why? / ,Response,Open-Ended Response / 1,Pro,Fast / 2,Basic,Cheap',
      'id|Plan?|Why?',
    ],
  ])('%s', (_, text, names) => {
    expect(namesOf(text).join('|')).toBe(names);
    expect(importText(lines(text)).table.rowCount).toBe(2);
    expect(codes(importText(lines(text), fixOf(text, 'header-rows')))).not.toContain('header-rows');
  });

  test.each([
    ['a title', 'Report,, / g,x,x / a,1,2 / b,3,5', 'g|x|x_2'],
    ['an author', 'Author:,Smith,, / ,x,y,z / a,1,2,3 / b,3,5,1', 'column1|x|y|z'],
    ['a centred title', ',Results,, / g,x,y,z / a,1,2,3 / b,3,5,1', 'g|x|y|z'],
    ['units', ',x,y / ,kg,m / a,1,2 / b,3,5', 'column1|x|y'],
    ['a first record with gaps', 'g,x,x / a,NA,lost / b,3,5 / c,4,1 / d,2,2 / e,7,1', 'g|x|x_2'],
    ['words only', 'a,,c / p,q,r / s,t,u / v,w,x', 'a|column2|c'],
  ])('but not %s', (_, text, names) => expect(namesOf(text).join('|')).toBe(names));
});

describe('numbers name the columns', () => {
  test.each([
    'state,2022 / A,3.5 / B,-2.1',
    'state,2022 / A,35000 / B,120',
    'state,2022,2021 / A,3,4 / B,2,1',
    '2019,2020,2021 / 3,4,5 / 2,1,7',
    'g,code,2019,2020 / A,x,2001,2050 / B,y,1990,1900',
    'plant,0,5,10,20 / A,1.5,2.5,2.1,4.4 / B,1.1,2.2,3.4,3.1 / C,0.5,2.1,3.3,5.2',
    'rat,1,2,3,4 / A,3,1,4,1 / B,5,9,2,6 / C,5,3,5,8',
    'sample,400.5,410.2,420.9 / A,0.1,0.2,0.1 / B,0.3,0.2,0.5 / C,0.2,0.4,0.4',
    '0,1,2 / 0.5,1.2,0.3 / 0.1,0.7,2.2 / 1.4,0.2,0.9',
    ',0,1 / 0,0.5,1.2 / 1,0.1,0.7 / 2,1.4,0.2',
  ])('in %s', (text) => {
    const [header, ...rows] = text.split(' / ');
    expect(namesOf(text).at(-1)).toBe(header.split(',').at(-1));
    expect(importText(lines(text), fixOf(text, 'numbered-header')).table.rowCount).toBe(rows.length + 1);
  });

  test.each([
    'Ann,1990,2010 / Bob,1985,2001 / Cy,1970,1999',
    'A,2022 / B,2021 / C,2019',
    'a,2022 / a,35 / b,12',
    '2001,3.5 / 2002,4.5 / 2003,1.5',
    '1,2,3 / 4,5,7 / 2,9,1 / 3,3,3',
    '0,0,0 / 0.5,1.2,0.3 / 0.1,0.7,2.2 / 1.4,0.2,0.9',
    'A,1,2 / B,1.5,2.5 / C,2,3 / D,1,4',
  ])('but not in %s', (text) => expect(codes(importText(lines(text)))).toEqual(['no-header']));

  test('nor below a header of words', () => {
    expect(namesOf('name,from,to / Ann,1990,1991 / Bob,85,88')).toEqual(['name', 'from', 'to']);
  });
});

describe('R’s row names', () => {
  test.each([
    ['"x","y" / "1",2.5,10 / "2",3.5,14', { x: [2.5, 3.5], y: [10, 14] }],
    ['"x";"y" / "1";2,5;10 / "2";3,5;', { x: [2.5, 3.5], y: [10, null] }],
    ['x,y / Fiat,2.5,10 / Audi,3.5,14', { row_name: ['Fiat', 'Audi'], x: [2.5, 3.5], y: [10, 14] }],
    ['"x" / "1",2.5 / "2",3.5', { x: [2.5, 3.5] }],
    ['x,y / 1,10, / 2,14,', { x: [1, 2], y: [10, 14] }],
    ['x,y / 2.5,10,a / 3.5,14,b', { x: [2.5, 3.5], y: [10, 14], column3: ['a', 'b'] }],
    ['g,y / a,10,1 / a,14,2', { g: ['a', 'a'], y: [10, 14], column3: [1, 2] }],
  ])('%s', (text, table) => expect(read(lines(text))).toEqual(table));

  test('can be declined', () => {
    const text = 'id,y / 1,10,7 / 2,14,8';
    expect(read(lines(text), fixOf(text, 'row-names'))).toEqual({ id: [1, 2], y: [10, 14], column3: [7, 8] });
  });
});

test.each([
  ['a.tsv', 'unit,geo\t2019\t2020 / NR,AA\t1.5\t2 / NR,BB\t3 / NR,CC\t4\t5'],
  ['a.txt', 'unit,geo\t2019\t2020 / NR,AA\t1.5\t2 / NR,BB\t3\t1 / NR,CC\t4\t5'],
  ['a.csv', 'unit,geo;2019;2020 / NR,AA;1.5;2 / NR,BB;3;1 / NR,CC;4;5'],
  ['a.tsv', 'geo,2019,2020 / AA,1.5,2 / BB,3,1 / CC,4,5'],
  ['a.csv', 'geo,\t2019,\t2020 / AA,\t1.5,\t2 / BB,\t3,\t1 / CC,\t4,\t5'],
])('the separator of %s is told from commas in cells (%#)', async (name, text) => {
  const { table } = await importBytes(Buffer.from(lines(text)), name);
  expect(contents(table)[2019]).toEqual([1.5, 3, 4]);
});

describe('a row with too many fields', () => {
  const text = 'g,x,y / a,1,2 / Smith, J,3,4 / b,1,200,6 / c,7,8';
  test('is named and has no values', () => {
    const { table, notices } = importText(lines(text));
    expect(contents(table)).toEqual({
      g: ['a', null, null, 'c'],
      x: [1, null, null, 7],
      y: [2, null, null, 8],
    });
    expect(notices).toMatchObject([{ code: 'long-rows', rows: [1, 2], doubt: { isOpen: true } }]);
  });
  test('can be read as it stands', () => {
    expect(read(lines(text), fixOf(text, 'long-rows')).column4).toEqual([null, 4, 6, null]);
  });
  test('is seen where the last column is empty, but not for a spare comma', () => {
    expect(read(lines('x,y,note / 1,2, / 2,3, / 1,200,4, / 4,5,ok / 5,6,')).y).toEqual([2, 3, null, 5, 6]);
    expect(read(lines('x,y,note / 1,2,, / 2,3,, / 4,5,ok,')).y).toEqual([2, 3, 5]);
    expect(read(lines('x,y / 1,2 / 2,3, / 4,5')).y).toEqual([2, 3, 5]);
  });
  test('may be a footnote', () => {
    expect(read(lines('x,y / 1,2 / 3,5 / 4,1 / Source: Smith, Jones, and Lee, 2020'))).toEqual({
      x: [1, 3, 4],
      y: [2, 5, 1],
    });
  });
});

describe('stray quotes', () => {
  test.each([
    ['in one column', 'g,x / a,1 / "big,2 / c,3 / 12",4'],
    ['in two columns', 'g,x,h / a,1,p / "big,2,q / c,3,r / d,4,5"'],
    ['as ditto marks', 'g,x / a,1 / ",2 / ",3 / b,4'],
    ['in the last column', 'x\tg / 1\t"so / 2\tb /  / 3\tc" / 4\td'],
    ['beside a true cell of two lines', 'g,x / "two / lines",1 / "big,2 / c,3 / 12",4'],
  ])('%s swallow no row', (_, text) => {
    expect(read(lines(text)).x).toEqual([1, 2, 3, 4]);
    expect(importText(lines(text), fixOf(text, 'stray-quotes')).table.rowCount).toBeLessThan(4);
  });

  test.each([
    'x,note / 1,"late / sorry, again" / 2,ok',
    'x,note / 1,"late / 5 days" / 2,ok',
    'address,x / "1, High St / Leeds, UK",1 / "2, Low St / York",2',
  ])('are not seen in %s', (text) => expect(read(lines(text)).x).toEqual([1, 2]));
});

describe('rows that sum up others', () => {
  // x: sum 31, mean 5.1667, median 4.5, SD 3.3116. y: sum 120, mean 20, median 19, SD 8.0746.
  const records = 'g,x,y / a,2,11 / b,3,14 / c,9,29 / d,6,24 / e,1,13 / f,10,29';
  test.each([
    'Total,31,120',
    'Total,31,',
    'All regions,31,120',
    ',31,120',
    ',,120',
    ',5.166667,20',
    'Mittelwert,5.17,20',
    'Mean:,5.2,20.0 / SD,3.76,8.29 / N,6,6',
    'N,6,6 / Min,1,11 / Max,10,29',
    'Min,1,11 / Max,10,29',
    'Median,4.5,19',
    'Mean,5.17,20 / SD,3.76,8.29 / Target,5,25',
    'Std. dev.,3.43,7.57',
    'Summary,, / Sum,31,120 / Average,5.17,20 / CV,0.7,0.4 / Source: us,,',
    ',5.17,20 / ,3.76,8.29',
  ])('%s is left out', (rows) => {
    const text = `${records} / ${rows}`;
    expect(read(lines(text)).x.filter((x) => x !== null)).toEqual([2, 3, 9, 6, 1, 10]);
    expect(importText(lines(text), fixOf(text, 'footer-rows')).table.rowCount).toBe(
      6 + rows.split(' / ').length,
    );
  });

  test.each([
    `${records} / Total,12,40`,
    `${records} / Max,10,29`,
    `${records} / SD,7,3`,
    `${records} / g,31,22`,
    `${records} / b,31,120`,
    'x,y / 1,2 / 2,3 / 3,7 / 6,9',
    'x / 1 / 1 / 2 / 4 / 8 / 16 / 32',
    'a,b / 0,1 / 0,0 / 1,0 / 0,0 / 0,0 / 1,1',
    't,p,y / 100,10, / 200,10, / 100,30, / 200,30, / 150,20,',
    'grade,x / Poor,1 / Fair,2 / Average,3 / Good,4 / Fine,5',
    `a,b,c,d,e,f,g,h,i,j / ${[4, 5, 1, 5, 4, 5, 4].map((answer) => Array(10).fill(answer)).join(' / ')}`,
    'q,r / 1,2 / 5,4 / 2,5 / 4,1 / 3,3 / 3,3',
    't,v / 144.12,30 / 175.88,30 / 0.19,34 / 2.78,34 / 12.03,34 / 31.7,34 / 61.12,34',
    'a,b / 1,10 / 2,21 / 4,39 / 8,82 / 16,161 / 32,330 / 5,52',
    'a,b / 0,0 / 1,1 / 0,20000.5 / 1,3 / 0.5,2',
    'a / 3 / 7 / 20000.5 / 4 / 20000.5 / 7',
    'a,b,c / 1,0,1 / 0,2,1 / 1,1,1 / 0,0,1 / 0,1,1 / 1,4,1 / 0,1,1',
    'a,b / 1,1 / 1,1 / 1,1 / 3,3 / 2,1 / 1,2 / 4,1',
  ])('%s keeps every row', (text) => {
    expect(importText(lines(text)).table.rowCount).toBe(text.split(' / ').length - 1);
  });

  test.each([
    ['South Dakota', 'g,x / CA,3900 / TX,3000 / NY,2000 / SD,9 / Total,8909', [3900, 3000, 2000, 9]],
    ['a numbered total', '"","x","y" / "1",2,5 / "2",3,9 / "3",9,1 / "4",7,4 / "5",21,19', [2, 3, 9, 7]],
    ['a label among numbers', 'id;x / 1;1,5 / 2;2,5 / 3;5 / Summe;9', [1.5, 2.5, 5]],
    ['currency', 'g,x / a,"$1,000" / b,$250 / c,$50 / Total,"$1,300"', [1000, 250, 50]],
    [
      'pandas’ describe',
      ',x / 0,1 / 1,2 / 2,6 / count,3 / mean,3 / std,2.645751 / min,1 / 25%,1.5 / 50%,2 / 75%,4 / max,6',
      [1, 2, 6],
    ],
    ['a mean on top', 'g,x / avg,3 / a,2 / b,6 / c,1', [2, 6, 1]],
    ['pandas’ margin of means', 'g,x / a,7 / b,6.4 / c,1.2 / d,5.7 / All,5.075', [7, 6.4, 1.2, 5.7]],
    [
      'the greatest of every column',
      'g,x,y,z / a,2.5,733,0.2 / b,7.5,212,4.8 / c,1.5,605,2.1 / Max,7.5,733,4.8',
      [2.5, 7.5, 1.5],
    ],
    [
      'sums beside their ratio',
      'g,x,y,rate / a,2,10,5 / b,4,12,3 / c,5,10,2 / d,3,21,7 / e,1,4,4 / Iowa,15,57,3.8',
      [2, 4, 5, 3, 1],
    ],
    [
      'unlabelled medians',
      'x,y / 1.9,643 / 22.3,733 / 75.5,214 / 68.8,514 / 45.55,578.5',
      [1.9, 22.3, 75.5, 68.8],
    ],
    [
      'means of all',
      'g,x,y / a,24,87.2 / b,30,86.8 / c,33,78.8 / d,22,70.6 / e,26,83.6 / All trees,27,81.4',
      [24, 30, 33, 22, 26],
    ],
    [
      'subtotals named after their groups',
      'g,x,y / a,1,5 / b,2,7 / c,4,1 / North,7,13 / d,3,2 / e,5,2 / f,1,4 / South,9,8 / Land,16,21',
      [1, 2, 4, 3, 5, 1],
    ],
    [
      'a whole above its parts',
      'g,code,x,y / Land,0,1500,61.5 / a,1,100,5.5 / b,2,200,20 / c,3,300,12 / d,4,900,24',
      [100, 200, 300, 900],
    ],
    [
      'a whole among its parts',
      'g,x,y / Chad,120,55 / Peru,340,200 / Togo,80,120 / World,700,615 / Yemen,160,240',
      [120, 340, 80, 160],
    ],
    [
      'a dose that only happens to be the sum of the others',
      'x,ml,y / 1000,250,9 / 400,100,7 / 300,75,4 / 200,50,5 / 100,25,1',
      [1000, 400, 300, 200, 100],
    ],
    ['a total on top', 'g,x / Total,9 / a,2 / b,3 / c,4', [2, 3, 4]],
    ['subtotals', 'g,x / a,1 / b,2 / N Total,3 / c,4 / d,5 / S Total,9 / Grand Total,12', [1, 2, 4, 5]],
  ])('%s', (_, text, x) => expect(read(lines(text)).x).toEqual(x));

  test('other rows are named by their place in the table', () => {
    const { notices } = importText(lines('g,x / a,1 / b,2 / Total,3 / c,4 / d,5 / Total,9 / e,1,2 / f,3'));
    expect(notices.find(({ code }) => code === 'long-rows').rows).toEqual([4]);
  });

  test('random records all stay, and their sums and means go', () => {
    const row = fc.tuple(fc.integer({ min: 1, max: 9999 }), fc.integer({ min: 1, max: 5 }));
    const textOf = (rows) => `x,y\n${rows.join('\n')}\n`;
    fc.assert(
      fc.property(fc.array(row, { minLength: 6, maxLength: 30 }), (rows) => {
        const sums = [0, 1].map((column) => rows.reduce((sum, cells) => sum + cells[column], 0));
        const means = sums.map((sum) => (sum / rows.length).toFixed(2));
        for (const last of [[], [sums], [sums, means]])
          expect(importText(textOf([...rows, ...last])).table.rowCount).toBe(rows.length);
      }),
      { seed: 5, numRuns: 100 },
    );
  });
});

test('any jumble of cells is read whole or refused with a reason', () => {
  const cell = fc.constantFrom(
    '',
    '',
    '1',
    '2',
    '3',
    '0.5',
    '2020',
    'a',
    'b',
    'Total',
    'Mean',
    'Response',
    '"',
    '"q',
    'NA',
    '# n',
  );
  const settings = fc.record(
    { skip: fc.nat(9), header: fc.boolean(), headerRows: fc.integer({ min: 1, max: 9 }) },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fc.array(fc.array(cell, { maxLength: 5 }), { maxLength: 9 }), settings, (rows, settings) => {
      const imported = attempt(() => importText(rows.join('\n'), settings));
      if (imported instanceof InputError) return;
      const { table, notices } = imported;
      for (const column of table.columns) expect(column.values ?? column.codes).toHaveLength(table.rowCount);
      expect(notices.flatMap(({ rows }) => rows ?? []).filter((row) => row >= table.rowCount)).toEqual([]);
    }),
    { seed: 5, numRuns: 500 },
  );
});
