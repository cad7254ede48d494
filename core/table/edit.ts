import { sharedCodes, sharedFloats, sharedIndices } from '../runtime/shared';
import { allRows, type RowSet } from './rows';
import { type Column, extentOf, type NumberColumn, numberColumn, type Table } from './table';

export const blankColumn = (name: string, rowCount: number): NumberColumn =>
  numberColumn(name, sharedFloats(rowCount).fill(NaN));

/** A column with no value yet. Its kind follows whatever is entered first. */
export const isBlank = (column: Column): boolean =>
  column.kind === 'numeric' && column.extent.missing === column.values.length;

export const isMissing = (column: Column, row: number): boolean =>
  column.kind === 'categorical' ? column.codes[row] < 0 : Number.isNaN(column.values[row]);

export const withValues = (column: NumberColumn, values: Float64Array): NumberColumn => ({
  ...column,
  values,
  extent: extentOf(values),
});

/** Puts `column` in the place of the one named `name`. */
export const withColumn = (table: Table, column: Column, name = column.name): Table => ({
  ...table,
  columns: table.columns.map((other) => (other.name === name ? column : other)),
});

/** The cells of `rows`, in that order. A row past the column's end is missing. */
export function takeRows(column: Column, rows: ArrayLike<number>): Column {
  if (column.kind === 'categorical') {
    const { codes: old } = column;
    const codes = sharedCodes(rows.length);
    for (let i = 0; i < rows.length; i++) codes[i] = rows[i] < old.length ? old[rows[i]] : -1;
    return { ...column, codes };
  }
  const { values: old } = column;
  const values = sharedFloats(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = rows[i] < old.length ? old[rows[i]] : NaN;
  return withValues(column, values);
}

export function keepRows(table: Table, rows: RowSet): Table {
  const rowIds = sharedIndices(rows.length);
  for (let i = 0; i < rows.length; i++) rowIds[i] = table.rowIds[rows[i]];
  const columns = table.columns.map((column) => takeRows(column, rows));
  return { rowCount: rows.length, rowIds, columns, timeline: table.timeline };
}

/** Empty rows before position `at`, with ids from `firstId` up. */
export function insertRows(table: Table, at: number, count: number, firstId: number): Table {
  const rowCount = table.rowCount + count;
  const sources = allRows(rowCount).map((row) =>
    row < at ? row : row < at + count ? rowCount : row - count,
  );
  const rowIds = sharedIndices(rowCount);
  sources.forEach(
    (source, row) => (rowIds[row] = source === rowCount ? firstId + row - at : table.rowIds[source]),
  );
  const columns = table.columns.map((column) => takeRows(column, sources));
  return { rowCount, rowIds, columns, timeline: table.timeline };
}
