import type { Imported } from '../../import/assemble';
import type { ImportSettings } from '../../import/settings';
import { remember } from '../../runtime/remember';
import type { Data } from '../../table/data';
import { allRows, subtractRows } from '../../table/rows';
import { findColumn } from '../../table/table';
import { type KnownRows, knownRows } from '../../validate/known-rows';
import type { Project } from '../project';
import { withProjectColumns } from '../working-data';
import { responseColumns } from './held-out-rows';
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

/** The second file's rows that the project has too. A file without a response cannot be scored, and is not compared. */
export function knownNewRows({ table, models, validation }: Project): KnownRows | undefined {
  const second = validation.newData?.table;
  if (!second || !responseColumns(table, models).some((name) => findColumn(second, name))) return undefined;
  return remember(knownNewRows, [table, second], () => knownRows(table, second));
}

/** The second file's rows, less those that the project already has, even as excluded or sealed rows. */
export function newData(project: Project): Data | undefined {
  const table = project.validation.newData?.table;
  if (!table) return undefined;
  const rows = subtractRows(allRows(table.rowCount), knownNewRows(project)?.repeated ?? allRows(0));
  return { table: withProjectColumns(project, table), rows };
}
