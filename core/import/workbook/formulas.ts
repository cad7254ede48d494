import { type Range, utils } from '@e965/xlsx';
import { checkpoint } from '../../runtime/host';
import { BLANK, EMPTY_TEXT, FORMULA, type Grid, IN_ARRAY, NUMBER, TEXT, TYPE } from './grid';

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

function summarizesColumn(grid: Grid, r: number, c: number, endsTable: boolean): boolean {
  const formula = grid.formulaAt(r, c) ?? '';
  if (TABLE_TOTAL.test(formula)) return endsTable;
  const isOwnColumn = ({ s, e }: Range): boolean => s.c <= c && c <= e.c && e.r > s.r && (e.r < r || s.r > r);
  return (
    formula.includes(':') &&
    rangesIn(formula).some(isOwnColumn) &&
    ![r - 1, r + 1].some((other) => isFilledFrom(formula, grid.formulaAt(other, c)))
  );
}

/**
 * The rows in which more numbers are statistics than are typed. A statistic is a formula over other rows of its
 * own column, or one that builds on such rows, as a standard error does. So is a prediction from them below the table.
 */
export function summaryRows(grid: Grid): number[] {
  if (!grid.formulas.length) return [];
  const columns = grid.usedColumns();
  const formulas = grid.countByRow((tag) => tag >= FORMULA);
  const typed = grid.countByRow((tag) => tag < FORMULA && (tag & TYPE) >= NUMBER);
  const found = new Set<number>();
  let followsSummary = false;
  let examined = 0;
  let lastRecord = -1;
  const isPrediction = (r: number, c: number): boolean =>
    (grid.tagAt(lastRecord, c) & TYPE) >= NUMBER &&
    grid.tagAt(lastRecord, c) < FORMULA &&
    rangesIn(grid.formulaAt(r, c) ?? '').some(({ s }) => found.has(s.r));
  formulas.forEach((count, r) => {
    if (count && followsSummary && columns.some((c) => isPrediction(r, c))) return void found.add(r);
    if (count <= typed[r]) {
      followsSummary &&= !typed[r];
      if (typed[r]) lastRecord = r;
      return;
    }
    if (examined++ % 256 === 0) checkpoint();
    const buildsOn = (ranges: Range[]): boolean =>
      ranges.length > 0 && ranges.every(({ s, e }) => (e.r > s.r ? e.r < r : found.has(s.r)));
    const isStatistic = (c: number): boolean =>
      grid.tagAt(r, c) >= FORMULA &&
      (summarizesColumn(grid, r, c, !typed[r + 1]) ||
        (followsSummary && buildsOn(rangesIn(grid.formulaAt(r, c) ?? ''))));
    followsSummary = columns.filter(isStatistic).length > typed[r];
    if (followsSummary) found.add(r);
  });
  return [...found];
}

/**
 * Tells the formulas that no spreadsheet has calculated. Programs that write workbooks store no value for them,
 * or a 0 for every one with a request to calculate on opening.
 */
export function uncalculatedIn(grid: Grid, isAsked = false): (tag: number) => boolean {
  const hasResult = (c: number): boolean =>
    grid.someIn(c, (tag, r) => tag >= FORMULA && ((tag & TYPE) === TEXT || Boolean(grid.valueAt(r, c))));
  const hasResults = grid.formulas.length > 0 && grid.usedColumns().some(hasResult);
  return (tag) =>
    tag >= IN_ARRAY && ((tag & TYPE) === BLANK || (!hasResults && (isAsked || (tag & TYPE) === EMPTY_TEXT)));
}

/** A quoted text or sheet name, which stays as it is, or the parts of a reference. */
const MOVABLE = /"[^"]*"|'[^']*'|(?<![\w.$])(\$?)([A-Z]{1,3})(\$?)(\d{1,7})(?![\w.(!])/g;

/** A formula as it reads once it is filled so many rows down and columns across. */
export const movedFormula = (formula: string, down: number, across: number): string =>
  formula.replace(
    MOVABLE,
    (whole, fixesColumn: string, column: string | undefined, fixesRow: string, row: string) => {
      if (!column) return whole;
      const letters = fixesColumn ? column : utils.encode_col(Math.max(0, utils.decode_col(column) + across));
      return `${fixesColumn}${letters}${fixesRow}${Number(row) + (fixesRow ? 0 : down)}`;
    },
  );
