import type { Notice } from '../../../notice/notice';
import { counted, listText } from '../../../notice/phrases';
import { sharedIndices } from '../../../runtime/shared';
import { besideItsNeighbour, withComputed } from '../../../table/computed';
import { withDescriptionsOf } from '../../../table/descriptions';
import { takeRows } from '../../../table/edit';
import { withoutUnusedLevels } from '../../../table/levels';
import { allRows, filterRows, type RowSet, rowSet, subtractRows } from '../../../table/rows';
import { type Column, columnNames, findColumn, type Table } from '../../../table/table';
import { timelineAmong } from '../../../table/timeline';
import { writeCells } from '../../../table/write';
import type { Project } from '../../project';
import { withHoldOut, withoutHoldOut } from '../../validation/record';
import { brokenModelNotices } from '../broken-models';
import { asInFile } from '../change';
import { extentOfFile } from '../from-import';
import { followingIntervals } from '../moved-intervals';
import { cellsAt } from '../originals';
import { NOWHERE } from './earlier-file';
import { lossesOf } from './losses';
import { addedColumns, type Answers, type Question, type ReloadPlan } from './plan';

/** The rows of the reloaded table. A row's id is its position in the file; inserted rows are numbered on from there. */
interface Layout {
  rowIds: Uint32Array;
  /** For each row of the present table, its new id or NOWHERE. */
  newIds: Uint32Array;
  /** The file's rows that stay deleted. */
  deleted: RowSet;
  inserted: RowSet;
}

function layoutOf(plan: ReloadPlan, yielded: Question[]): Layout {
  const { earlier, recordPlaces, places } = plan;
  const { rowCount } = plan.fresh.table;
  const restored = yielded.flatMap((question) => (question.about === 'deleted row' ? question.fresh : []));
  const dropped = yielded.flatMap((question) => (question.about === 'inserted row' ? question.row : []));
  const gone = recordPlaces.filter((place, record) => place !== NOWHERE && earlier.rows[record] === NOWHERE);
  const deleted = subtractRows(rowSet(gone), rowSet(restored));
  const inserted = subtractRows(plan.inserted, rowSet(dropped));
  const newIds = places.slice();
  inserted.forEach((row, k) => (newIds[row] = rowCount + k));
  if (!deleted.length && !inserted.length)
    return { rowIds: plan.fresh.table.rowIds, newIds, deleted, inserted };

  // An inserted row stays below the record that it was below, and −1 stands for the top.
  const below = new Map<number, number[]>();
  let above = -1;
  for (const id of newIds) {
    if (id < rowCount) above = id;
    else if (id !== NOWHERE && below.has(above)) below.get(above)?.push(id);
    else if (id !== NOWHERE) below.set(above, [id]);
  }
  const rowIds = sharedIndices(rowCount - deleted.length + inserted.length);
  let count = 0;
  for (const id of [-1, ...subtractRows(allRows(rowCount), deleted)]) {
    if (id >= 0) rowIds[count++] = id;
    for (const own of below.get(id) ?? []) rowIds[count++] = own;
  }
  return { rowIds, newIds, deleted, inserted };
}

/** The rows of the present table whose cell is written over the file's, by column. */
function writtenRows(
  { entries }: ReloadPlan,
  { inserted }: Layout,
  yielded: Question[],
): Map<string, RowSet> {
  const cells = new Map(entries.map(({ column }) => [column.name, [] as number[]]));
  for (const question of yielded)
    if (question.about === 'cell') cells.get(question.column)?.push(question.row);
  return new Map(
    entries.map(({ column: { name }, rows }) => {
      const given = rowSet(cells.get(name) ?? []);
      return [name, rowSet([...subtractRows(rows, given), ...inserted])];
    }),
  );
}

function tableOf(plan: ReloadPlan, { rowIds, newIds, deleted }: Layout, written: Map<string, RowSet>): Table {
  const { table: fresh } = plan.fresh;
  const positions = new Uint32Array(rowIds.length + deleted.length);
  rowIds.forEach((id, row) => (positions[id] = row));
  const trimmed = (column: Column): Column =>
    column.kind === 'categorical' ? withoutUnusedLevels(column) : column;
  const entered = new Map(plan.entries.map(({ column }) => [column.name, column]));
  let columns = fresh.columns.map((read) => {
    const column = rowIds === fresh.rowIds ? read : trimmed(takeRows(read, rowIds));
    const rows = written.get(read.name);
    const own = entered.get(read.name);
    if (!own || !rows?.length) return column;
    return writeCells(
      column,
      rows.map((row) => positions[newIds[row]]),
      trimmed(takeRows(own, rows)),
    );
  });
  const oldRows = new Uint32Array(rowIds.length).fill(NOWHERE);
  newIds.forEach((id, row) => {
    if (id !== NOWHERE) oldRows[positions[id]] = row;
  });
  const { table: old } = plan.project;
  for (const column of plan.isOtherSheet ? [] : addedColumns(plan))
    if (!findColumn(fresh, column.name))
      columns = besideItsNeighbour(
        columns,
        trimmed(takeRows(column, oldRows)),
        old,
        old.columns.indexOf(column),
      );
  const table = withComputed(
    { rowCount: rowIds.length, rowIds, columns, timeline: old.timeline },
    old,
    'own',
  );
  return { ...table, timeline: timelineAmong(old, table.columns) };
}

