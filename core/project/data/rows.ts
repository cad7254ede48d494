import { checkShape } from '../../import/limits';
import { InputError, type Notice } from '../../notice/notice';
import { insertRows, keepRows } from '../../table/edit';
import { withoutUnusedLevels } from '../../table/levels';
import { allRows, filterRows, type RowSet, rowSet, subtractRows } from '../../table/rows';
import { columnNames } from '../../table/table';
import type { Project } from '../project';
import { asInFile, withData, withoutFixed, withTable } from './change';
import { withOriginals } from './originals';

const existing = ({ table }: Project, rows: ArrayLike<number>): RowSet =>
  filterRows(rowSet(rows), (row) => row < table.rowCount);

/** Notices that name rows would now name the wrong ones. */
const unnumbered = (notices: Notice[], from: number): Notice[] =>
  notices.map((notice) => (notice.rows?.some((row) => row >= from) ? asInFile(notice) : notice));

const isAboutOnly = ({ rows = [] }: Notice, some: RowSet): boolean =>
  rows.length > 0 && !subtractRows(rowSet(rows), some).length;

const nextRowId = ({ table, data }: Project): number =>
  table.rowIds.reduce((next, id) => Math.max(next, id + 1), data.nextRowId);

export function addRows(project: Project, at: number, count: number): Project {
  const { table, data } = project;
  checkShape(table.rowCount + count, table.columns.length);
  const firstId = nextRowId(project);
  const changes = { nextRowId: firstId + count, hasCellEdits: true, notices: unnumbered(data.notices, at) };
  return withTable(project, insertRows(table, Math.min(at, table.rowCount), count, firstId), changes);
}

export function checkUnfiltered({ data }: Project): void {
  if (data.filters.length)
    throw new InputError('A filter would hide the new rows. Remove the filters first.');
}

export function setExcluded(project: Project, rows: ArrayLike<number>, isExcluded: boolean): Project {
  const positions = existing(project, rows);
  const ids = rowSet(positions.map((row) => project.table.rowIds[row]));
  const others = subtractRows(rowSet(project.excluded), ids);
  const excluded = isExcluded ? rowSet([...others, ...ids]) : others;
  if (excluded.length === project.excluded.length) return project;
  const isDone = (args: { rows: number[] }): boolean =>
    isExcluded && !subtractRows(rowSet(args.rows), positions).length;
  return {
    ...withData(project, { notices: withoutFixed(project.data.notices, 'excludeRows', isDone) }),
    excluded,
  };
}

export function deleteRows(project: Project, rows: ArrayLike<number>): Project {
  const { table, data } = project;
  const removed = existing(project, rows);
  if (!removed.length) return project;
  const kept = keepRows(table, subtractRows(allRows(table.rowCount), removed));
  const columns = kept.columns.map((column) =>
    column.kind === 'categorical' ? withoutUnusedLevels(column) : column,
  );
  const changes = {
    nextRowId: nextRowId(project),
    file: withOriginals(project, columnNames(table), removed),
    hasCellEdits: true,
    notices: unnumbered(
      data.notices.filter((notice) => !isAboutOnly(notice, removed)),
      removed[0],
    ),
  };
  return withTable(setExcluded(project, removed, false), { ...kept, columns }, changes);
}
