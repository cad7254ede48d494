import type { Imported } from '../../import/assemble';
import { createProject, type Project } from '../project';
import { columnNames, type Table } from '../../table/table';
import type { DataSettings, Source } from './settings';

export const extentOfFile = (table: Table): DataSettings['file'] => ({
  rowCount: table.rowCount,
  columns: columnNames(table),
});

export function projectFromImport(
  name: string,
  { table, notices, spelling }: Imported,
  source?: Source,
): Project {
  const project = createProject(name, table);
  return { ...project, data: { ...project.data, notices, spelling, source, file: extentOfFile(table) } };
}