/** Row ids of the present project as those of the reloaded one, deleted rows' included. Those with no place are left out. */
function renumbered(
  { project, earlier, recordPlaces }: ReloadPlan,
  { newIds }: Layout,
  ids: Uint32Array,
): RowSet {
  const wanted = new Set(ids);
  const own = newIds.filter((_, row) => wanted.has(project.table.rowIds[row]));
  const deleted = recordPlaces.filter(
    (_, record) => earlier.rows[record] === NOWHERE && wanted.has(earlier.ids[record]),
  );
  return filterRows(rowSet([...own, ...deleted]), (id) => id !== NOWHERE);
}

function noticesOf({ project, renames }: ReloadPlan, table: Table, cellCount: number): Notice[] {
  const gone = columnNames(project.table).filter((name) => !findColumn(table, name));
  const renamed = renames.map(({ from, to }) => `${from} is now ${to}`);
  const news = [
    renames.length > 0 && `In the file, ${listText(renamed)}.`,
    gone.length > 0 && `${listText(gone)} ${gone.length === 1 ? 'is' : 'are'} no longer in the table.`,
    cellCount > 0 &&
      `What was entered here stays in ${counted(cellCount, 'cell')}. For the file’s own values, open it afresh.`,
  ].filter(Boolean);
  return [
    ...(news.length ? [{ code: 'reloaded', tone: 'info' as const, message: news.join(' ') }] : []),
    ...brokenModelNotices(project, new Set(gone)),
  ];
}

/** The project with its source read again. Models and filters stay, and so does the work on each record that was found. */
export function reloaded(plan: ReloadPlan, keepsOwn: Answers = () => true): Project {
  const { project, fresh, source } = plan;
  const { data, validation } = project;
  const yielded = plan.questions.filter((_, question) => !keepsOwn(question));
  const layout = layoutOf(plan, yielded);
  const written = writtenRows(plan, layout, yielded);
  const table = withDescriptionsOf(tableOf(plan, layout, written), project.table);

  const editedIds = new Map(
    [...written].map(([name, rows]) => [name, rowSet(rows.map((row) => layout.newIds[row]))]),
  );
  const edited = [...editedIds].map(([column, ids]) => ({ column, ids })).filter(({ ids }) => ids.length);
  const originals = columnNames(fresh.table).flatMap((name) => {
    const ids = rowSet([...(editedIds.get(name) ?? []), ...layout.deleted]);
    const rows = filterRows(ids, (id) => id < fresh.table.rowCount);
    return rows.length ? [cellsAt(fresh.table, name, rows)] : [];
  });
  const hasOwnRows = table.rowIds !== fresh.table.rowIds;
  const isAlike = ({ column }: { column: string }): boolean =>
    findColumn(table, column)?.kind === findColumn(project.table, column)?.kind;
  const cellCount = edited.reduce((count, { ids }) => count + ids.length, 0);
  const changed: Project = {
    ...project,
    table,
    excluded: renumbered(plan, layout, project.excluded),
    data: {
      ...fresh.data,
      source,
      steps: data.steps,
      file: { ...extentOfFile(fresh.table, plan.imported.found.sheet), originals },
      edited,
      missingCodes: fresh.data.missingCodes.map((declared) => ({
        ...declared,
        ids: subtractRows(rowSet(declared.ids), editedIds.get(declared.column) ?? allRows(0)),
      })),
      hasCellEdits: edited.length > 0 || hasOwnRows,
      nextRowId: fresh.table.rowCount + layout.inserted.length,
      notices: hasOwnRows ? fresh.data.notices.map(asInFile) : fresh.data.notices,
      filters: data.filters.filter(isAlike),
      sort: data.sort && isAlike(data.sort) ? data.sort : undefined,
      editNotices: noticesOf(plan, table, cellCount),
    },
  };
  const { holdOut } = validation;
  const held =
    !holdOut || lossesOf(plan).endsHoldOut
      ? withoutHoldOut(changed)
      : withHoldOut(changed, { ...holdOut, ids: renumbered(plan, layout, holdOut.ids) });
  return followingIntervals(project.table, held);
}
