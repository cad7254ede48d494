import type { Imported } from '../../import/import';
import { attempt, InputError, type Notice } from '../../notice/notice';
import { counted, listText } from '../../notice/phrases';
import { cellText } from '../../table/cell-text';
import { computeColumn } from '../../table/compute-column';
import { filterRows, rowSet, rowsWithIds } from '../../table/rows';
import { findColumn, type Table } from '../../table/table';
import { createProject, type Project } from '../project';
import { checkHoldOutSurvives } from '../validation/sealed-source';
import { insertColumn } from './add-column';
import type { Source } from './settings';
import { applyStep, brokenModelNotices } from './steps';

/** Adds the old table's computed columns, each once its inputs are there. */
export function withComputed(fresh: Table, old: Table): Table {
  let table = fresh;
  for (let count = -1; count < table.columns.length;) {
    count = table.columns.length;
    old.columns.forEach(({ name, formula }, at) => {
      if (formula === undefined || findColumn(table, name)) return;
      const column = attempt(() => computeColumn(table, name, formula));
      if (!(column instanceof InputError)) table = insertColumn(table, column, at);
    });
  }
  return table;
}

/** A row's id is its position in the file. These are the ids, of those given, whose row there is still mostly the same. */
function stillInPlace(old: Table, ids: Uint32Array, table: Table): Uint32Array {
  const pairs = old.columns.slice(0, 100).flatMap((column) => {
    const fresh = findColumn(table, column.name);
    return fresh ? [[column, fresh]] : [];
  });
  const same = filterRows(rowsWithIds(old.rowIds, ids), (row) => {
    const id = old.rowIds[row];
    const equal =
      id < table.rowCount
        ? pairs.filter(([before, after]) => cellText(before, row) === cellText(after, id))
        : [];
    return equal.length > 0.75 * pairs.length;
  });
  return rowSet(same.map((row) => old.rowIds[row]));
}

function lossNotices(project: Project, table: Table, forgotten: number): Notice[] {
  const gone = project.table.columns.map(({ name }) => name).filter((name) => !findColumn(table, name));
  const losses = [
    project.data.hasCellEdits && 'Cells and rows that were edited here are as the file has them again.',
    gone.length > 0 && `${listText(gone)} ${gone.length === 1 ? 'is' : 'are'} no longer in the table.`,
    forgotten > 0 &&
      `${counted(forgotten, 'excluded row')} changed or moved in the file, so the exclusion was lifted.`,
  ].filter(Boolean);
  const message = `${losses.join(' ')} Undo brings back the earlier table.`;
  return [
    ...(losses.length ? [{ code: 'reloaded', message }] : []),
    ...brokenModelNotices(project, new Set(gone)),
  ];
}

/** A blank project of a file's table, after this project's changes to whole columns. Those that do not apply are skipped. */
export function withStepsReplayed({ name, data }: Project, imported: Imported): Project {
  const blank = createProject(name, imported.table);
  return data.steps.reduce(
    (before, step) => {
      const after = attempt(() => applyStep(before, step));
      return after instanceof InputError ? before : after;
    },
    { ...blank, data: { ...blank.data, notices: imported.notices } },
  );
}

/** The project with its source read again. Models, computed columns, filters and changes to whole columns stay. */
export function reloaded(project: Project, imported: Imported, source: Source): Project {
  const { data } = project;
  const replayed = withStepsReplayed(project, imported);
  const table = withComputed(replayed.table, project.table);
  const excluded = stillInPlace(project.table, project.excluded, table);
  checkHoldOutSurvives(project, table, (old, ids) => stillInPlace(old, ids, table).length);
  const isAlike = ({ column }: { column: string }): boolean =>
    findColumn(table, column)?.kind === findColumn(project.table, column)?.kind;
  const editNotices = lossNotices(project, table, project.excluded.length - excluded.length);
  const sort = data.sort && isAlike(data.sort) ? data.sort : undefined;
  const changes = { source, steps: data.steps, filters: data.filters.filter(isAlike), sort, editNotices };
  return { ...project, table, excluded, data: { ...replayed.data, ...changes } };
}
