import { allRows, type RowSet } from '../../table/rows';
import type { Project } from '../project';

export function filteredRows(project: Project): RowSet {
  return allRows(project.table.rowCount);
}
