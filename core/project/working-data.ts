import type { Data } from '../table/data';
import { rowsWithIds, subtractRows } from '../table/rows';
import { filteredRows } from './data/filtered-rows';
import type { Project } from './project';
import { heldOutRows } from './validation/held-out-rows';
import { visibleTable } from './validation/visible-table';

/** What every fit, search, chart and summary may see: the rows that pass the filters and are neither excluded nor held out. */
export function workingData(project: Project): Data {
  const { table, excluded } = project;
  const included = subtractRows(filteredRows(project), rowsWithIds(table.rowIds, excluded));
  return { table: visibleTable(project), rows: subtractRows(included, heldOutRows(project)) };
}
