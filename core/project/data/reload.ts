import type { Imported } from '../../import/assemble';
import { type Notice, unlessRefused } from '../../notice/notice';
import { counted, listText } from '../../notice/phrases';
import { withComputed } from '../../table/computed';
import { rowSet, type RowSet, subtractRows } from '../../table/rows';
import { columnNames, findColumn, type Table } from '../../table/table';
import { createProject, type Project } from '../project';
import { checkHoldOutSurvives } from '../validation/sealed-source';
import { asInFile } from './change';
import { extentOfFile } from './from-import';
import { editedIn, idsInPlace, type Kept, withEditsKept } from './kept-edits';
import type { Source } from './settings';
import { applyStep, brokenModelNotices } from './steps';

function lossNotices(project: Project, table: Table, kept: Kept, forgotten: number): Notice[] {
  const gone = columnNames(project.table).filter((name) => !findColumn(table, name));
  const losses = [
    ...kept.losses,
    gone.length > 0 && `${listText(gone)} ${gone.length === 1 ? 'is' : 'are'} no longer in the table.`,
    forgotten > 0 &&
      `${counted(forgotten, 'excluded row')} changed or moved in the file, so the exclusion was lifted.`,
  ].filter(Boolean);
  const message = `${losses.join(' ')} Undo brings back the earlier table.`;
  const cells = kept.edited.reduce((count, { ids }) => count + ids.length, 0);
  const stayed = `What was entered here stays in ${counted(cells, 'cell')}. For the file’s own values, open it afresh.`;
  return [
    ...(cells ? [{ code: 'edits-kept', tone: 'info' as const, message: stayed }] : []),
    ...(losses.length ? [{ code: 'reloaded', message }] : []),
    ...brokenModelNotices(project, new Set(gone)),
  ];
}

/** A blank project of a file's table, after this project's changes to whole columns. Those that do not apply are skipped. */
export function withStepsReplayed({ name, data }: Project, imported: Imported): Project {
  const blank = createProject(name, imported.table);
  return data.steps.reduce((before, step) => unlessRefused(() => applyStep(before, step)) ?? before, {
    ...blank,
    data: {
      ...blank.data,
      notices: imported.notices,
      spelling: imported.spelling,
      precedents: imported.precedents,
      settled: data.settled,
    },
  });
}

/** The project with its source read again. Models, filters, added columns and edits stay. */
export function reloaded(project: Project, imported: Imported, source: Source): Project {
  const { data } = project;
  const replayed = withStepsReplayed(project, imported);
  const kept = withEditsKept(project, replayed.table, idsInPlace(project, replayed.table, source.settings));
  const table = withComputed(kept.table, project.table);
  const staying = (ids: Uint32Array): RowSet =>
    subtractRows(rowSet(ids), subtractRows(rowSet(ids), kept.ids));
  const excluded = staying(project.excluded);
  checkHoldOutSurvives(project, table, (ids) => staying(ids).length);
  const missingCodes = replayed.data.missingCodes.map((declared) => ({
    ...declared,
    ids: subtractRows(rowSet(declared.ids), rowSet(editedIn(kept.edited, declared.column))),
  }));
  const edits = {
    file: extentOfFile(replayed.table),
    edited: kept.edited,
    missingCodes,
    hasCellEdits: data.hasCellEdits && (kept.edited.length > 0 || table.rowIds !== replayed.table.rowIds),
    nextRowId: Math.max(data.nextRowId, replayed.table.rowCount),
    notices:
      table.rowIds === replayed.table.rowIds ? replayed.data.notices : replayed.data.notices.map(asInFile),
  };
  const isAlike = ({ column }: { column: string }): boolean =>
    findColumn(table, column)?.kind === findColumn(project.table, column)?.kind;
  const editNotices = lossNotices(project, table, kept, project.excluded.length - excluded.length);
  const sort = data.sort && isAlike(data.sort) ? data.sort : undefined;
  const changes = { source, steps: data.steps, filters: data.filters.filter(isAlike), sort, editNotices };
  return { ...project, table, excluded, data: { ...replayed.data, ...edits, ...changes } };
}
