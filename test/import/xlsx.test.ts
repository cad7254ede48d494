import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import fc from 'fast-check';
import { afterEach, expect, test } from 'vitest';
import { importSource } from '../../core/import/import';
import { sourceOf } from '../../core/import/source';
import { movedFormula } from '../../core/import/workbook/formulas';
import { Grid } from '../../core/import/workbook/grid';
import { SheetCells } from '../../core/import/workbook/xlsx/sheet-cells';
import { SheetScanner } from '../../core/import/workbook/xlsx/sheet-scanner';
import { cellReader } from '../../core/import/workbook/cell-values';
import { Cancelled, installHost } from '../../core/runtime/host';
import { codes, contents, importBytes } from './support';

afterEach(() => installHost({ checkpoint: () => undefined }));

async function zipped(files) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, text] of Object.entries<string>(files)) await zip.add(path, new TextReader(text));
  return zip.close();
}

const sheet = (rows, after = '') => `<worksheet><sheetData>${rows}</sheetData>${after}</worksheet>`;
const row = (...cells) => `<row>${cells.join('')}</row>`;
const text = (xml) => `<c t="inlineStr"><is><t>${xml}</t></is></c>`;
const cell = (value, attributes = '', formula = '') => `<c ${attributes}>${formula}<v>${value}</v></c>`;
const SMALL = row(text('a'), text('b')) + row(cell(1), cell(2)) + row(cell(5), cell(3));

