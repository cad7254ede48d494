import { type CellObject, type ParsingOptions, type Range, read, type WorkBook } from '@e965/xlsx';
import { InputError } from '../../notice/notice';
import { checkpoint } from '../../runtime/host';
import { numberType } from './cell-values';
import { BLANK, type Book, BOOLEAN, EMPTY_TEXT, ERROR, FORMULA, Grid, IN_ARRAY, TEXT } from './grid';

type Rows = readonly (readonly (CellObject | undefined)[] | undefined)[];

function parse(data: Uint8Array | string, options: ParsingOptions = {}): WorkBook {
  try {
    // Without stubs, a formula that has no stored value is dropped.
    return read(data, {
      dense: true,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      sheetStubs: true,
      ...options,
    });
  } catch (error) {
    const isLocked = /password|encrypt/i.test((error as Error).message);
    throw new InputError(
      isLocked
        ? 'The workbook is protected by a password. Save a copy without one.'
        : 'The file is damaged or is not a workbook. Save it again as xlsx or CSV.',
    );
  }
}

const rowsOf = (book: WorkBook, sheet: string): Rows => book.Sheets[sheet]?.['!data'] ?? [];

/** The library knows East Asian built-in date formats only when it writes out every cell, which is slow. */
const hasUnknownFormats = (book: WorkBook): boolean =>
  book.bookType !== 'ods' &&
  book.SheetNames.some((name) =>
    rowsOf(book, name).some((row) => row?.some((cell) => cell?.t === 'n' && cell.z === undefined)),
  );

export function gridFrom(rows: Rows, merges: Range[] = []): Grid {
  const grid = new Grid();
  const types = new Map<string, number>();
  function contentOf({ t, v, z, w = '' }: CellObject): [type: number, value?: number] {
    if (t === 'z' || v === undefined) return [BLANK];
    if (t === 'e') return [ERROR, 1];
    if (t === 'b') return [BOOLEAN, Number(Boolean(v))];
    if (v === '') return [EMPTY_TEXT];
    if (typeof v !== 'number')
      return [TEXT, grid.texts.push(v instanceof Date ? v.toISOString() : String(v)) - 1];
    // A built-in format that the file does not spell out shows only in the cell's text.
    const format = String(z ?? (/^\d+\/\d+\/\d+$/.test(w) ? 'm/d/yy' : ''));
    const type = types.get(format) ?? numberType(format);
    types.set(format, type);
    return [type, v];
  }
  // By their keys, since one cell may lie far beyond the rest.
  Object.keys(rows).forEach((key, done) => {
    if (done % 1024 === 0) checkpoint();
    const r = Number(key);
    const row = rows[r] ?? [];
    grid.set(r, 0, BLANK);
    for (const c of Object.keys(row).map(Number)) {
      const cell = row[c];
      if (!cell) continue;
      const [type, value] = contentOf(cell);
      if (cell.f === undefined) grid.set(r, c, cell.F === undefined ? type : type | IN_ARRAY, value);
      else grid.set(r, c, type | FORMULA, value, grid.formulas.push(cell.f) - 1);
    }
  });
  grid.merges = merges;
  return grid;
}

/** A book whose sheets have all been read. */
export function bookFrom(sheets: { name: string; isShown: boolean; grid?: Grid }[]): Book {
  const grids = new Map(sheets.map(({ name, grid }) => [name, grid]));
  return { sheets, gridOf: (name) => Promise.resolve(grids.get(name)) };
}

/** xls, xlsb, ods and spreadsheets in plain XML, which the library reads whole. */
export function libraryBook(data: Uint8Array | string, hasCutSheet = false): Book {
  const isText = typeof data === 'string';
  const quick = parse(data, isText ? { type: 'string' } : {});
  const book = !isText && hasUnknownFormats(quick) ? parse(data, { cellText: true }) : quick;
  const sheets = book.SheetNames.map((name, i) => {
    const sheet = book.Sheets[name];
    // The library drops a sheet that it fails on, and finds no rows in one that is cut short.
    const isDamaged = !sheet || (hasCutSheet && !rowsOf(book, name).length);
    return {
      name,
      isShown: !book.Workbook?.Sheets?.[i]?.Hidden && sheet?.['!type'] !== 'chart',
      grid: isDamaged ? undefined : gridFrom(rowsOf(book, name), sheet['!merges']),
    };
  });
  const { CalcPr: calculation } = (book.Workbook ?? {}) as { CalcPr?: { fullCalcOnLoad?: string } };
  return {
    ...bookFrom(sheets),
    from1904: Boolean(book.Workbook?.WBProps?.date1904),
    asksToCalculate: ['1', 'true'].includes(calculation?.fullCalcOnLoad ?? ''),
  };
}
