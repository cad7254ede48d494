import type { Imported } from '../../import/import';
import { createProject, type Project } from '../project';
import type { Source } from './settings';

export function projectFromImport(name: string, { table, notices }: Imported, source?: Source): Project {
  const project = createProject(name, table);
  return { ...project, data: { ...project.data, notices, source } };
}
