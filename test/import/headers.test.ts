import { describe, expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { suggestion } from '../../core/notice/phrases';
import { codes, contents, importBytes, read } from './support';

const lines = (text) => `${text.replaceAll(' / ', '\n')}\n`;
const shapeOf = ({ table }) => `${table.columns.map(({ name }) => name).join('|')} × ${table.rowCount}`;

test.each([
  ['an unclosed quote', '"g,x,y / a,1,2 / b,3,5 / c,4,1', 'g|x|y × 3'],
  ['a quote that a later cell closes', '"g,x,y / a,1,2 / b 5",3,5 / c,4,1', 'g|x|y × 3'],
  ['a quote before a later name', 'x,y,"g / 1,2,a / 3,5,b" / 4,1,c', 'x|y|g × 3'],
  ['names of two lines', 'g,"x / (mm)","y / (kg, dry)" / a,1,2 / b,3,5', 'g|x (mm)|y (kg, dry) × 2'],
  ['a last name of two lines', 'g,x,"y / 2020" / a,1,2 / b,3,5', 'g|x|y 2020 × 2'],
  ['one number after a heading', 'name,100 / a,12 / b,13 / c,19', 'name|100 × 3'],
  ['doses among their responses', 'Sample,0.5,1,2 / a,0.6,1.2,2.4 / b,0.4,0.9,1.7', 'Sample|0.5|1|2 × 2'],
  ['R’s cross table', '"3" "4" "5" / "4" 1 8 2 / "8" 2 4 1 / "6" 12 0 2', 'row_name|3|4|5 × 3'],
  ['years for row names', '"gnp" "jobs" / "1947" 234 60 / "1948" 259 61', 'row_name|gnp|jobs × 2'],
  ['a blank corner', ',3,4,5 / 4,1,8,2 / 6,2,4,1 / 8,12,0,2', 'column1|3|4|5 × 3'],
  ['a large first record', 'China,1400 / Peru,33 / Chile,19 / Cuba,11', 'column1|column2 × 4'],
  ['a level that is also a heading', 'treatment,4 / control,3 / treatment,5', 'column1|column2 × 3'],
  [
    'groups above unique names',
    ',Body,,Blood, / id,h,w,sys,dia / 1,2,3,4,5 / 2,4,1,4,9',
    'id|Body h|Body w|Blood sys|Blood dia × 2',
  ],
  [
    'a group and a single',
    ',Height,,Mass / plot,May,July,dry / a,1,2,3 / b,4,1,9',
    'plot|Height May|Height July|Mass dry × 2',
  ],
  ['groups of unequal parts', 'Pre,,Post / A,B,A / 1,2,3 / 4,1,9', 'Pre A|Pre B|Post A × 2'],
  ['years above units', ',2023,2024 / farm,kg,kg / a,1,2 / b,3,5', 'farm|2023 kg|2024 kg × 2'],
  [
    'names that wrap',
    ',Mean,Annual / Station,temp,rain / a,1,2 / b,3,5',
    'Station|Mean temp|Annual rain × 2',
  ],
  [
    'a first record that repeats itself',
    'n,A,,B, / ,x,y,x,y / a,7,49.4,7,49.4 / b,1,5,2,6 / c,4,3,9,8 / d,5,2,7,1',
    'n|A x|A y|B x|B y × 4',
  ],
  ['a byline', ',Author,Smith,, / a,b,c,d,e / 1,2,3,4,5 / 2,4,1,4,9', 'a|b|c|d|e × 2'],
  ['percentiles', 'Fund,5%,95% / A,6,90 / B,2,97', 'Fund|5%|95% × 2'],
  ['wavelengths after a word', 'well,450,520 / A1,460,300 / A2,120,700 / B1,800,510', 'well|450|520 × 3'],
  ['round doses', 'Rat,0,10,50 / A,1.5,40.2,60 / B,2.5,52.7,45 / C,0.4,9.9,80', 'Rat|0|10|50 × 3'],
  ['a title and its date', 'Report,,March 2024, / a,b,c,d / 1,2,3,4 / 2,4,1,4', 'a|b|c|d × 2'],
  [
    'an index that pandas printed',
    '        x  y / city / Oslo  1.5  3 / Rome  2.5  4 / Bern  1.9  8',
    'city|x|y × 3',
  ],
  ['a first record with no values', ',x,y / a,, / b,1,2 / c,3,5', 'column1|x|y × 3'],
])('a header with %s', (_, text, shape) => expect(shapeOf(importText(lines(text)))).toBe(shape));

test('a stray quote in the header has a notice that reverses it', () => {
  const text = lines('"g,x,y / a,1,2 / b",3,5 / c,4,1 / d,2,2');
  const imported = importText(text);
  expect(codes(imported)).toEqual(['stray-quotes']);
  expect(read(text).x).toEqual([1, 3, 4, 2]);
  expect(importText(text, imported.notices[0].fixes[0].args).table.rowCount).toBe(3);
});

describe('pandas’ HTML names its index in a row of the thead', () => {
  const row = (cells) => `<tr><td>${cells.replaceAll(',', '</td><td>')}</td></tr>`;
  test.each([
    ['a', 'b'],
    [7, 9],
  ])('above %s and %s', async (first, second) => {
    const html = `<table><thead>${row(',x,y')}${row('kiln,,')}</thead>${row(`${first},1,2`)}${row(`${second},3,5`)}</table>`;
    const { table } = await importBytes(new TextEncoder().encode(html), 'frame.xls');
    expect(contents(table)).toEqual({ kiln: [first, second], x: [1, 3], y: [2, 5] });
  });
});

test('a joined name is suggested for its last part', () =>
  expect(suggestion('y', ['x', 'Values y'])).toBe(' Did you mean Values y?'));
