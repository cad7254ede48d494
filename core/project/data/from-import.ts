import type { Imported } from '../../import/import';
import { createProject, type Project } from '../project';
import type { Table } from '../../table/table';
import type { DataSettings, Source } from './settings';

export const extentOfFile = ({ rowCount, columns }: Table): DataSettings['file'] => ({
  rowCount,
  columns: columns.map(({ name }) => name),
});

export function projectFromImport(name: string, { table, notices }: Imported, source?: Source): Project {
  const project = createProject(name, table);
  return { ...project, data: { ...project.data, notices, source, file: extentOfFile(table) } };
}
