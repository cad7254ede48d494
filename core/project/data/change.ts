import { InputError, type Notice } from '../../notice/notice';
import { refreshComputed } from '../../table/computed';
import { withDescriptionsOf } from '../../table/descriptions';
import { cleanName } from '../../table/names';
import { findColumn, type Table } from '../../table/table';
import type { Project } from '../project';
import type { DataSettings } from './settings';

/** The last edit's notices go with the next change, since their fixes repeat that edit. */
export const withData = (project: Project, changes: Partial<DataSettings>): Project => ({
  ...project,
  data: { ...project.data, editNotices: [], ...changes },
});

/** The table, marked with the rows that no computed column may learn from. */
export const withHeldIds = (table: Table, { validation: { holdOut } }: Project): Table =>
  table.heldIds === holdOut?.ids ? table : { ...table, heldIds: holdOut?.ids };

/** Every edit ends here, so that computed columns follow it. */
export const withTable = (project: Project, table: Table, changes: Partial<DataSettings> = {}): Project => ({
  ...withData(project, changes),
  table: withDescriptionsOf(refreshComputed(withHeldIds(table, project), project.table), project.table),
});

/** Leaves out the notices that offer `command` with arguments that `isDone` accepts. */
export const withoutFixed = (
  notices: Notice[],
  command: string,
  isDone: (args: never) => boolean,
): Notice[] =>
  notices.filter(
    ({ fixes = [] }) => !fixes.some((fix) => fix.command === command && isDone(fix.args as never)),
  );

/** The name as it will be kept. `own` is the column's present name, if it has one. */
export function checkedName(table: Table, text: string, own?: string): string {
  const name = cleanName(text.normalize('NFC'));
  if (!name) throw new InputError('A column needs a name.');
  if (name !== own && findColumn(table, name))
    throw new InputError(`There is already a column named ${name}.`);
  return name;
}

/** Once rows are inserted or deleted, an import's row numbers are the file's and no longer the table's. */
export const asInFile = ({ rows, ...notice }: Notice): Notice =>
  rows
    ? {
        ...notice,
        message: `${notice.message} Rows are counted as in the file.`,
        fixes: notice.fixes?.filter(({ command }) => command !== 'excludeRows'),
      }
    : notice;
