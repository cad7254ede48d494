import { InputError } from '../notice/notice';
import { countText } from '../notice/phrases';

const MOST_BYTES = 2_000_000_000;
export const MOST_ROWS = 20_000_000;
const MOST_COLUMNS = 10_000;
const MOST_CELLS = 1_000_000_000;
/** Different texts in one column. */
export const MOST_TEXTS = 10_000_000;
/** In one sheet of a workbook, counting the gaps among them. */
const MOST_SHEET_CELLS = 100_000_000;
/** For a workbook that is not streamed, once unpacked, and for text that must be converted to UTF-8: each becomes one string. */
export const MOST_UNPACKED_BYTES = 500_000_000;

export function checkFileSize(bytes: number): void {
  if (bytes > MOST_BYTES)
    throw new InputError(
      `The file is ${(bytes / 1e9).toFixed(1)} GB, and the limit is 2 GB. Save fewer rows or columns.`,
    );
}

export function checkShape(rows: number, columns: number): void {
  for (const [count, most, noun] of [
    [columns, MOST_COLUMNS, 'columns'],
    [rows, MOST_ROWS, 'rows'],
    [rows * columns, MOST_CELLS, 'cells'],
  ] as const)
    if (count > most)
      throw new InputError(`The table has more than the limit of ${countText(most)} ${noun}.`);
}

export function checkTextCount(count: number): void {
  if (count > MOST_TEXTS)
    throw new InputError(`A column has more than the limit of ${countText(MOST_TEXTS)} different texts.`);
}

export function checkSheetCells(cells: number): void {
  if (cells > MOST_SHEET_CELLS)
    throw new InputError(
      `The sheet spans more than the limit of ${countText(MOST_SHEET_CELLS)} cells. Delete any stray cells far from the table, or save it as CSV.`,
    );
}
