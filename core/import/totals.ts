import type { Fix, Notice } from '../notice/notice';
import { capitalized, rowsText } from '../notice/phrases';
import { isMissing } from '../table/edit';
import type { Column, FactorColumn } from '../table/table';
import { DECIMALS } from './settings';
import { parseNumber } from './spelling/numbers';
import { quoted, tidy } from './spelling/words';

const SUMMARY = /^((grand |sub-?)?totals?|sum|summe|gesamt|average|mean|.+ (sub)?total):?$/i;
const MOST_SUMMARY_ROWS = 1000;
/** Published totals are rounded apart from their rows. */
const ROUNDING = 0.005;

function sumOf(values: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < values.length; row++) sum += values[row] || 0;
  return sum;
}

/** Whether a cell is its column's sum, or half of it, as when subtotals are among the rows. */
export function isSumOf(cell: string, column: Column | undefined): boolean {
  if (column?.kind !== 'numeric') return false;
  const sum = sumOf(column.values);
  const readings = DECIMALS.map((decimal) => parseNumber(tidy(cell), decimal));
  return readings.some((value) =>
    [sum, sum / 2].some((total) => Math.abs(value - total) <= ROUNDING * Math.abs(total)),
  );
}

export const excludeFix = (rows: number[]): Fix => ({
  label: rows.length === 1 ? 'Exclude this row' : 'Exclude these rows',
  command: 'excludeRows',
  args: { rows },
});

/** A label that a third of the rows share is a level like any other. */
function summaryRows({ codes, levels }: FactorColumn): number[] {
  const isSummary = levels.map((level) => SUMMARY.test(level));
  const rows: number[] = [];
  if (isSummary.includes(true)) codes.forEach((code, row) => isSummary[code] && rows.push(row));
  return rows.length <= Math.min(MOST_SUMMARY_ROWS, codes.length / 3) ? rows : [];
}

/** Rows that were kept though they may not be observations: the first categorical column that calls some totals. */
export function summaryNotices(columns: readonly Column[]): Notice[] {
  for (const column of columns.slice(0, 3)) {
    const rows = column.kind === 'categorical' ? summaryRows(column) : [];
    if (column.kind !== 'categorical' || !rows.length) continue;
    const label = quoted(column.levels[column.codes[rows[0]]]);
    const message = `${capitalized(rowsText(rows, 5))} may sum up other rows, going by the label ${label}. ${rows.length === 1 ? 'It was' : 'They were'} kept as data.`;
    return [{ code: 'summary-rows', message, rows, fixes: [excludeFix(rows)] }];
  }
  return [];
}

/** A last row whose every number is exactly the sum of those above it, as a spreadsheet's AutoSum leaves it. */
export function unlabelledTotalNotices(columns: readonly Column[], rowCount: number): Notice[] {
  const last = rowCount - 1;
  const filled = columns.filter((column) => !isMissing(column, last));
  const addsUp = (column: Column): boolean =>
    column.kind === 'numeric' &&
    column.values[last] !== 0 &&
    Math.abs(sumOf(column.values.subarray(0, last)) / column.values[last] - 1) < 1e-9;
  if (rowCount < 4 || !filled.length || !filled.every(addsUp)) return [];
  const message = `The last row holds the ${filled.length === 1 ? 'sum' : 'sums'} of the rows above it. It was kept as data.`;
  return [{ code: 'summary-rows', message, rows: [last], fixes: [excludeFix([last])] }];
}

/** A row with a word in every column of amounts is a header, not a row with some bad cells. */
export function secondHeaderNotices(columns: readonly Column[], notices: readonly Notice[]): Notice[] {
  const amounts = columns.filter(({ kind }) => kind !== 'categorical').length;
  const worded = notices
    .filter(({ code }) => code === 'words-among-numbers')
    .map(({ rows }) => new Set(rows));
  if (amounts < 2 || !columns.some(({ kind }) => kind === 'numeric') || worded.length < amounts) return [];
  const rows = [...worded[0]].filter((row) => worded.every((others) => others.has(row)));
  if (!rows.length) return [];
  const message = `${capitalized(rowsText(rows, 5))} ${rows.length === 1 ? 'has' : 'have'} words in every numeric column, like a header. If another table begins there, delete its rows.`;
  return [{ code: 'second-header', message, rows }];
}
