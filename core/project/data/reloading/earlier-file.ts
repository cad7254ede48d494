import { cellText } from '../../../table/cell-text';
import { takeRows } from '../../../table/edit';
import type { ColumnPair } from '../../../table/matching/versions';
import { allRows, filterRows, type RowSet, rowsWithIds } from '../../../table/rows';
import { type Column, columnNamed, findColumn } from '../../../table/table';
import { writeCells } from '../../../table/write';
import type { Project } from '../../project';
import { missingCodesOf } from '../missing-codes';
import { asKind, editedIn, originalsIn } from '../originals';
import { stackIdColumns } from '../stacking/records';

/** A position past any table's end, where `takeRows` finds a missing cell. */
export const NOWHERE = 2 ** 32 - 1;

/** The file as it was last read, record by record. */
export interface EarlierFile {
  /** Each record's row id. */
  ids: Uint32Array;
  /** Each record's table position, or NOWHERE if it was deleted. */
  rows: Uint32Array;
  names: string[];
}

/** A table that came from no file stands in for one. */
export function earlierFile({ table, data: { file } }: Project): EarlierFile {
  const stored = table.columns.filter(({ formula }) => formula === undefined).map(({ name }) => name);
  if (!file) return { ids: table.rowIds, rows: allRows(table.rowCount), names: stored };
  const rows = new Uint32Array(file.rowCount).fill(NOWHERE);
  table.rowIds.forEach((id, row) => {
    if (id < file.rowCount) rows[id] = row;
  });
  const inFile = new Set(file.columns);
  return { ids: allRows(file.rowCount), rows, names: stored.filter((name) => inFile.has(name)) };
}

/** Codes that were declared since the cells were put by hold for them too. */
function withoutCodes(cells: Column, count: number, codes: string[]): Column {
  if (!codes.length) return cells;
  return takeRows(
    cells,
    allRows(count).map((row) => (codes.includes(cellText(cells, row)) ? NOWHERE : row)),
  );
}

/** A column as the file had it, and the records whose cell is not known. */
export function earlierColumn(
  project: Project,
  { rows }: EarlierFile,
  name: string,
): { old: Column; unknown: RowSet } {
  const { table, data } = project;
  const column = columnNamed(table, name);
  if (!data.file) return { old: column, unknown: allRows(0) };
  const isUnknown = new Uint8Array(rows.length).map((_, record) => Number(rows[record] === NOWHERE));
  for (const row of rowsWithIds(table.rowIds, editedIn(data, name))) isUnknown[table.rowIds[row]] = 1;
  let old = takeRows(column, rows);
  const originals = originalsIn(data.file, name);
  if (originals) {
    const cells = asKind(originals.columns[0], column.kind);
    old = writeCells(
      old,
      originals.rowIds,
      withoutCodes(cells, originals.rowCount, missingCodesOf(project, name)),
    );
    for (const id of originals.rowIds) isUnknown[id] = 0;
  }
  return { old, unknown: filterRows(allRows(rows.length), (record) => isUnknown[record] === 1) };
}

/** Where one version has words among its numbers, the numbers are what can be compared. */
export function paired({ old, unknown }: Omit<ColumnPair, 'fresh'>, fresh: Column): ColumnPair {
  const kind = fresh.kind === 'categorical' ? old.kind : fresh.kind;
  return { old: asKind(old, kind), fresh: asKind(fresh, kind), unknown };
}

/** The columns that have one name in the earlier file and in this reading. An id from stacking only counts the rows. */
export const namesakes = (project: Project, file: EarlierFile, { table }: Project): ColumnPair[] =>
  file.names.flatMap((name) => {
    const fresh = findColumn(table, name);
    return fresh && !stackIdColumns(project.data.steps).includes(name)
      ? [paired(earlierColumn(project, file, name), fresh)]
      : [];
  });
