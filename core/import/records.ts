import { doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import { counted } from '../notice/phrases';
import { type Cells, cellTextAt, firstCells, plainCount, withRowsBlank, withoutRows } from './cells';
import { type Amounts, countNotes, countSummaries, MOST_FOOTER_ROWS, NOTE } from './footer';
import { lookOf, rowQuote } from './layout';
import type { Hints } from './hints';
import { type Decimal, type ImportSettings, rereadFix } from './settings';
import { isNumberText, parseNumber, provenDecimal } from './spelling/numbers';
import { tidy } from './spelling/words';
import { subtotalRows } from './subtotals';

/** Something to say about certain rows, once it is known which of them stay and what their numbers are. */
export interface RowRemark {
  /** In order. */
  rows: number[];
  notice: (rows: number[], firstCells: string[]) => Notice;
  /** Their cells cannot be trusted, and are read as missing. */
  isVoid?: boolean;
}

/** What a reader hands over. */
export interface Sheet {
  header: readonly string[];
  columns: Cells[];
  rowCount: number;
  hints: Hints;
  notices: Notice[];
  remarks?: RowRemark[];
}

const rowAt = (columns: readonly Cells[], row: number): string[] =>
  columns.map((cells) => cellTextAt(cells, row));

function numbersIn({ texts, codes, plain }: Cells, usual: Decimal): Float64Array {
  const decimal = provenDecimal(texts.slice(0, 200)) ?? usual;
  const numbers = texts.map((text) => parseNumber(tidy(text), decimal));
  if (!plain) return new Float64Array(codes.length).map((_, row) => numbers[codes[row]]);
  if (numbers.every(Number.isNaN)) return plain.values;
  const values = plain.values.slice();
  plain.rows.forEach((row, i) => (values[row] = numbers[codes[i]]));
  return values;
}

/** The rows that are footnotes, or statistics of other rows: `end` on, and `within` above that. */
function findNonRecords(
  columns: readonly Cells[],
  rowCount: number,
  decimal: Decimal,
): { end: number; within: number[] } {
  const tail = Array.from({ length: Math.min(rowCount - 1, 3 * MOST_FOOTER_ROWS) }, (_, i) =>
    rowAt(columns, rowCount - 1 - i),
  );
  const holds = (isHeld: (cell: string) => boolean): boolean[] =>
    columns.map(
      (cells, column) =>
        plainCount(cells) > rowCount / 2 ||
        tail.filter((row) => isHeld(row[column])).length > tail.length / 2,
    );
  const holdsAmounts = holds((cell) => lookOf(cell) === 'amount');
  const amounts = holds((cell) => isNumberText(tidy(cell))).flatMap((isHeld, position): Amounts[] => {
    let numbers: Float64Array | undefined;
    return isHeld ? [{ position, values: () => (numbers ??= numbersIn(columns[position], decimal)) }] : [];
  });
  // A record is most often told by the first column that is asked, and plain numbers need no reading.
  amounts.sort((a, b) => columns[a.position].texts.length - columns[b.position].texts.length);
  let count = countNotes(tail, holdsAmounts);
  const summaries = amounts.length ? countSummaries(tail.slice(count), amounts, rowCount - count) : 0;
  count += summaries;
  if (summaries) count += countNotes(tail.slice(count), holdsAmounts);
  return { end: rowCount - count, within: subtotalRows(columns, amounts, rowCount - count) };
}

function leftOutNotice(count: number, isLast: boolean, example: readonly string[]): Notice {
  const rows = isLast ? `The last ${count === 1 ? 'row' : counted(count, 'row')}` : counted(count, 'row');
  return doubtNotice({
    code: 'footer-rows',
    chosen: `${rows} of the file ${count === 1 ? 'was left out:' : 'were left out, beginning with'} ${rowQuote(example)}`,
    why: count === 1 ? 'It is a note, or sums up other rows' : 'They are notes, or sum up other rows',
    other: rereadFix('Keep every row', { keepNotes: true }),
    isOpen: false,
    rowsLeftOut: count,
  });
}

/** Where the rows that stay come to be. Both lists are in order. */
function renumbered(rows: readonly number[], dropped: readonly number[]): number[] {
  let before = 0;
  return rows.flatMap((row) => {
    while (dropped[before] < row) before++;
    return dropped[before] === row ? [] : [row - before];
  });
}

/** The sheet without its footnotes, totals and other summaries, and with its remarks made into notices. */
export function recordsOf(sheet: Sheet, settings: ImportSettings): Sheet {
  const { rowCount, hints, remarks = [] } = sheet;
  const isFootnote = (row: number): boolean =>
    row >= rowCount - MOST_FOOTER_ROWS && NOTE.test(cellTextAt(sheet.columns[0], row));
  const voided = remarks.flatMap(({ rows, isVoid }) => (isVoid ? rows : []));
  const blank = (columns: Cells[], rows: number[]): Cells[] =>
    rows.length ? columns.map((cells) => withRowsBlank(cells, rows)) : columns;
  const trusted = blank(
    sheet.columns,
    voided.filter((row) => !isFootnote(row)),
  );
  const decimal = settings.decimal ?? hints.decimal ?? (hints.leansToComma ? 'comma' : 'point');
  const keepsAll = settings.keepNotes || settings.range || !rowCount;
  const { end, within } = keepsAll
    ? { end: rowCount, within: [] }
    : findNonRecords(trusted, rowCount, decimal);

  const notices = [...sheet.notices];
  for (const remark of remarks) {
    const rows = renumbered(
      remark.rows.filter((row) => row < end),
      within,
    );
    if (rows.length) notices.push(remark.notice(rows, rowAt(sheet.columns, remark.rows[0])));
  }
  const kept = end - within.length;
  if (kept < rowCount)
    notices.push(leftOutNotice(rowCount - kept, !within.length, rowAt(trusted, within[0] ?? end)));
  const columns = blank(trusted, voided.filter(isFootnote)).map((whole) => {
    const cells = end < rowCount ? firstCells(whole, end) : whole;
    return within.length ? withoutRows(cells, within) : cells;
  });
  return { header: sheet.header, columns, rowCount: kept, hints, notices };
}
