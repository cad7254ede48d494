import { read, utils } from '@e965/xlsx';
import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { heading, sentence } from '../../core/blocks/block';
import { tableToHtml } from '../../core/report/writers/html';
import { tableToLatex } from '../../core/report/writers/latex';
import { blocksToText } from '../../core/report/writers/text';
import { blocksToCsv } from '../../electron/export/csv';
import { reportToWord } from '../../electron/export/word';
import { blocksToWorkbook } from '../../electron/export/workbook';
import { HOSTILE, hostileChart, hostileTable } from './samples';

test('CSV has full precision and an ASCII minus, and no text that a spreadsheet would run', () => {
  const lines = blocksToCsv([hostileTable], '.').split('\r\n');
  expect(lines[0]).toBe('\uFEFF\'+Name,Value,"Interval, lower","Interval, upper"');
  expect(lines[1]).toBe("'=1+1,-0.3333333333333333,0,");
  expect(lines[3]).toBe('"say ""hi"", it\'s",-0.2,2,3');
  expect(lines[5]).toBe('"\'@x;=2+2",-0.14285714285714285,4,5');
  expect(blocksToCsv([heading(1, '=A1'), sentence('R² is −1.')], '.')).toBe(
    "\uFEFF'=A1\r\n\r\nR² is -1.\r\n",
  );
});

test('a decimal comma brings semicolons', () => {
  expect(blocksToCsv([hostileTable], ',').split('\r\n')[1]).toBe("'=1+1;-0,3333333333333333;0;");
});

test('a workbook has a sheet for each table, with exact numbers and text that is only text', () => {
  const book = read(blocksToWorkbook([heading(1, 'Title'), hostileTable, hostileTable]));
  expect(book.SheetNames).toEqual(['Report', '=Names a b c', '=Names a b c (2)']);
  const sheet = book.Sheets[book.SheetNames[1]];
  const rows = utils.sheet_to_json(sheet, { header: 1 }).slice(1);
  expect(rows.map((row) => row.slice(0, 2))).toEqual(HOSTILE.map((name, i) => [name, -1 / (i + 3)]));
  expect(sheet.A2).toMatchObject({ t: 's' });
  expect(sheet.A2.f).toBeUndefined();
});

test('a Word file has a real table with a repeated header, and the chart as SVG and PNG', async () => {
  const blocks = [heading(1, 'Bell\u0007'), hostileTable, hostileChart];
  const bytes = await reportToWord({ title: '<b>', digits: 4, paper: 'Letter', blocks });
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes))).getEntries();
  const text = (ending) =>
    entries.find(({ filename }) => filename.endsWith(ending)).getData(new TextWriter());
  const xml = await text('word/document.xml');
  expect(xml.match(/<w:tr>/g)).toHaveLength(HOSTILE.length + 1);
  for (const part of ['<w:tblHeader', '&lt;img src=x&gt;', 'Größe λ', '>=1+1<', 'w:w="12240"'])
    expect(xml).toContain(part);
  expect(xml).not.toContain('<img');
  expect(xml).not.toContain('\u0007');
  expect(await text('.svg')).toContain('&lt;img src=x&gt;');
  expect((await text('.png')).slice(1, 4)).toBe('PNG');
});

test('HTML and LaTeX keep names as text', () => {
  const html = tableToHtml(hostileTable, 4);
  expect(html).toContain('&#60;img src=x&#62;');
  expect(html).not.toMatch(/<img|>[=+@]/);
  const latex = tableToLatex(hostileTable, 4);
  expect(latex).toContain('50\\% \\& \\{x\\}\\_1 \\$\\# & $-$0.1250 & 5 to 6 \\\\');
  expect(latex).toContain('a`b\\textbackslash{}c');
  expect(latex).toContain('Größe $\\lambda$');
  expect(latex).toContain('0 to $\\infty$');
});

test('plain text lines up, with an ASCII minus and no terminal escapes', () => {
  const table = { ...hostileTable, title: 'T\u001b[2J', rows: hostileTable.rows.slice(0, 2) };
  expect(blocksToText([table, hostileChart]).split('\n')).toEqual([
    'T [2J',
    '+Name          Value  Interval',
    '=1+1         -0.3333    0 to ∞',
    '<img src=x>  -0.2500    1 to 2',
    '',
  ]);
});
