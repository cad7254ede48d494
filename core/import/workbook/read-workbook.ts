import { type Range, utils } from '@e965/xlsx';
import { doubtNotice } from '../../notice/doubt';
import { InputError, type Notice } from '../../notice/notice';
import { counted, listText, noticeRows } from '../../notice/phrases';
import { checkpoint } from '../../runtime/host';
import { assemble, headerNames, type Imported } from '../assemble';
import { cellsFrom, type Cells } from '../cells';
import type { Span } from '../header-names';
import { findLayout, HEAD_ROWS, rowQuote } from '../layout';
import { checkShape, checkSheetCells } from '../limits';
import type { RowRemark } from '../records';
import { type ImportSettings, rereadFix } from '../settings';
import type { ByteSource } from '../source';
import { provenDecimal } from '../spelling/numbers';
import { readCellsAsLines } from '../text/read-text';
import { areTableLines } from '../text/wrapped';
import { bookOf } from './book';
import { cellReader } from './cell-values';
import { chooseSheet } from './choose-sheet';
import { summaryRows, uncalculatedIn } from './formulas';
import { BLANK, type Grid, isFilled, NUMBER, EMPTY_TEXT, PERCENT, TEXT, TYPE } from './grid';
import { reportReading } from './progress';

/** Enough rows to show a column's format. */
const SAMPLED_ROWS = 2000;
const WHOLE_SHEET: Range = { s: { r: 0, c: 0 }, e: { r: Infinity, c: Infinity } };

function boundsOf(range?: string): Range {
  if (range === undefined) return WHOLE_SHEET;
  const text = range.toUpperCase().replace(/[$\s]/g, '');
  const { s: first, e: last } = utils.decode_range(text);
  if (
    !/^[A-Z]{1,3}([1-9]\d*)?:[A-Z]{1,3}([1-9]\d*)?$/.test(text) ||
    last.c < first.c ||
    (last.r >= 0 && last.r < first.r)
  )
    throw new InputError(`${range} is not a range of cells. Write it like A5:F15.`);
  return { s: { r: Math.max(0, first.r), c: first.c }, e: { r: last.r < 0 ? Infinity : last.r, c: last.c } };
}

/** A cell merged down several rows belongs to each. Returns the merged numbers, which might be meant to count once. */
function spreadMerges(grid: Grid, withNumbers: boolean): Range[] {
  const tall = grid.merges.filter(({ s, e }) => e.r > s.r);
  if (!tall.length) return [];
  // Only merges that overlap can come to more than the sheet.
  checkSheetCells(tall.reduce((sum, { s, e }) => sum + Math.max(0, Math.min(e.r, grid.height) - s.r), 0));
  const columns = grid.usedColumns();
  const filled = grid.countByRow(isFilled);
  const numbers: Range[] = [];
  let examined = 0;
  for (const merge of tall) {
    const { s: first, e: last } = merge;
    const tag = grid.tagAt(first.r, first.c);
    const isText = [TEXT, EMPTY_TEXT].includes(tag & TYPE);
    if (!isFilled(tag) || (!isText && !withNumbers)) continue;
    if (!isText) numbers.push(merge);
    for (let r = first.r + 1; r <= last.r && r < grid.height; r++) {
      if (!filled[r]) continue;
      if (examined++ % 1024 === 0) checkpoint();
      // A row that holds nothing else is only part of a tall one.
      if (columns.some((c) => (c < first.c || c > last.c) && isFilled(grid.tagAt(r, c))))
        grid.copyDown(first.r, r, first.c);
    }
  }
  return numbers;
}

const mergedNotice = (merges: readonly Range[]): Notice =>
  doubtNotice({
    code: 'merged-numbers',
    chosen: 'A number or date that is merged down several rows was given to each of them',
    why: `The sheet merges ${listText(
      merges.slice(0, 3).map((merge) => utils.encode_range(merge)),
      3,
      merges.length,
    )}`,
    other: rereadFix('Give it to the first row only', { fillMerged: false }),
    isOpen: false,
  });

function summariesNotice(rows: readonly number[], grid: Grid): Notice {
  const [first] = rows;
  const valueAt = cellReader(grid);
  const example = grid.usedColumns().map((c) => {
    const formula = grid.formulaAt(first, c);
    if (formula) return `=${formula}`;
    return String(
      (grid.tagAt(first, c) & TYPE) >= NUMBER ? grid.valueAt(first, c) : (valueAt(first, c) ?? ''),
    );
  });
  const isOne = rows.length === 1;
  const numbers = listText(
    rows.slice(0, 5).map((row) => String(row + 1)),
    5,
    rows.length,
  );
  return doubtNotice({
    code: 'footer-rows',
    chosen: `${isOne ? 'Row' : 'Rows'} ${numbers} of the sheet ${isOne ? 'was' : 'were'} left out: ${rowQuote(example)}`,
    why: grid.footRows.length
      ? 'The page marks that as the table’s foot'
      : `${isOne ? 'Its' : 'Their'} formulas sum up other rows`,
    other: rereadFix('Keep every row', { keepNotes: true }),
    isOpen: false,
    rowsLeftOut: rows.length,
  });
}

const uncalculatedNotice = (name: string, rows: number[], hasZeros: boolean): Notice =>
  doubtNotice({
    code: 'uncalculated',
    chosen: `In ${name}, ${counted(rows.length, 'formula')} that ${rows.length === 1 ? 'was' : 'were'} never calculated ${rows.length === 1 ? 'was' : 'were'} read as missing`,
    why: 'The workbook stores no results. Recalculate it in a spreadsheet, save it and reload',
    other: hasZeros ? rereadFix('Read them as 0', { keepUncalculated: true }) : undefined,
    isOpen: true,
    column: name,
    rows: noticeRows(rows),
  });

