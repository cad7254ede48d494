import { InputError } from '../../notice/notice';
import { countText } from '../../notice/phrases';

const MOST_REPEATED_CELLS = 5_000_000;
const TAG = /<(\/?)(?:[\w-]+:)?(table-row|table-cell|covered-table-cell|Cell)(?![\w-])([^<>]*)>/g;
const [ROWS, COLUMNS, ACROSS, DOWN] = ['rows-repeated', 'columns-repeated', 'MergeAcross', 'MergeDown'].map(
  (name) => new RegExp(`${name}\\s*=\\s*["']([^"']*)`),
);

/**
 * A few bytes of ods, or of Excel's plain XML, can repeat or merge a cell billions of times, and the library would
 * write out each. So they are counted first. Empty cells that merely fill up a sheet cost nothing.
 */
export function checkRepeats(xml: string): void {
  let [added, rows, column, reach] = [0, 1, 0, 0];
  for (const [, closes, name, attributes] of xml.matchAll(TAG)) {
    const count = (pattern: RegExp): number => Math.max(0, Number(pattern.exec(attributes)?.[1]) || 0);
    if (name === 'table-row') {
      added += (rows - 1) * reach;
      [rows, column, reach] = [closes ? 1 : Math.max(1, count(ROWS)), 0, 0];
    } else if (closes) continue;
    else if (name === 'Cell') added += (count(ACROSS) + 1) * (count(DOWN) + 1) - 1;
    else {
      const columns = Math.max(1, count(COLUMNS));
      column += columns;
      const isWritten = name === 'table-cell' && !attributes.endsWith('/');
      if (isWritten) reach = column;
      if (isWritten || name === 'covered-table-cell') added += columns - 1;
    }
    if (added + (rows - 1) * reach > MOST_REPEATED_CELLS)
      throw new InputError(
        `The workbook repeats or merges more than the limit of ${countText(MOST_REPEATED_CELLS)} cells. Save it as xlsx or CSV.`,
      );
  }
}
