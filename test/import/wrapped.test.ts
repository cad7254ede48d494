import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { codes, contents, importBytes, read } from './support';

const RECORDS = { name: ['Oak', 'Elm, red', 'Ash'], x: [1.5, 2, 3.25], y: [10, 20, 40] };
const LINES = ['name,x,y', 'Oak,1.5,10', '"Elm, red",2,20', 'Ash,3.25,40'];
// A title passes for a header only over ten rows or more.
const fourTimes = (items) => Array(4).fill(items).flat();
const longer = ([header, ...rows]) => [header, ...fourTimes(rows)];
const LONGER_RECORDS = { name: fourTimes(RECORDS.name), x: fourTimes(RECORDS.x), y: fourTimes(RECORDS.y) };
const inQuotes = (line) => `"${line.replaceAll('"', '""')}"`;
const asSaved = (line) => (line.includes('"') ? inQuotes(line) : line);

describe('a CSV file that a spreadsheet saved with each line in one cell', () => {
  test.each([
    ['every line in quotes', LINES.map(inQuotes)],
    ['only lines with quotes in quotes', LINES.map(asSaved)],
    ['empty cells after each line', LINES.map((line) => `${asSaved(line)};;`)],
    ['cut at its decimal commas', ['name;x;y,', 'Oak;1,5;10', 'Elm, red;2;20', 'Ash;3,25;40']],
  ])('is read as the table it was: %s', (_, lines) => {
    const imported = importText(`${lines.join('\r\n')}\r\n`);
    expect(contents(imported.table)).toEqual(RECORDS);
    expect(codes(imported)).toEqual(['lines-in-cells']);
  });

  test.each([
    ['padded with commas', ['Tree survey,,', ',,', ...longer(LINES)]],
    [
      'padded with semicolons',
      ['Tree survey;;', ...longer(['name;x;y', 'Oak;1,5;10', 'Elm, red;2;20', 'Ash;3,25;40'])],
    ],
    ['in quotes', ['"Tree survey"', ...longer(LINES)]],
    ['in quotes, with a comma', ['"Tree survey, 2024"', ...longer(LINES)]],
  ])('is not a table under a title that is %s', (_, lines) => {
    const imported = importText(`${lines.join('\n')}\n`);
    expect(contents(imported.table)).toEqual(LONGER_RECORDS);
    expect(codes(imported)).not.toContain('lines-in-cells');
  });

  test('is read as the table it was under a title too', () => {
    const imported = importText(
      ['Tree survey', ...longer(LINES)].map((line) => `${asSaved(line)};;\n`).join(''),
    );
    expect(contents(imported.table)).toEqual(LONGER_RECORDS);
  });

  test('is read so from a workbook too, and its notice gives the one column back', async () => {
    const book = utils.book_new(utils.aoa_to_sheet(LINES.map((line) => [line])));
    const bytes = new Uint8Array(write(book, { type: 'array', bookType: 'xlsx' }));
    const { table, notices } = await importBytes(bytes, 'trees.xlsx');
    expect(contents(table)).toEqual(RECORDS);
    const kept = await importBytes(bytes, 'trees.xlsx', notices[0].fixes[0].args);
    expect(Object.values(contents(kept.table))).toEqual([LINES.slice(1)]);
  });

  test.each([
    ['names', '"Town, state"\n"Ames, IA"\n"Troy, NY"\n', ['Ames, IA', 'Troy, NY']],
    ['numbers', '"Price, USD"\n"1,200.5"\n"3,400"\n', [1200.5, 3400]],
    ['addresses', 'address\n"Elm Street, 12"\n"Oak Lane, 3"\n', ['Elm Street, 12', 'Oak Lane, 3']],
  ])('is not seen in one column of %s', (_, text, values) => {
    expect(Object.values(read(text))).toEqual([values]);
  });

  test('is not seen in a table with a quoted footnote or a padded title', () => {
    const table = { x: [1, 3, 5], y: [2, 4, 7] };
    expect(read('x,y\n1,2\n3,4\n5,7\n"Source: census, 2020"\n')).toEqual(table);
    expect(read('Sales, by year;\nx;y\n1;2\n3;4\n5;7\n')).toEqual(table);
  });
});