function rowsWithCells(counts: Uint16Array, start: number, end: number): Int32Array {
  const rows = new Int32Array(end - start);
  let count = 0;
  for (let r = start; r < end; r++) if (counts[r]) rows[count++] = r;
  return rows.subarray(0, count);
}

/** xlsx, xls, ods, and the HTML and XML that web applications export under those names. */
export async function readWorkbook(source: ByteSource, settings: ImportSettings): Promise<Imported> {
  const book = await bookOf(source, settings.encoding);
  const { sheet, grid: stored, notices } = await chooseSheet(book, settings.sheet);
  const bounds = boundsOf(settings.range);
  const isUncalculated = uncalculatedIn(stored, book.asksToCalculate);
  // A copy, as the book is kept for the next reading.
  const grid = stored.copy();
  const valueAt = cellReader(grid, book.from1904);

  const summaries = settings.keepNotes || settings.range ? [] : [...grid.footRows, ...summaryRows(grid)];
  if (summaries.length) notices.push(summariesNotice(summaries, grid));
  for (const c of grid.usedColumns()) for (const r of summaries) grid.set(r, c, BLANK);
  const mergedNumbers = spreadMerges(grid, settings.fillMerged ?? true);

  const end = Math.min(grid.height, bounds.e.r + 1);
  const isInside = (tag: number, r: number): boolean => isFilled(tag) && r >= bounds.s.r && r < end;
  const usedColumns = grid
    .usedColumns()
    .filter((c) => c >= bounds.s.c && c <= bounds.e.c && grid.someIn(c, isInside));
  if (!usedColumns.length)
    throw new InputError(
      `The sheet ${sheet} is empty${settings.range ? ` in ${settings.range}` : ''}: it has no data.`,
    );
  const usedRows = rowsWithCells(grid.countByRow(isFilled, usedColumns), bounds.s.r, end);
  const [left] = usedColumns;
  const width = usedColumns[usedColumns.length - 1] + 1 - left;
  checkShape(usedRows.length, width);
  checkSheetCells(usedRows.length * width);

  const origin = { r: settings.skip === undefined ? usedRows[0] : bounds.s.r, c: left };
  const head = Array.from({ length: Math.min(end - origin.r, HEAD_ROWS + (settings.skip ?? 0)) }, (_, row) =>
    Array.from({ length: width }, (_, column) => String(valueAt(origin.r + row, left + column) ?? '')),
  );
  const sheets = book.sheets.map(({ name }) => name);
  if (width === 1 && areTableLines(head.flat(), settings)) {
    const lines = Array.from(usedRows, (r) => String(valueAt(r, left) ?? ''));
    const read = readCellsAsLines(lines, settings);
    const found = { ...read.found, sheet };
    return { ...read, notices: [...notices, ...read.notices], format: 'workbook', found, sheets };
  }
  const spans = grid.merges.map(({ s, e }): Span => ({
    top: s.r - origin.r,
    bottom: e.r - origin.r,
    left: s.c - origin.c,
    right: e.c - origin.c,
  }));
  const layout = findLayout(head, settings, {
    merged: spans,
    headRows: grid.headRows - origin.r,
  });
  notices.push(...layout.notices);
  const mergedInBody = mergedNumbers.filter(({ e }) => e.r >= origin.r + layout.firstDataRow);
  if (mergedInBody.length) notices.push(mergedNotice(mergedInBody));

  const first = usedRows.findIndex((r) => r >= origin.r + layout.firstDataRow);
  const body = usedRows.subarray(first < 0 ? usedRows.length : first);
  const remarks: RowRemark[] = [];
  const dropsUncalculated = grid.formulas.length > 0 && !settings.keepUncalculated;
  const isUsed = new Set(usedColumns);
  const sampled = body.subarray(0, SAMPLED_ROWS);
  const percentColumns = new Set<string>();
  let gap: Cells | undefined;
  const columns = headerNames(layout.header, width).map((name, column) => {
    reportReading('columns', column / width);
    const c = left + column;
    if (!isUsed.has(c)) return (gap ??= cellsFrom(body.length, () => null));
    const isUnknown = (row: number): boolean => dropsUncalculated && isUncalculated(grid.tagAt(body[row], c));
    const unknown: number[] = [];
    if (dropsUncalculated) for (let row = 0; row < body.length; row++) if (isUnknown(row)) unknown.push(row);
    const hasZeros = unknown.length > 0 && valueAt(body[unknown[0]], c) === 0;
    remarks.push({ rows: unknown, notice: (rows) => uncalculatedNotice(name, rows, hasZeros) });
    if (sampled.some((r) => (grid.tagAt(r, c) & TYPE) === PERCENT)) percentColumns.add(name);
    return cellsFrom(body.length, (row) => (unknown.length && isUnknown(row) ? null : valueAt(body[row], c)));
  });
  // A page's numbers are all text, so one column's decimal mark speaks for the others.
  const texts = book.isPage ? columns.flatMap((cells) => cells.texts.slice(0, 50)) : [];
  const hints = { decimal: provenDecimal(texts), percentColumns };
  const found = { sheet, skip: origin.r - bounds.s.r + layout.skip, header: layout.header.length > 0 };
  const read = assemble(
    { header: layout.header, columns, rowCount: body.length, hints, notices, remarks },
    settings,
  );
  return { ...read, format: 'workbook', found, sheets };
}
