import type { ImportSettings } from '../../import/settings';
import { counted, listText } from '../../notice/phrases';
import { takeRows } from '../../table/edit';
import { filterRows, type RowSet, rowSet, rowsWithIds } from '../../table/rows';
import { type Column, findColumn, type Table } from '../../table/table';
import { writeCells } from '../../table/write';
import { sharedIndices } from '../../runtime/shared';
import type { Project } from '../project';
import { hiddenCells } from './hidden-cells';
import type { DataSettings } from './settings';

type Edited = DataSettings['edited'];

const COMPARED_COLUMNS = 100;
/** A position past any table's end, where `takeRows` finds a missing cell. */
const NOWHERE = 2 ** 32 - 1;

export const editedIn = (edited: Edited, name: string): Uint32Array =>
  edited.find(({ column }) => column === name)?.ids ?? new Uint32Array();

function sameCells(old: Column, fresh: Column): (row: number, id: number) => boolean {
  if (old.kind === 'categorical' && fresh.kind === 'categorical')
    return (row, id) => old.levels[old.codes[row]] === fresh.levels[fresh.codes[id]];
  return (row, id) => 'values' in old && 'values' in fresh && Object.is(old.values[row], fresh.values[id]);
}

/**
 * A row's id is its position in the file. These are the ids of the rows that are still mostly the same there.
 * Cells that were edited, are sealed or are now read by other settings say nothing.
 */
export function idsInPlace(project: Project, fresh: Table, settings: ImportSettings): RowSet {
  const { table, data } = project;
  const hidden = hiddenCells(project).columns;
  const readingOf = (name: string, { columns }: ImportSettings = {}): string =>
    JSON.stringify(columns?.find((choice) => choice.name === name) ?? null);
  const [compared, equal] = [new Uint8Array(table.rowCount), new Uint8Array(table.rowCount)];
  for (const old of table.columns.slice(0, COMPARED_COLUMNS)) {
    const { name } = old;
    const column = findColumn(fresh, name);
    const isReadAlike = readingOf(name, data.source?.settings) === readingOf(name, settings);
    if (column?.kind !== old.kind || old.formula !== undefined || hidden.has(name) || !isReadAlike) continue;
    const [isSame, edited] = [sameCells(old, column), new Set(editedIn(data.edited, name))];
    table.rowIds.forEach((id, row) => {
      if (edited.has(id)) return;
      compared[row]++;
      if (isSame(row, id)) equal[row]++;
    });
  }
  const count = Math.min(fresh.rowCount, data.file?.rowCount ?? Infinity);
  const matches = (row: number): boolean => equal[row] > 0.75 * compared[row];
  // A row whose every cell was edited has only the other rows to go by.
  const allMatch =
    compared.some(Boolean) &&
    compared.every((cells, row) => !cells || table.rowIds[row] >= count || matches(row));
  return rowSet(table.rowIds.filter((id, row) => id < count && (allMatch || matches(row))));
}

export interface Kept {
  table: Table;
  /** The ids that mean the same rows as before. */
  ids: RowSet;
  edited: Edited;
  /** Sentences about what could not be kept. */
  losses: string[];
}

/** Inserted and deleted rows can stay only while the file's rows have not moved. */
function keptRowIds({ table, data }: Project, fresh: Table, inPlace: RowSet): Uint32Array | undefined {
  const before = data.file?.rowCount ?? Infinity;
  const fromFile = table.rowIds.filter((id) => id < before);
  if (fresh.rowCount < before || inPlace.length < fromFile.length) return;
  // Rows added to the file may be the very ones that were inserted here.
  const own = fresh.rowCount === before ? table.rowIds : fromFile;
  const ids = sharedIndices(own.length + fresh.rowCount - before);
  ids.set(own);
  ids.set(fresh.rowIds.subarray(before), own.length);
  return ids;
}

/** The file's table with the project's edited cells, inserted and deleted rows, and added columns. */
export function withEditsKept(project: Project, fresh: Table, inPlace: RowSet): Kept {
  const { table: old, data } = project;
  const { file } = data;
  if (!file) {
    const losses = data.hasCellEdits
      ? ['Cells and rows that were edited here are as the file has them.']
      : [];
    return { table: fresh, ids: inPlace, edited: [], losses };
  }
  const inserted = old.rowIds.filter((id) => id >= file.rowCount).length;
  const deleted = file.rowCount + inserted - old.rowCount;
  const rowIds = (inserted + deleted > 0 && keptRowIds(project, fresh, inPlace)) || fresh.rowIds;
  const keepsInserted = rowIds !== fresh.rowIds && fresh.rowCount === file.rowCount;
  const ids = keepsInserted ? rowSet(rowIds) : inPlace;
  // For each new row, the old row that it continues.
  const oldRowOf = new Uint32Array(rowIds.reduce((most, id) => Math.max(most, id + 1), 0)).fill(NOWHERE);
  for (const row of rowsWithIds(old.rowIds, ids)) oldRowOf[old.rowIds[row]] = row;
  const oldRows = rowIds.map((id) => oldRowOf[id]);

  let lostCells = 0;
  const edited: Edited = [];
  const columns = fresh.columns.map((read) => {
    const column = rowIds === fresh.rowIds ? read : takeRows(read, rowIds);
    const [before, all] = [findColumn(old, read.name), editedIn(data.edited, read.name)];
    if (!before || !all.length) return column;
    const rows = filterRows(
      rowsWithIds(rowIds, all),
      (row) => before.kind === read.kind && oldRows[row] !== NOWHERE,
    );
    lostCells += rowsWithIds(old.rowIds, all).length - rows.length;
    if (!rows.length) return column;
    edited.push({ column: read.name, ids: rowSet(rows.map((row) => rowIds[row])) });
    return writeCells(
      column,
      rows,
      takeRows(
        before,
        rows.map((row) => oldRows[row]),
      ),
    );
  });
  const fromFile = new Set(file.columns);
  const replaced: string[] = [];
  const added: string[] = [];
  old.columns.forEach((column, at) => {
    if (column.formula !== undefined || fromFile.has(column.name)) return;
    const isTaken = findColumn(fresh, column.name) !== undefined;
    (isTaken ? replaced : added).push(column.name);
    if (!isTaken && ids.length) columns.splice(at, 0, takeRows(column, oldRows));
  });
  const moved = old.rowCount - ids.length;
  const losses = [
    lostCells > 0 &&
      `The file’s values replace ${counted(lostCells, 'edited cell')}, whose row or column has changed there.`,
    inserted > 0 &&
      !keepsInserted &&
      `The file’s rows have changed, so ${counted(inserted, 'row')} inserted here could not stay.`,
    deleted > 0 &&
      rowIds === fresh.rowIds &&
      `The file’s rows have changed, so ${counted(deleted, 'row')} deleted here may be back.`,
    added.length > 0 &&
      ids.length > 0 &&
      moved > 0 &&
      `The values of ${listText(added)} were lost for ${counted(moved, 'row')} that changed or moved.`,
    replaced.length > 0 && `The file now has ${listText(replaced)}, in place of what was added here.`,
  ].filter((loss) => loss !== false);
  return { table: { rowCount: rowIds.length, rowIds, columns }, ids, edited, losses };
}
