import { type Range, utils } from '@e965/xlsx';
import { doubtNotice } from '../../notice/doubt';
import { InputError, type Notice } from '../../notice/notice';
import { counted, listText, noticeRows } from '../../notice/phrases';
import { checkpoint } from '../../runtime/host';
import { assemble, headerNames, type Imported } from '../assemble';
import { cellsFrom } from '../cells';
import type { Span } from '../header-names';
import { findLayout, HEAD_ROWS, rowQuote } from '../layout';
import { checkShape } from '../limits';
import type { RowRemark } from '../records';
import { type ImportSettings, rereadFix } from '../settings';
import type { ByteSource } from '../source';
import { provenDecimal } from '../spelling/numbers';
import { type Book, bookOf, isFilled, type Row, rowsOf } from './book';
import { cellReader, columnValues } from './cell-values';
import { summaryRows, uncalculatedIn } from './formulas';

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

/** A cover sheet has one column or one row. A damaged sheet may have been the table, so it is not passed over. */
function chooseSheet(book: Book, chosen?: string): { sheet: string; notices: Notice[] } {
  const { SheetNames: sheets, damaged } = book;
  const shown = sheets.filter(
    (name, i) => !book.Workbook?.Sheets?.[i]?.Hidden && book.Sheets[name]?.['!type'] !== 'chart',
  );
  const filled = shown.filter(
    (name) => damaged.includes(name) || rowsOf(book, name).some((row) => row.some(isFilled)),
  );
  const isWide = (row?: Row): boolean => (row?.filter(isFilled).length ?? 0) > 1;
  const mayBeTable = (name: string): boolean =>
    damaged.includes(name) || rowsOf(book, name).findIndex(isWide) < rowsOf(book, name).findLastIndex(isWide);
  const sheet = chosen ?? filled.find(mayBeTable) ?? filled[0] ?? sheets[0];
  if (!sheets.includes(sheet))
    throw new InputError(`There is no sheet named ${sheet}. The workbook has ${listText(sheets)}.`);
  const others = filled.filter((name) => name !== sheet);
  const readable = others.filter((name) => !damaged.includes(name));
  if (damaged.includes(sheet))
    throw new InputError(
      `The sheet ${sheet} is damaged and cannot be read. Open the workbook in a spreadsheet and save it again${readable.length ? `, or choose another sheet: ${listText(readable)}` : ''}.`,
    );
  if (chosen || !others.length) return { sheet, notices: [] };
  const listed = others.map((name) => (damaged.includes(name) ? `${name} (damaged)` : name));
  const message = `The sheet ${sheet} was read. The workbook also has ${listText(listed)}.`;
  const fixes = readable.slice(0, 4).map((name) => rereadFix(`Read ${name}`, { sheet: name }));
  return { sheet, notices: [{ code: 'other-sheets', tone: 'info', message, fixes }] };
}

