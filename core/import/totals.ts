import type { Fix, Notice } from '../notice/notice';
import { capitalized, firstRowsText } from '../notice/phrases';
import type { Column, FactorColumn } from '../table/table';
import type { Cells } from './cells';
import { LABEL_COLUMNS } from './subtotals';
import { mayNameTotal } from './summaries';
import { quoted } from './spelling/words';

const MOST_SUMMARY_ROWS = 1000;
/** A label that is little more than the word itself. */
const SUMMARY = /^((grand |sub-?)?totals?|sum|summe|gesamt|average|mean|.+ (sub)?total):?$/i;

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
export function summaryNotices(columns: readonly Column[], cells: readonly Cells[]): Notice[] {
  for (const [position, column] of columns.slice(0, LABEL_COLUMNS).entries()) {
    // The texts lie in memory in their order, so a million are passed over far sooner than the sorted levels.
    if (column.kind !== 'categorical' || !cells[position].texts.some(mayNameTotal)) continue;
    const rows = summaryRows(column);
    if (!rows.length) continue;
    const label = quoted(column.levels[column.codes[rows[0]]]);
    const message = `${capitalized(firstRowsText(rows, 5))} may sum up other rows, going by the label ${label}. ${rows.length === 1 ? 'It was' : 'They were'} kept as data.`;
    return [{ code: 'summary-rows', message, rows, fixes: [excludeFix(rows)] }];
  }
  return [];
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
  const message = `${capitalized(firstRowsText(rows, 5))} ${rows.length === 1 ? 'has' : 'have'} words in every numeric column, like a header. If another table begins there, delete its rows.`;
  return [{ code: 'second-header', message, rows }];
}
