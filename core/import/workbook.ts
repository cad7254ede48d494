import { type CellObject, type Range, read, SSF, utils, type WorkBook } from '@e965/xlsx';
import { InputError, type Notice } from '../notice/notice';
import { listText } from '../notice/phrases';
import { checkpoint } from '../runtime/host';
import { createMemo } from '../runtime/memo';
import { dateText } from '../table/cell-text';
import { assemble, type Imported } from './assemble';
import { cellsFrom, type RawCell } from './cells';
import { findLayout, HEAD_ROWS } from './layout';
import { checkShape } from './limits';
import { type ImportSettings, rereadFix } from './settings';
import { type ByteSource, bytesOf } from './source';
import { serialToDays } from './spelling/dates';
import { checkUnpackedSize } from './unpacked-size';

type Row = (CellObject | undefined)[];

function parse(bytes: Uint8Array): WorkBook {
  try {
    return read(bytes, { dense: true, cellNF: true, cellText: false, cellHTML: false, cellFormula: false });
  } catch (error) {
    const isLocked = /password|encrypt/i.test((error as Error).message);
    throw new InputError(
      isLocked
        ? 'The workbook is protected by a password. Save a copy without one.'
        : 'The file is damaged or is not a workbook. Save it again as xlsx or CSV.',
    );
  }
}

function cellReader(from1904: boolean): (cell?: CellObject) => RawCell {
  const dateFormats = new Map<unknown, boolean>();
  const { is_date: isDateFormat } = SSF as { is_date: (format: string) => boolean };
  return (cell) => {
    if (!cell || cell.t === 'z' || cell.v === undefined) return null;
    if (cell.t === 'e') return '#N/A';
    if (cell.t === 'b') return cell.v ? 'TRUE' : 'FALSE';
    if (typeof cell.v !== 'number')
      return cell.v instanceof Date ? cell.v.toISOString() : String(cell.v).trim();
    if (!dateFormats.has(cell.z)) {
      // A format with no day or year shows a time of day or a duration, which stays a number of days.
      const format = String(cell.z ?? '');
      dateFormats.set(cell.z, isDateFormat(format) && /[dy]|mmm/i.test(format.replace(/\[.*?\]|".*?"/g, '')));
    }
    if (!dateFormats.get(cell.z)) return cell.v;
    const days = serialToDays(cell.v, from1904);
    return Number.isNaN(days) ? '1900-02-29' : dateText(days);
  };
}

/** A label merged down several rows belongs to each of them. A merged number is counted once. */
function spreadMergedLabels(rows: Row[], merges: readonly Range[] = []): Row[] {
  for (const { s: first, e: last } of merges) {
    const cell = rows[first.r]?.[first.c];
    if (cell?.t !== 's' || first.c !== last.c) continue;
    for (const row of rows.slice(first.r + 1, last.r + 1)) if (row) row[first.c] = cell;
  }
  return rows;
}

function within(rows: Row[], range?: string): Row[] {
  if (range === undefined) return Array.from(rows, (row) => row ?? []);
  const text = range.toUpperCase().replace(/[$\s]/g, '');
  const { s: first, e: last } = utils.decode_range(text);
  if (
    !/^[A-Z]{1,3}([1-9]\d*)?:[A-Z]{1,3}([1-9]\d*)?$/.test(text) ||
    last.c < first.c ||
    (last.r >= 0 && last.r < first.r)
  )
    throw new InputError(`${range} is not a range of cells. Write it like A5:F15.`);
  const chosen = rows.slice(Math.max(0, first.r), last.r < 0 ? undefined : last.r + 1);
  return Array.from(chosen, (row) => row?.slice(first.c, last.c + 1) ?? []);
}

function otherSheetsNotices(sheet: string, filled: string[]): Notice[] {
  const others = filled.filter((name) => name !== sheet);
  if (!others.length) return [];
  const fixes = others.slice(0, 4).map((name) => rereadFix(`Read ${name}`, { sheet: name }));
  return [
    {
      code: 'other-sheets',
      tone: 'info',
      message: `The sheet ${sheet} was read. The workbook also has ${listText(others)}.`,
      fixes,
    },
  ];
}

const keptBook = createMemo<Promise<WorkBook>>(1);

export function bookOf(source: ByteSource): Promise<WorkBook> {
  checkpoint({ label: 'Reading the workbook', fraction: 0 });
  const load = async (bytes = bytesOf(source)): Promise<WorkBook> => {
    await checkUnpackedSize(bytes);
    return parse(bytes);
  };
  return source.identity === undefined ? load() : keptBook([source.identity], load);
}

/** xlsx, xls and ods. */
export async function readWorkbook(source: ByteSource, settings: ImportSettings): Promise<Imported> {
  const book = await bookOf(source);
  const sheets = book.SheetNames;
  const rowsOf = (name: string): Row[] => book.Sheets[name]?.['!data'] ?? [];
  const filled = sheets.filter((name, i) => rowsOf(name).length > 0 && !book.Workbook?.Sheets?.[i]?.Hidden);
  // A cover sheet has one column.
  const sheet =
    settings.sheet ??
    filled.find((name) => rowsOf(name).some((row) => row.length > 1)) ??
    filled[0] ??
    sheets[0];
  if (!sheets.includes(sheet))
    throw new InputError(`There is no sheet named ${sheet}. The workbook has ${listText(sheets)}.`);

  const valueOf = cellReader(Boolean(book.Workbook?.WBProps?.date1904));
  const isFilled = (cell?: CellObject): boolean => cell?.v !== undefined && cell.v !== '';
  const rows = within(spreadMergedLabels(rowsOf(sheet), book.Sheets[sheet]?.['!merges']), settings.range);
  const used = rows.filter((row) => row.some(isFilled));
  if (!used.length)
    throw new InputError(
      `The sheet ${sheet} is empty${settings.range ? ` in ${settings.range}` : ''}: it has no data.`,
    );
  const left = used.reduce((least, row) => Math.min(least, row.findIndex(isFilled)), Infinity);
  const right = used.reduce((most, row) => Math.max(most, row.findLastIndex(isFilled) + 1), 0);
  checkShape(used.length, right - left);

  const top = settings.skip === undefined ? rows.indexOf(used[0]) : 0;
  const head = rows
    .slice(top, top + HEAD_ROWS + (settings.skip ?? 0))
    .map((row) => Array.from(row.slice(left, right), (cell) => String(valueOf(cell) ?? '')));
  const layout = findLayout(head, settings);
  const body = rows.slice(top + layout.firstDataRow).filter((row) => row.some(isFilled));
  const columns = Array.from({ length: right - left }, (_, column) => {
    checkpoint({ label: 'Reading the workbook', fraction: column / (right - left) });
    return cellsFrom(body.length, (row) => valueOf(body[row][left + column]));
  });
  const notices = [...(settings.sheet ? [] : otherSheetsNotices(sheet, filled)), ...layout.notices];
  const found = { sheet, skip: top + layout.skip, header: layout.header.length > 0 };
  const read = assemble(
    { header: layout.header, columns, rowCount: body.length, hints: {}, notices },
    settings,
  );
  return { ...read, format: 'workbook', found, sheets };
}
