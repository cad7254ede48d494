import { groupsOf } from '../resample/groups';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { allRows, subtractRows } from '../table/rows';
import type { Column, NumberColumn, Table } from '../table/table';
import { blankRows, repeatedRows } from '../table/timeline';
import { groupingColumns } from './grouping-columns';

const MOST_OFFERED = 2;
const MOST_TRIED = 5;
/** Series share most of their times. Fewer repeats than this are slips, which any column might tell apart by chance. */
const LEAST_REPEATED_SHARE = 0.1;
const TIME_NAME = /^(t|time|year|yr|quarter|month|week|day|date|period|wave)$/i;

/** The columns within whose groups no time is repeated, those with the fewest groups first. */
export function seriesColumns(table: Table, time: NumberColumn): Column[] {
  return remember(seriesColumns, [table, time], () => {
    const rows = allRows(table.rowCount);
    const timed = subtractRows(rows, blankRows(time, rows));
    const times = groupsOf(time, timed).count;
    if (timed.length - times < LEAST_REPEATED_SHARE * timed.length) return [];
    const least = timed.length / times;
    return groupingColumns({ table, rows })
      .filter((column) => column !== time && column.formula === undefined)
      .map((group) => ({ group, count: groupsOf(group, rows).count }))
      .filter(({ count }) => count >= least)
      .sort((a, b) => a.count - b.count)
      .slice(0, MOST_TRIED)
      .filter(({ group }) => !repeatedRows({ time, group }, rows).length)
      .filter(({ count }, _, all) => count === all[0].count)
      .slice(0, MOST_OFFERED)
      .map(({ group }) => group);
  });
}

/** The dates, or else the numbers that are named as times are. */
export function likelyTimes({ table }: Data): Column[] {
  const dates = table.columns.filter(({ kind }) => kind === 'date');
  const named = table.columns.filter(({ kind, name }) => kind === 'numeric' && TIME_NAME.test(name));
  return (dates.length ? dates : named).slice(0, MOST_OFFERED);
}
