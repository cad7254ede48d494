import type { Imported } from '../../import/assemble';
import type { ImportSettings } from '../../import/settings';
import { createMemo } from '../../runtime/memo';
import { withComputed } from '../../table/computed';
import type { Data } from '../../table/data';
import { allRows } from '../../table/rows';
import type { Table } from '../../table/table';
import type { Project } from '../project';
import { readLikeData } from './second-file';

export function withNewData(
  project: Project,
  name: string,
  imported: Imported,
  settings: ImportSettings = {},
): Project {
  const { table, notices } = readLikeData(project, imported, { use: 'validation', name, settings });
  return { ...project, validation: { ...project.validation, newData: { name, table, notices } } };
}

const completed = createMemo<Table>(4);

/** Another table, with those of the project's computed columns that it lacks and has the inputs of. */
const withProjectColumns = (project: Project, other: Table): Table =>
  completed([other, project.table], () => withComputed(other, project.table));

export function newData(project: Project): Data | undefined {
  const table = project.validation.newData?.table;
  return table && { table: withProjectColumns(project, table), rows: allRows(table.rowCount) };
}
