import type { Imported } from '../../import/import';
import { createMemo } from '../../runtime/memo';
import type { Table } from '../../table/table';
import { withComputed, withStepsReplayed } from '../data/reload';
import type { Project } from '../project';

/** The second file gets the renames, kinds and missing codes that the first was given. */
export function withNewData(project: Project, name: string, imported: Imported): Project {
  const { table, data } = withStepsReplayed(project, imported);
  const notices = data.notices.map(({ code, message, tone }) => ({
    code,
    message: `${name}: ${message}`,
    tone,
  }));
  return { ...project, validation: { ...project.validation, newData: { name, table, notices } } };
}

const completed = createMemo<Table>(4);

/** Another table, with those of the project's computed columns that it lacks and has the inputs of. */
export const withProjectColumns = (project: Project, other: Table): Table =>
  completed([other, project.table], () => withComputed(other, project.table));
