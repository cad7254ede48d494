import { unlessRefused } from '../notice/notice';
import { sharedIndices } from '../runtime/shared';
import { computeColumn } from './compute-column';
import { everyInput, readsOtherRows, withComputed } from './computed';
import { isMissing, takeRows, withColumn } from './edit';
import { allRows, filterRows } from './rows';
import { type Column, columnNamed, everyColumn, findColumn, type Table } from './table';
import { writeCells } from './write';

/** No row of a project has this id. */
const NEW_ROW = 2 ** 32 - 1;

/** A lag or difference on new rows, which may look back into the data's rows as well as their own. */
function continued(column: Column, fresh: Table, data: Table): Column {
  const rowCount = data.rowCount + fresh.rowCount;
  const places = allRows(rowCount).subarray(data.rowCount);
  const names = new Set(everyInput(data, column));
  const columns = [...names].map((name) => {
    const padded = takeRows(columnNamed(data, name), allRows(rowCount));
    const own = findColumn(fresh, name);
    return own?.kind === padded.kind ? writeCells(padded, places, own) : padded;
  });
  const rowIds = sharedIndices(rowCount).fill(NEW_ROW);
  rowIds.set(data.rowIds);
  const timeline = data.timeline && { ...data.timeline, newFrom: data.rowCount };
  const whole = computeColumn(
    { rowCount, rowIds, columns, timeline },
    column.name,
    column.formula ?? '',
    data,
  );
  return takeRows(whole, places);
}

/** What was given stands. */
function withGapsFilled(table: Table, found: Column): Table {
  const given = findColumn(table, found.name);
  if (!given) return { ...table, columns: [...table.columns, found] };
  const rows = filterRows(allRows(table.rowCount), (row) => !isMissing(given, row));
  return withColumn(table, rows.length ? writeCells(found, rows, takeRows(given, rows)) : found);
}

/** New rows with the data's computed columns. If they have times, their lags and differences carry on from the data's. */
export function asLaterRows(fresh: Table, data: Table): Table {
  const hasTimes = data.timeline && findColumn(fresh, data.timeline.time);
  return everyColumn(data)
    .filter((column) => hasTimes && readsOtherRows(column))
    .reduce(
      (table, column) => {
        const found = unlessRefused(() => continued(column, table, data));
        return found ? withComputed(withGapsFilled(table, found), data) : table;
      },
      withComputed(fresh, data),
    );
}
