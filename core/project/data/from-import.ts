import type { Imported } from '../../import/assemble';
import { createProject, type Project } from '../project';
import { columnNames, type Table } from '../../table/table';
import type { FileRecord, Source } from './settings';

export const extentOfFile = (table: Table, sheet?: string): FileRecord => ({
  rowCount: table.rowCount,
  columns: columnNames(table),
  sheet,
  originals: [],
});

export function projectFromImport(
  name: string,
  { table, notices, spelling, precedents, missingCodes, found }: Imported,
  source?: Source,
): Project {
  const project = createProject(name, table);
  return {
    ...project,
    data: {
      ...project.data,
      notices,
      spelling,
      precedents,
      missingCodes,
      source,
      file: extentOfFile(table, found.sheet),
    },
  };
}
