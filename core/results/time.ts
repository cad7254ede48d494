import type { Plan } from '../design/plan';
import type { UsableRows } from '../design/usable-rows';
import { printExpression } from '../formula/print';
import { shiftsIn } from '../formula/shifts';
import { seriesColumns } from '../infer/time-columns';
import type { Fix, Notice } from '../notice/notice';
import { counted, noticeRows } from '../notice/phrases';
import type { Data } from '../table/data';
import { namedRows } from '../table/row-names';
import type { Column, Table } from '../table/table';
import type { TimeStep } from '../table/time-step';
import { blankRows, type Clock, stepOfTime } from '../table/timeline';
import { excludeFix } from './exclude-fix';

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

export function blankTimeNotices(
  column: Column,
  { table, rows: among }: Data,
  consequence: string,
): Notice[] {
  const blank = blankRows(column, among);
  if (!blank.length) return [];
  const rows = noticeRows(blank);
  const exclude = excludeFix(`Exclude ${counted(rows.length, 'row')}`, table, rows);
  const message = `${column.name} is blank in ${namedRows(table, blank, 5)}. ${consequence} Fill in what is missing, or exclude ${blank.length > 1 ? 'those rows' : 'that row'}.`;
  return [{ code: 'blank-time', message, rows, fixes: rows.length === blank.length ? [exclude] : [] }];
}

/** One odd time shortens the step for all, and lags then find almost nothing. */
export function sparseLagNotices({ clock, formula, variables }: Plan, { rows, gaps }: UsableRows): Notice[] {
  const shifts = shiftsIn(formula.response, ...variables).map((shift) => printExpression(shift));
  const [name] = gaps.flatMap(({ cause, rows: lost }) =>
    cause.kind === 'missing' && shifts.includes(cause.column) && lost.length > rows.length
      ? cause.column
      : [],
  );
  if (!clock || name === undefined) return [];
  const message = `Most rows have no ${name}. It looks back in steps of ${stepsText(stepOfTime(clock.time))}, the longest that fits every ${clock.time.name}, and never across a gap. If the times are uneven, look back more steps, or number the periods in a column and use that as the time.`;
  return [{ code: 'sparse-lag', message }];
}

/** For times that repeat. */
export const groupingFixes = (table: Table, { time }: Clock): Fix[] =>
  seriesColumns(table, time).map(({ name }) => ({
    label: `A series for each ${name}`,
    command: 'setTime',
    args: { time: time.name, group: name },
  }));
