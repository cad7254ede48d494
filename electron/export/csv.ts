import { stringify } from 'csv-stringify/sync';
import type { Block } from '../../core/blocks/block';
import type { DecimalMark } from '../../core/project/report/settings';
import { blockSheet, type SheetRow, tableSheet } from '../../core/report/writers/sheet';

/** Excel expects semicolons where the decimal mark is a comma. Text that it would run gets an apostrophe. */
export function delimited(rows: SheetRow[], mark: DecimalMark, delimiter = mark === ',' ? ';' : ','): string {
  return stringify(rows, {
    delimiter,
    record_delimiter: 'windows',
    escape_formulas: true,
    cast: {
      // Quoted whatever the delimiter, since a reader set to another one would start a cell there.
      string: (value) => ({ value, quoted: /[,;\t\r\n]/.test(value) }),
      number: (value) => String(value).replace('.', mark),
    },
  });
}

/** A lone table is a plain rectangle. The byte order mark tells Excel that the text is UTF-8. */
export function blocksToCsv(blocks: readonly Block[], mark: DecimalMark): string {
  const [first] = blocks;
  const sheets = blocks.length === 1 && first.type === 'table' ? [tableSheet(first)] : blocks.map(blockSheet);
  const texts = sheets.filter((rows) => rows.length).map((rows) => delimited(rows, mark));
  return `\uFEFF${texts.join('\r\n')}`;
}