/** A cell merged down several rows belongs to each. Returns the merged numbers, which might be meant to count once. */
function spreadMerges(rows: Row[], merges: readonly Range[], withNumbers: boolean): Range[] {
  const numbers: Range[] = [];
  for (const merge of merges) {
    const { s: first, e: last } = merge;
    const cell = rows[first.r]?.[first.c];
    if (last.r === first.r || !isFilled(cell) || (cell?.t !== 's' && !withNumbers)) continue;
    if (cell?.t !== 's') numbers.push(merge);
    // A row that holds nothing else is only part of a tall one.
    const isCovered = (c: number): boolean => c >= first.c && c <= last.c;
    for (let r = first.r + 1; r <= last.r && r < rows.length; r++)
      if (rows[r].some((other, c) => !isCovered(c) && isFilled(other)))
        rows[r] = Object.assign([...rows[r]], { [first.c]: cell });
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

function summariesNotice(rows: readonly number[], first: Row): Notice {
  const example = first.map((cell) => (cell?.f ? `=${cell.f}` : String(cell?.v ?? '')));
  const isOne = rows.length === 1;
  const numbers = listText(
    rows.slice(0, 5).map((row) => String(row + 1)),
    5,
    rows.length,
  );
  return doubtNotice({
    code: 'footer-rows',
    chosen: `${isOne ? 'Row' : 'Rows'} ${numbers} of the sheet ${isOne ? 'was' : 'were'} left out: ${rowQuote(example)}`,
    why: `${isOne ? 'Its' : 'Their'} formulas sum up other rows`,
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

/** xlsx, xls, ods, and the HTML and XML that web applications export under those names. */
export async function readWorkbook(source: ByteSource, settings: ImportSettings): Promise<Imported> {
  const book = await bookOf(source, settings.encoding);
  const { sheet, notices } = chooseSheet(book, settings.sheet);
  const reader = cellReader(Boolean(book.Workbook?.WBProps?.date1904));
  const textsOf = (row: Row): string[] => Array.from(row, (cell) => String(reader.valueOf(cell) ?? ''));
  const merges = book.Sheets[sheet]?.['!merges'] ?? [];
  const bounds = boundsOf(settings.range);
  // A copy, as the book is kept for the next reading.
  const whole = Array.from(rowsOf(book, sheet), (row) => row ?? []);
  const isUncalculated = uncalculatedIn(book, whole);

  const summaries = settings.keepNotes || settings.range ? [] : summaryRows(whole);
  if (summaries.length) notices.push(summariesNotice(summaries, whole[summaries[0]]));
  for (const row of summaries) whole[row] = [];
  const mergedNumbers = spreadMerges(whole, merges, settings.fillMerged ?? true);

  const rows = whole.slice(bounds.s.r, bounds.e.r + 1).map((row) => row.slice(bounds.s.c, bounds.e.c + 1));
  const used = rows.filter((row) => row.some(isFilled));
  if (!used.length)
    throw new InputError(
      `The sheet ${sheet} is empty${settings.range ? ` in ${settings.range}` : ''}: it has no data.`,
    );
  const left = used.reduce((least, row) => Math.min(least, row.findIndex(isFilled)), Infinity);
  const right = used.reduce((most, row) => Math.max(most, row.findLastIndex(isFilled) + 1), 0);
  const width = right - left;
  checkShape(used.length, width);

  const top = settings.skip === undefined ? rows.indexOf(used[0]) : 0;
  const head = rows
    .slice(top, top + HEAD_ROWS + (settings.skip ?? 0))
    .map((row) => textsOf(Array.from({ length: width }, (_, column) => row[left + column])));
  const origin = { r: bounds.s.r + top, c: bounds.s.c + left };
  const spans = merges.map(({ s, e }): Span => ({
    top: s.r - origin.r,
    bottom: e.r - origin.r,
    left: s.c - origin.c,
    right: e.c - origin.c,
  }));
  const layout = findLayout(head, settings, {
    merged: spans,
    headRows: (book.headRows?.get(sheet) ?? 0) - origin.r,
  });
  notices.push(...layout.notices);
  const mergedInBody = mergedNumbers.filter(({ e }) => e.r >= origin.r + layout.firstDataRow);
  if (mergedInBody.length) notices.push(mergedNotice(mergedInBody));

  const body = rows.slice(top + layout.firstDataRow).filter((row) => row.some(isFilled));
  const remarks: RowRemark[] = [];
  const columns = headerNames(layout.header, width).map((name, column) => {
    checkpoint({ label: 'Reading the workbook', fraction: column / width });
    const cells = body.map((row) => row[left + column]);
    const { values, notices: own } = columnValues(name, cells, reader);
    const unknown = settings.keepUncalculated
      ? []
      : [...cells.keys()].filter((row) => isUncalculated(cells[row]));
    notices.push(...own);
    const hasZeros = values[unknown[0]] === 0;
    remarks.push({ rows: unknown, notice: (rows) => uncalculatedNotice(name, rows, hasZeros) });
    for (const row of unknown) values[row] = null;
    return cellsFrom(values.length, (row) => values[row]);
  });
  // A page's numbers are all text, so one column's decimal mark speaks for the others.
  const hints =
    book.bookType === 'html'
      ? { decimal: provenDecimal(columns.flatMap(({ texts }) => texts.slice(0, 50))) }
      : {};
  const found = { sheet, skip: top + layout.skip, header: layout.header.length > 0 };
  const read = assemble(
    { header: layout.header, columns, rowCount: body.length, hints, notices, remarks },
    settings,
  );
  return { ...read, format: 'workbook', found, sheets: book.SheetNames };
}
