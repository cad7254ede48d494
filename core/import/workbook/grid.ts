import type { Range } from '@e965/xlsx';
import { checkShape, checkSheetCells, MOST_ROWS } from '../limits';

/** What a cell holds. From `NUMBER` on it is a number, and the type tells its format. */
export const BLANK = 0;
export const EMPTY_TEXT = 1;
export const TEXT = 2;
export const BOOLEAN = 3;
export const ERROR = 4;
export const NUMBER = 5;
export const DATE = 6;
export const PERCENT = 7;
/** Plus the number of digits, in a format such as 00000 that keeps a code's leading zeros. */
export const CODE = 8;
/** A cell's tag is its type, in these bits, and the two marks below. */
export const TYPE = 63;
/** Covered by an array formula. */
export const IN_ARRAY = 64;
export const FORMULA = 128;

export const isFilled = (tag: number): boolean => tag >= FORMULA || (tag & TYPE) > EMPTY_TEXT;

const PAGE_BITS = 9;
const PAGE_ROWS = 2 ** PAGE_BITS;
const IN_PAGE = PAGE_ROWS - 1;
/** As many as a spreadsheet has. A range may pick a table from among them. */
const MOST_SHEET_COLUMNS = 16_384;

/** Some rows of one column. A text's value is its position in the grid's `texts`. */
interface Page {
  owner: object;
  tags: Uint8Array;
  /** Half the size, for as long as all are whole numbers. */
  values: Float64Array | Int32Array;
  formulas?: Int32Array;
}

/** A formula as it reads in the cell at row `r` and column `c`. Cells that were filled from each other share one. */
export type Formula = string | ((r: number, c: number) => string);

/** A sheet of any format, in five or nine bytes a cell. Stretches with no cells take no room. */
export class Grid {
  /** Counts rows that have only blank cells too. */
  height = 0;
  merges: Range[] = [];
  /** How many rows a page's thead ends after. */
  headRows = 0;
  /** Those of its tfoot. */
  footRows: number[] = [];
  formulas: Formula[] = [];
  private columns: ((Page | undefined)[] | undefined)[] = [];
  private pageCount = 0;
  private readonly identity = {};

  constructor(readonly texts: string[] = []) {}

  /** Shares each page until it is written to. */
  copy(): Grid {
    const columns = this.columns.map((pages) => pages?.slice());
    return Object.assign(new Grid(this.texts), { ...this, columns, identity: {} });
  }

  /** The columns that have cells, in order. */
  usedColumns(): number[] {
    return Object.keys(this.columns).map(Number);
  }

  tagAt(r: number, c: number): number {
    return this.columns[c]?.[r >> PAGE_BITS]?.tags[r & IN_PAGE] ?? BLANK;
  }

  valueAt(r: number, c: number): number {
    return this.columns[c]?.[r >> PAGE_BITS]?.values[r & IN_PAGE] ?? NaN;
  }

  formulaAt(r: number, c: number): string | undefined {
    if (this.tagAt(r, c) < FORMULA) return;
    const formula = this.formulas[this.formulaNumber(r, c)];
    return typeof formula === 'string' ? formula : formula(r, c);
  }

  /** `formula` is a position in `formulas`, for a tag that has that mark. */
  set(r: number, c: number, tag: number, value = 0, formula = 0): void {
    if (r >= this.height) {
      if (r >= MOST_ROWS) checkShape(r, 1);
      this.height = r + 1;
    }
    let page = this.columns[c]?.[r >> PAGE_BITS];
    if (!page && tag <= EMPTY_TEXT) return;
    const isWhole = Object.is(value | 0, value);
    if (page?.owner !== this.identity) page = this.ownPage(r, c, isWhole, page);
    if (!isWhole && page.values instanceof Int32Array) page.values = new Float64Array(page.values);
    page.tags[r & IN_PAGE] = tag;
    page.values[r & IN_PAGE] = value;
    if (tag >= FORMULA) (page.formulas ??= new Int32Array(PAGE_ROWS))[r & IN_PAGE] = formula;
  }

  copyDown(from: number, to: number, c: number): void {
    this.set(to, c, this.tagAt(from, c), this.valueAt(from, c), this.formulaNumber(from, c));
  }

  /** For each row, how many of its cells in `columns` have a tag that is wanted. */
  countByRow(isWanted: (tag: number) => boolean, columns = this.usedColumns()): Uint16Array {
    const wanted = Uint8Array.from({ length: 256 }, (_, tag) => Number(isWanted(tag)));
    const counts = new Uint16Array(this.height);
    for (const c of columns)
      this.columns[c]?.forEach((page, number) => {
        const top = number * PAGE_ROWS;
        const length = Math.min(PAGE_ROWS, counts.length - top);
        if (page) for (let i = 0; i < length; i++) counts[top + i] += wanted[page.tags[i]];
      });
    return counts;
  }

  /** Whether a cell of column `c` passes the test, of those that are not blank. */
  someIn(c: number, test: (tag: number, r: number) => boolean): boolean {
    const passes = (page: Page | undefined, number: number): boolean =>
      page !== undefined && page.tags.some((tag, i) => tag !== BLANK && test(tag, number * PAGE_ROWS + i));
    return this.columns[c]?.some(passes) ?? false;
  }

  private formulaNumber(r: number, c: number): number {
    return this.columns[c]?.[r >> PAGE_BITS]?.formulas?.[r & IN_PAGE] ?? 0;
  }

  private ownPage(r: number, c: number, isWhole: boolean, shared?: Page): Page {
    if (c >= MOST_SHEET_COLUMNS) checkShape(1, c);
    if (!shared) checkSheetCells(this.pageCount++ * PAGE_ROWS);
    return ((this.columns[c] ??= [])[r >> PAGE_BITS] = {
      owner: this.identity,
      tags: shared?.tags.slice() ?? new Uint8Array(PAGE_ROWS),
      values: shared?.values.slice() ?? new (isWhole ? Int32Array : Float64Array)(PAGE_ROWS),
      formulas: shared?.formulas?.slice(),
    });
  }
}

/** A workbook of any format. */
export interface Book {
  sheets: { name: string; isShown: boolean }[];
  /** Undefined if the sheet is damaged. A glance may stop early, once it has seen that the sheet is not empty. */
  gridOf: (name: string, isGlance?: boolean) => Promise<Grid | undefined>;
  from1904?: boolean;
  /** It asks to be calculated on opening. */
  asksToCalculate?: boolean;
  isPage?: boolean;
}
