import { remember } from '../../runtime/remember';
import { orderRows } from '../../table/order';
import { allRows, filterRows, intersectRows, maskOf, type RowSet, subtractRows } from '../../table/rows';
import { findColumn, type Table } from '../../table/table';
import type { Project } from '../project';
import { sealedRows } from '../validation/held-out-rows';
import { filteredRows, rowsPassing } from './filtered-rows';
import { hiddenCells } from './hidden-cells';

/** A filter on a sealed column would tell which side of it each sealed row is on, so it hides none of them. */
function unsortedRows(project: Project, hidden: ReadonlySet<string>): RowSet {
  const { table, data } = project;
  const filtered = filteredRows(project);
  const open = data.filters.filter(({ column }) => !hidden.has(column));
  if (open.length === data.filters.length) return filtered;
  const sealed = intersectRows(rowsPassing(table, open), sealedRows(project));
  return remember(unsortedRows, [filtered, sealed], () => {
    const [passes, isSealed] = [filtered, sealed].map((rows) => maskOf(rows, table.rowCount));
    return filterRows(allRows(table.rowCount), (row) => passes[row] === 1 || isSealed[row] === 1);
  });
}

/** Table positions, after filtering and sorting. */
export function orderedRows(project: Project): Uint32Array {
  const { sort } = project.data;
  const hidden = hiddenCells(project).columns;
  const rows = unsortedRows(project, hidden);
  const column = sort && findColumn(project.table, sort.column);
  if (!column) return rows;
  const last = intersectRows(rows, hidden.has(column.name) ? sealedRows(project) : allRows(0));
  return remember(orderedRows, [rows, column, sort.descending, last.length && last], () => {
    const order = new Uint32Array(rows.length);
    order.set(orderRows(subtractRows(rows, last), column, sort.descending));
    order.set(last, rows.length - last.length);
    return order;
  });
}

/** Where each of `ids` is in the table, less those that have been deleted. */
function positionsOf({ rowIds }: Table, ids: Uint32Array): Uint32Array {
  return remember(positionsOf, [rowIds, ids], () => {
    const rowAfter = new Uint32Array(rowIds.reduce((most, id) => Math.max(most, id + 1), 0));
    rowIds.forEach((id, row) => (rowAfter[id] = row + 1));
    return ids.filter((id) => rowAfter[id] > 0).map((id) => rowAfter[id] - 1);
  });
}

/** The table position at each place of the grid. */
export function shownRows(project: Project): Uint32Array {
  const { heldRows } = project.data;
  return heldRows ? positionsOf(project.table, heldRows) : orderedRows(project);
}

function joined(first: Uint32Array, second: Uint32Array): Uint32Array {
  const both = new Uint32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** `after` an entry, with every row at the place that it had `before`, and any new rows below them. */
export function holdingStill(before: Project, after: Project): Project {
  const { sort, filters, heldRows } = before.data;
  const { rowIds, rowCount } = after.table;
  const mayMove = [...filters, ...(sort ? [sort] : [])].some(
    ({ column }) => findColumn(after.table, column) !== findColumn(before.table, column),
  );
  if (!mayMove && !heldRows) return after;
  const held = heldRows ?? orderedRows(before).map((row) => rowIds[row]);
  const added = rowIds.subarray(before.table.rowCount, rowCount);
  return { ...after, data: { ...after.data, heldRows: added.length ? joined(held, added) : held } };
}

/** With the grid's rows sorted and filtered afresh. */
export const released = (project: Project): Project =>
  project.data.heldRows ? { ...project, data: { ...project.data, heldRows: undefined } } : project;

/** Where the row at `place` will be once released. If a filter then hides it, the next row stands in. */
export function placeOnceReleased(project: Project, place: number): number {
  const shown = shownRows(project);
  const ordered = orderedRows(project);
  if (place >= shown.length) return place - shown.length + ordered.length;
  const stays = maskOf(ordered, project.table.rowCount);
  const row = shown.subarray(place).find((row) => stays[row] === 1);
  return row === undefined ? Math.max(0, ordered.length - 1) : ordered.indexOf(row);
}

export const rowsBetween = (project: Project, top: number, bottom: number): Uint32Array =>
  shownRows(project).subarray(top, bottom + 1);
