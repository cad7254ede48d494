import type { Notice } from '../../notice/notice';
import { noticeRows } from '../../notice/phrases';
import type { Project } from '../../project/project';
import { visibleTable } from '../../project/validation/visible-table';
import { workingData } from '../../project/working-data';
import { blankTimeNotices, groupingFixes, stepsText } from '../../results/time';
import { allRows } from '../../table/rows';
import type { TimeStep } from '../../table/time-step';
import { clockOf, repeatedRows, repeatText, stepOfTime } from '../../table/timeline';

export interface TimeOutline {
  time: string;
  group?: string;
  hasRepeats: boolean;
  /** The lags on offer, from one step up. */
  lags: { order: number; text: string }[];
}

/** How many steps make a year, a week or a day, where that is a season worth a lag. */
function seasonLengths({ unit, size }: TimeStep): number[] {
  const cycles = {
    month: [12],
    day: size === 7 ? [364] : [7],
    'working day': [5],
    second: [86_400],
    number: [4, 12],
  };
  return cycles[unit].map((length) => (unit === 'number' ? length : length / size)).filter(Number.isInteger);
}

export function timeOutline(project: Project): TimeOutline | undefined {
  const table = visibleTable(project);
  const clock = clockOf(table);
  if (!clock) return undefined;
  const step = stepOfTime(clock.time);
  return {
    time: clock.time.name,
    group: clock.group?.name,
    hasRepeats: repeatedRows(clock, allRows(table.rowCount)).length > 0,
    lags: [...new Set([1, 2, 3, ...seasonLengths(step)])].map((order) => ({
      order,
      text: stepsText(step, order),
    })),
  };
}

/** What keeps rows from having a place of their own in time. */
export function timeNotices(project: Project): Notice[] {
  const table = visibleTable(project);
  const clock = clockOf(table);
  if (!clock) return [];
  const { rows } = workingData(project);
  const repeated = repeatedRows(clock, allRows(table.rowCount));
  const remedy = clock.group
    ? ' Correct or delete the repeats.'
    : ' If the rows are several series, name the column of their groups. Otherwise correct or delete the repeats.';
  const repeats: Notice = {
    code: 'repeated-times',
    message: repeated.length
      ? `${repeatText(clock, repeated)}, and lags need one row for each time.${remedy}`
      : '',
    rows: noticeRows(repeated),
    fixes: repeated.length ? groupingFixes(table, clock) : [],
  };
  return [
    ...blankTimeNotices(clock.time, { table, rows }, 'Such a row has no lag, and no place in the folds.'),
    ...(clock.group ? blankTimeNotices(clock.group, { table, rows }, 'Such a row has no lag.') : []),
    ...(repeated.length ? [repeats] : []),
  ];
}
