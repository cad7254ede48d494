import { createMemo } from '../../runtime/memo';
import { orderRows } from '../../table/order';
import { allRows, filterRows, intersectRows, maskOf, type RowSet, subtractRows } from '../../table/rows';
import { findColumn } from '../../table/table';
import type { Project } from '../project';
import { sealedRows } from '../validation/held-out-rows';
import { filteredRows, rowsPassing } from './filtered-rows';
import { hiddenCells } from './hidden-cells';

const kept = createMemo<Uint32Array>(4);

/** A filter on a sealed column would tell which side of it each sealed row is on, so it hides none of them. */
function unsortedRows(project: Project, hidden: ReadonlySet<string>): RowSet {
  const { table, data } = project;
  const filtered = filteredRows(project);
  const open = data.filters.filter(({ column }) => !hidden.has(column));
  if (open.length === data.filters.length) return filtered;
  const sealed = intersectRows(rowsPassing(table, open), sealedRows(project));
  return kept([filtered, sealed], () => {
    const [passes, isSealed] = [filtered, sealed].map((rows) => maskOf(rows, table.rowCount));
    return filterRows(allRows(table.rowCount), (row) => passes[row] === 1 || isSealed[row] === 1);
  });
}

/** The table position at each place of the grid, after filtering and sorting. */
export function shownRows(project: Project): Uint32Array {
  const { sort } = project.data;
  const hidden = hiddenCells(project).columns;
  const rows = unsortedRows(project, hidden);
  const column = sort && findColumn(project.table, sort.column);
  if (!column) return rows;
  const last = intersectRows(rows, hidden.has(column.name) ? sealedRows(project) : allRows(0));
  return kept([rows, column, sort.descending, last.length && last], () => {
    const order = new Uint32Array(rows.length);
    order.set(orderRows(subtractRows(rows, last), column, sort.descending));
    order.set(last, rows.length - last.length);
    return order;
  });
}

export const rowsBetween = (project: Project, top: number, bottom: number): Uint32Array =>
  shownRows(project).subarray(top, bottom + 1);
