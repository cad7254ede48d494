import { InputError } from '../notice/notice';
import { firstRowsText } from '../notice/phrases';
import { remember } from '../runtime/remember';
import { cellText } from './cell-text';
import { isMissing } from './edit';
import { allRows, filterRows, type RowSet } from './rows';
import { type Column, findColumn, type NumberColumn, storedValues, type Table, type Timeline } from './table';
import { type TimeStep, timeStepOf } from './time-step';

/** The columns of a table's timeline. */
export interface Clock {
  time: NumberColumn;
  group?: Column;
}

/** Undefined without a time column, or if it or the groups' column is gone or unfit. */
export function clockOf(table: Table): Clock | undefined {
  if (!table.timeline) return undefined;
  const time = findColumn(table, table.timeline.time);
  if (!time || time.kind === 'categorical') return undefined;
  const { group: name } = table.timeline;
  const group = name === undefined ? undefined : findColumn(table, name);
  if (name !== undefined && !group) return undefined;
  return remember(clockOf, [time, group], () => ({ time, group }));
}

/** What is left of a table's timeline when it has only these columns. */
export function timelineAmong({ timeline }: Table, columns: readonly Column[]): Timeline | undefined {
  const has = (name?: string): boolean => columns.some((column) => column.name === name);
  if (!timeline || !has(timeline.time)) return undefined;
  return timeline.group === undefined || has(timeline.group) ? timeline : { ...timeline, group: undefined };
}

export const clockColumns = (clock?: Clock): Column[] => [clock?.time ?? [], clock?.group ?? []].flat();

export const stepOfTime = (time: NumberColumn): TimeStep =>
  remember(stepOfTime, [time.values, time.kind], () => timeStepOf(time));

/** Those of `rows` that have a time and a group, by group and then by time. */
export function inTimeOrder(clock: Clock, rows: RowSet): Uint32Array {
  return remember(inTimeOrder, [clock, rows], () => {
    const { time, group } = clock;
    const times = time.values;
    const groups = group && storedValues(group);
    return rows
      .filter((row) => !isMissing(time, row) && !(group && isMissing(group, row)))
      .sort((a, b) => (groups ? groups[a] - groups[b] : 0) || times[a] - times[b] || a - b);
  });
}

/** As `inTimeOrder`, but each row's place in `rows`. */
export function placesInTime(clock: Clock, rows: RowSet): Uint32Array {
  return remember(placesInTime, [clock, rows], () => {
    const placeOf = new Uint32Array(clock.time.values.length);
    rows.forEach((row, place) => (placeOf[row] = place));
    return inTimeOrder(clock, rows).map((row) => placeOf[row]);
  });
}

export const isSameSeries = ({ group }: Clock, a: number, b: number): boolean =>
  !group || storedValues(group)[a] === storedValues(group)[b];

/** The rows of the first time that occurs twice in one group. */
export function repeatedRows(clock: Clock, rows: RowSet): RowSet {
  return remember(repeatedRows, [clock, rows], () => {
    const order = inTimeOrder(clock, rows);
    const areTwins = (a: number, b: number): boolean =>
      clock.time.values[a] === clock.time.values[b] && isSameSeries(clock, a, b);
    const first = order.find((row, i) => i > 0 && areTwins(row, order[i - 1]));
    return first === undefined ? allRows(0) : filterRows(rows, (row) => areTwins(row, first));
  });
}

export const blankRows = (column: Column, rows: RowSet): RowSet =>
  remember(blankRows, [column, rows], () => filterRows(rows, (row) => isMissing(column, row)));

/** "Date is 2020-01-01 in rows 1 and 13". */
export function repeatText({ time, group }: Clock, repeated: RowSet): string {
  const within = group ? ` for ${group.name} ${cellText(group, repeated[0])}` : '';
  return `${time.name} is ${cellText(time, repeated[0])}${within} in ${firstRowsText(repeated, 4)}`;
}

/** Throws InputError unless each row has one row before it at most. */
export function checkTimesDiffer(table: Table): void {
  const clock = clockOf(table);
  const repeated = clock && repeatedRows(clock, allRows(table.rowCount));
  if (!clock || !repeated?.length) return;
  const remedy = clock.group
    ? 'Correct or delete the repeats.'
    : 'If the rows are several series, name the column of their groups (“Use as the groups in time” in its menu, or --time TIME,GROUP). Otherwise correct or delete the repeats.';
  throw new InputError(`A lag needs one row for each time, but ${repeatText(clock, repeated)}. ${remedy}`);
}
