import { seriesColumns } from '../infer/time-columns';
import type { Fix, Notice } from '../notice/notice';
import { counted, noticeRows, rowsText } from '../notice/phrases';
import type { RowSet } from '../table/rows';
import type { Column, Table } from '../table/table';
import type { TimeStep } from '../table/time-step';
import { blankRows, type Clock } from '../table/timeline';

/** Larger units, each as a number of the step's own. */
const MULTIPLES: Partial<Record<TimeStep['unit'], Record<string, number>>> = {
  month: { year: 12, quarter: 3 },
  day: { week: 7 },
  second: { day: 86_400, hour: 3_600, minute: 60 },
};

/** "3 months", "2 quarters" or "1 week": in the largest unit that measures one step. */
export function stepsText({ unit, size }: TimeStep, count = 1): string {
  if (unit === 'number') {
    const units = Number((size * count).toPrecision(4));
    return `${units} ${units === 1 ? 'unit' : 'units'}`;
  }
  const larger = Object.entries(MULTIPLES[unit] ?? {}).find(([, length]) => size % length === 0);
  const [noun, length] = larger ?? [unit, 1];
  return counted((size * count) / length, noun);
}

export function blankTimeNotices(column: Column, among: RowSet, consequence: string): Notice[] {
  const blank = blankRows(column, among);
  if (!blank.length) return [];
  const rows = noticeRows(blank);
  const exclude = { label: `Exclude ${counted(rows.length, 'row')}`, command: 'excludeRows', args: { rows } };
  const message = `${column.name} is blank in ${rowsText(blank, 5)}. ${consequence} Fill in what is missing, or exclude ${blank.length > 1 ? 'those rows' : 'that row'}.`;
  return [{ code: 'blank-time', message, rows, fixes: rows.length === blank.length ? [exclude] : [] }];
}

/** For times that repeat. */
export const groupingFixes = (table: Table, { time }: Clock): Fix[] =>
  seriesColumns(table, time).map(({ name }) => ({
    label: `A series for each ${name}`,
    command: 'setTime',
    args: { time: time.name, group: name },
  }));
