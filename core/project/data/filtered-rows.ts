import { remember } from '../../runtime/remember';
import { allRows, filterRows, type RowSet } from '../../table/rows';
import { type Column, findColumn, type Table } from '../../table/table';
import type { Project } from '../project';
import type { Bound, Filter } from './settings';

const MEETS: Record<Bound['comparison'], (value: number, bound: number) => boolean> = {
  '=': (value, bound) => value === bound,
  '≠': (value, bound) => value !== bound,
  '<': (value, bound) => value < bound,
  '≤': (value, bound) => value <= bound,
  '>': (value, bound) => value > bound,
  '≥': (value, bound) => value >= bound,
};

function passes(column: Column, { levels, bounds = [], missing }: Filter): (row: number) => boolean {
  if (column.kind === 'categorical') {
    const wanted = new Set(levels ?? column.levels);
    const isWanted = column.levels.map((level) => wanted.has(level));
    return (row) => (column.codes[row] < 0 ? missing : isWanted[column.codes[row]]);
  }
  const tests = bounds.map(({ comparison, value }) => {
    const meets = MEETS[comparison];
    // A whole day stands for every time on that day.
    const isDay = column.kind === 'date' && Number.isInteger(value);
    return (cell: number): boolean => meets(isDay ? Math.floor(cell) : cell, value);
  });
  return (row) => {
    const cell = column.values[row];
    return Number.isNaN(cell) ? missing : tests.every((test) => test(cell));
  };
}

/** The same RowSet for as long as the filters and their columns stay the same. */
export function rowsPassing(table: Table, filters: readonly Filter[]): RowSet {
  return filters.reduce((rows, filter) => {
    const column = findColumn(table, filter.column);
    return column
      ? remember(rowsPassing, [rows, column, JSON.stringify(filter)], () =>
          filterRows(rows, passes(column, filter)),
        )
      : rows;
  }, allRows(table.rowCount));
}

export const filteredRows = ({ table, data }: Project): RowSet => rowsPassing(table, data.filters);
