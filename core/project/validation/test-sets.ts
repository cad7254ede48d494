import type { Data } from '../../table/data';
import { allRows, intersectRows, rowsWithIds, subtractRows } from '../../table/rows';
import { filteredRows } from '../data/filtered-rows';
import type { Project } from '../project';
import { heldOutRows } from './held-out-rows';
import { withProjectColumns } from './new-data';

/** The held-out rows that the filters and exclusions leave. There are none to score until the hold-out is opened. */
export function openedHoldOut(project: Project): Data | undefined {
  const { table, excluded, validation } = project;
  if (!validation.holdOut?.opened) return undefined;
  const rows = intersectRows(heldOutRows(project), filteredRows(project));
  return { table, rows: subtractRows(rows, rowsWithIds(table.rowIds, excluded)) };
}

export function newData(project: Project): Data | undefined {
  const table = project.validation.newData?.table;
  return table && { table: withProjectColumns(project, table), rows: allRows(table.rowCount) };
}
