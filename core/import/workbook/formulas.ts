import { type CellObject, type Range, utils, type WorkBook } from '@e965/xlsx';
import type { Row } from './book';

const CELL = String.raw`\$?[A-Z]{1,3}\$?\d+`;
/** With the mark that puts it on another sheet, if it has one. */
const REFERENCE = new RegExp(String.raw`(!?)(?<![\w.])(${CELL}(?::${CELL})?)(?![\w(])`, 'g');
/** The totals row of an Excel table. */
const TABLE_TOTAL = /^(SUBTOTAL\(\d+, ?|SUM\(|AVERAGE\()[\w.]*\[[^[@\]]+\]\)$/;

function rangesIn(formula: string): Range[] {
  return [...formula.replace(/"[^"]*"/g, '').matchAll(REFERENCE)]
    .filter(([, otherSheet]) => !otherSheet)
    .map(([, , range]) => utils.decode_range(range.replaceAll('$', '')));
}

/** The same formula over other rows is filled down, as a moving average is. */
function isFilledFrom(formula: string, neighbour?: string): boolean {
  if (neighbour === undefined) return false;
  const spans = (text: string): string =>
    rangesIn(text)
      .flatMap(({ s, e }) => (e.r > s.r ? [s.r, e.r] : []))
      .join();
  const shape = (text: string): string => text.replace(REFERENCE, '');
  return shape(formula) === shape(neighbour) && spans(formula) !== spans(neighbour);
}

function summarizesColumn(rows: readonly Row[], r: number, c: number): boolean {
  const formula = rows[r][c]?.f ?? '';
  if (TABLE_TOTAL.test(formula)) return true;
  const isOwnColumn = ({ s, e }: Range): boolean => s.c <= c && c <= e.c && e.r > s.r && (e.r < r || s.r > r);
  return (
    formula.includes(':') &&
    rangesIn(formula).some(isOwnColumn) &&
    ![r - 1, r + 1].some((other) => isFilledFrom(formula, rows[other]?.[c]?.f))
  );
}

/**
 * The rows in which more numbers are statistics than are typed. A statistic is a formula over other rows of its
 * own column, or one that builds on such rows, as a standard error does.
 */
export function summaryRows(rows: readonly Row[]): number[] {
  const found = new Set<number>();
  let followsSummary = false;
  rows.forEach((row, r) => {
    if (!row.some((cell) => cell?.f !== undefined)) {
      followsSummary &&= !row.some((cell) => cell?.t === 'n');
      return;
    }
    const buildsOn = (ranges: Range[]): boolean =>
      ranges.length > 0 && ranges.every(({ s, e }) => (e.r > s.r ? e.r < r : found.has(s.r)));
    const isStatistic = (cell: CellObject | undefined, c: number): boolean =>
      cell?.f !== undefined &&
      (summarizesColumn(rows, r, c) || (followsSummary && buildsOn(rangesIn(cell.f))));
    const typed = row.filter((cell) => cell?.t === 'n' && cell.f === undefined).length;
    const formulas = row.filter((cell) => cell?.f !== undefined).length;
    followsSummary = formulas > typed && row.filter(isStatistic).length > typed;
    if (followsSummary) found.add(r);
  });
  return [...found];
}

/**
 * Tells the formulas that no spreadsheet has calculated. Programs that write workbooks store no value for them,
 * or a 0 for every one with a request to calculate on opening.
 */
export function uncalculatedIn(book: WorkBook, rows: readonly Row[]): (cell?: CellObject) => boolean {
  const { CalcPr: calculation } = (book.Workbook ?? {}) as { CalcPr?: { fullCalcOnLoad?: string } };
  const isAsked = ['1', 'true'].includes(calculation?.fullCalcOnLoad ?? '');
  const hasResults = rows.some((row) =>
    row.some((cell) => cell?.f !== undefined && cell.t !== 'z' && Boolean(cell.v)),
  );
  return (cell) =>
    (cell?.f ?? cell?.F) !== undefined && (cell?.t === 'z' || (!hasResults && (isAsked || cell?.v === '')));
}
