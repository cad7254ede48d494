import type { Data } from '../table/data';
import { intersectRows, type RowSet, rowsWithIds, subtractRows } from '../table/rows';
import { filteredRows } from './data/filtered-rows';
import type { Project } from './project';
import { heldOutRows } from './validation/held-out-rows';
import { visibleTable } from './validation/visible-table';

const includedRows = (project: Project): RowSet =>
  subtractRows(filteredRows(project), rowsWithIds(project.table.rowIds, project.excluded));

/** What every fit, search, chart and summary may see: the rows that pass the filters and are neither excluded nor held out. */
export function workingData(project: Project): Data {
  return { table: visibleTable(project), rows: subtractRows(includedRows(project), heldOutRows(project)) };
}

/** The held-out rows that the filters and exclusions leave. There are none to score until the hold-out is opened. */
export function openedHoldOut(project: Project): Data | undefined {
  if (!project.validation.holdOut?.opened) return undefined;
  return { table: project.table, rows: intersectRows(heldOutRows(project), includedRows(project)) };
}