/** Styles 1 to 4 are a date, an East Asian date, a percentage and a code. */
const xlsx = (sheets, { texts = '', properties = '', edit = (xml) => xml } = {}) =>
  zipped({
    'xl/workbook.xml': edit(
      `<workbook>${properties}<sheets>${sheets.map((_, k) => `<sheet name="S${k}" r:id="r${k}"/>`).join('')}</sheets></workbook>`,
    ),
    'xl/_rels/workbook.xml.rels': `<Relationships>${sheets.map((_, k) => `<Relationship Id="r${k}" Type="a/worksheet" Target="worksheets/${k}.xml"/>`).join('')}</Relationships>`,
    'xl/styles.xml': edit(
      `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>${[0, 14, 31, 9, 164].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    ),
    'xl/sharedStrings.xml': edit(`<sst>${texts}</sst>`),
    ...Object.fromEntries(sheets.map((xml, k) => [`xl/worksheets/${k}.xml`, edit(xml)])),
  });

const read = async (bytes, settings?) => importBytes(await bytes, 'a.xlsx', settings);

const RICH = '<r><t>東</t></r><r><rPr><b/></rPr><t>京</t></r><rPh><t>トウ</t></rPh>';

test.each([
  ['plainly', (xml) => xml],
  ['with prefixes', (xml) => xml.replace(/<(\/?)(?=[a-z])/g, '<$1x:')],
  ['indented, with single quotes', (xml) => xml.replace(/<(c|v|row|is|r)\b/g, '\n  $&').replaceAll('"', "'")],
])('every sort of cell is read, written %s', async (_, edit) => {
  const rows = [
    ['shared', 'inline', 'day', 'ok', 'x', 'code'].map(text),
    [
      cell(0, 't="s"'),
      `<c t="inlineStr"><is>${RICH}</is></c>`,
      cell(35_064, 's="1"'),
      cell(1, 't="b"'),
      cell('1.5E-3'),
      cell(7, 's="4"'),
    ],
    [
      cell(1, 't="s"'),
      text('<![CDATA[<&amp;>]]>'),
      cell(35_065, 's="2"'),
      cell(0, 't="b"'),
      cell('#DIV/0!', 't="e"'),
      cell(12, 's="4"'),
    ],
    [
      cell(2, 't="s"'),
      cell('a&lt;b', 't="str"'),
      cell('2000-03-01T06:00:00', 't="d" s="1"'),
      '<!-- <c><v>9</v></c> --><c/>',
      cell(' -2 '),
      cell(345, 's="4"'),
    ],
  ];
  const texts = `<si>${RICH}</si><si><t>R&amp;D &#x1F600;</t></si><si><t>_x0041__x005F_x0042_</t></si>`;
  const properties = '<workbookPr date1904="1"/>';
  const book = xlsx([sheet(rows.map((cells) => row(...cells)).join(''))], { texts, properties, edit });
  expect(contents((await read(book)).table)).toEqual({
    shared: ['東京', 'R&D 😀', 'A_x0042_'],
    inline: ['東京', '<&amp;>', 'a<b'],
    day: ['2000-01-01', '2000-01-02', '2000-03-01 06:00'],
    ok: ['TRUE', 'FALSE', null],
    x: [0.0015, null, -2],
    code: ['0007', '0012', '0345'],
  });
});

test('cells are the same wherever the stream is cut', () => {
  const value = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.constantFrom('é', '東 京', 'a>b'),
  );
  const written = (one) =>
    typeof one === 'number' ? cell(one, '', '<f>A1&gt;2</f>') : `<!-- < -->${text(`<![CDATA[${one}]]>`)}`;
  fc.assert(
    fc.property(fc.array(value, { minLength: 1 }), fc.integer({ min: 7, max: 9000 }), (values, size) => {
      const rows = Array.from({ length: 4000 }, (_, r) => values[r % values.length]);
      const bytes = new TextEncoder().encode(sheet(rows.map((one) => row(written(one))).join('')));
      const grid = new Grid();
      const scanner = new SheetScanner(new SheetCells(grid, { texts: [], numberTypes: [], from1904: false }));
      for (let at = 0; at < bytes.length; at += size) scanner.write(bytes.subarray(at, at + size));
      scanner.end();
      const valueAt = cellReader(grid);
      expect(rows.every((one, r) => valueAt(r, 0) === one)).toBe(true);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a shared formula sums up each of its own columns', async () => {
  const totals = row(
    cell(60, '', '<f t="shared" si="0">SUM(A2:A3)</f>'),
    cell(50, '', '<f t="shared" si="0"/>'),
  );
  const found = await read(xlsx([sheet(SMALL + totals)]));
  expect(contents(found.table)).toEqual({ a: [1, 5], b: [2, 3] });
  expect(found.notices[0].message).toContain('=SUM(A2:A3) | =SUM(B2:B3)');
  expect(movedFormula('LOG10(A1)+$B2+C$3&"D4"', 2, 1)).toBe('LOG10(B3)+$B4+D$3&"D4"');
});

test('formulas that were never calculated are missing', async () => {
  const book = xlsx([sheet(SMALL + row(cell(4), cell(0, '', '<f>A4*2</f>')))], {
    properties: '<calcPr fullCalcOnLoad="1"/>',
  });
  const found = await read(book);
  expect([contents(found.table).b, codes(found)]).toEqual([[2, 3, null], ['uncalculated']]);
});

test.each([
  ['is cut short', sheet(SMALL).slice(0, -40)],
  ['refers to a text that is not there', sheet(SMALL + row(cell(9, 't="s"')))],
])('a sheet that %s is damaged', async (_, broken) => {
  await expect(read(xlsx([broken, sheet(SMALL)]))).rejects.toThrow(/S0 is damaged.*another sheet: S1/);
  expect((await read(xlsx([sheet(SMALL), broken]))).notices[0].message).toContain('S1 (damaged)');
});

const LONG = sheet(SMALL + Array.from({ length: 20_000 }, (_, r) => row(cell(r / 8), cell(r % 7))).join(''));

test('a long sheet with a wrong checksum is refused', async () => {
  const bytes = Buffer.from(await xlsx([LONG]));
  bytes[bytes.lastIndexOf('PK\x01\x02') + 16] ^= 1;
  await expect(read(bytes)).rejects.toThrow(/damaged/);
});

test('reading can be cancelled partway, and then done again', async () => {
  const source = { ...sourceOf(await xlsx([LONG])), identity: 'long' };
  installHost({
    checkpoint(progress) {
      if (progress && progress.fraction > 0.3) throw new Cancelled();
    },
  });
  await expect(importSource(source, 'a.xlsx')).rejects.toBeInstanceOf(Cancelled);
  installHost({ checkpoint: () => undefined });
  const { a } = contents((await importSource(source, 'a.xlsx')).table);
  expect(a.slice(2)).toEqual(Array.from({ length: 20_000 }, (_, r) => r / 8));
});

test('a kept sheet is not changed by reading it', async () => {
  const merged = sheet(
    SMALL.replace(cell(5), '<c/>'),
    '<mergeCells><mergeCell ref="A2:A1048576"/></mergeCells>',
  );
  const source = { ...sourceOf(await xlsx([merged])), identity: 'merged' };
  expect(contents((await importSource(source, 'a.xlsx')).table).a).toEqual([1, 1]);
  expect(contents((await importSource(source, 'a.xlsx', { fillMerged: false })).table).a).toEqual([1, null]);
});

test('a cell in the far corner is refused, unless a range leaves it out', async () => {
  const book = xlsx([sheet(SMALL + row(cell(1, 'r="XFD1048576"')))]);
  await expect(read(book)).rejects.toThrow(/limit of 10,000 columns/);
  expect(contents((await read(book, { range: 'A:B' })).table)).toEqual({ a: [1, 5], b: [2, 3] });
});

test('an ods is refused for repeating too many cells, but not for its empty filling', async () => {
  const repeated = (rows, columns, rest) =>
    `<table:table-row table:number-rows-repeated="${rows}"><table:table-cell table:number-columns-repeated="${columns}"${rest}</table:table-row>`;
  const ONE = ' office:value-type="float" office:value="1"><text:p>1</text:p></table:table-cell>';
  const ods = (rows) =>
    zipped({
      'META-INF/manifest.xml':
        '<manifest:file-entry manifest:full-path="/" manifest:media-type="application/vnd.oasis.opendocument.spreadsheet"/>',
      'styles.xml': '<office:document-styles/>',
      'content.xml': `<office:document-content><table:table table:name="S">${rows}</table:table></office:document-content>`,
    });
  await expect(read(ods(repeated(1e6, 1000, ONE)))).rejects.toThrow(/limit of 5,000,000 cells/);
  const { table } = await read(ods(repeated(3, 2, ONE) + repeated(1e6, 16_384, '/>')));
  expect([table.rowCount, table.columns.length]).toEqual([3, 2]);
});
