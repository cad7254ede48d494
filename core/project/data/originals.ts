import { cellsOf } from '../../import/cells';
import { interpret } from '../../import/meaning';
import type { Kind } from '../../import/settings';
import { sharedIndices } from '../../runtime/shared';
import { keepRows, takeRows } from '../../table/edit';
import { withoutUnusedLevels } from '../../table/levels';
import { allRows, filterRows, type RowSet, rowSet, rowsWithIds, subtractRows } from '../../table/rows';
import { type Column, columnNamed, type Table } from '../../table/table';
import { writeCells } from '../../table/write';
import type { Project } from '../project';
import type { DataSettings, FileRecord } from './settings';

export const editedIn = ({ edited }: DataSettings, name: string): Uint32Array =>
  edited.find(({ column }) => column === name)?.ids ?? new Uint32Array();

export const originalsIn = ({ originals }: FileRecord, name: string): Table | undefined =>
  originals.find(({ columns }) => columns[0]?.name === name);

/** The same cells as another kind. Those that are none of that kind go missing. */
export const asKind = (column: Column, kind: Kind): Column =>
  column.kind === kind ? column : interpret(cellsOf(column), { name: column.name, kind }).column;

/** Some cells of one column, with their rows' ids. */
export function cellsAt(table: Table, name: string, rows: RowSet): Table {
  const cells = keepRows({ ...table, columns: [columnNamed(table, name)] }, rows);
  const [column] = cells.columns;
  return column.kind === 'categorical' ? { ...cells, columns: [withoutUnusedLevels(column)] } : cells;
}

export function appended(first: Table, second: Table): Table {
  const rowCount = first.rowCount + second.rowCount;
  const rowIds = sharedIndices(rowCount);
  rowIds.set(first.rowIds);
  rowIds.set(second.rowIds, first.rowCount);
  const [more] = second.columns;
  const longer = takeRows(asKind(first.columns[0], more.kind), allRows(rowCount));
  const column = writeCells(longer, allRows(rowCount).subarray(first.rowCount), more);
  return { rowCount, rowIds, columns: [column] };
}

/** The file's record, with what it held in cells that are about to be overwritten or deleted. */
export function withOriginals(
  { table, data }: Project,
  names: readonly string[],
  rows: RowSet,
): FileRecord | undefined {
  const { file } = data;
  if (!file) return undefined;
  const fileRows = filterRows(rows, (row) => table.rowIds[row] < file.rowCount);
  const inFile = new Set(file.columns);
  const originals = new Map(file.originals.map((cells) => [cells.columns[0]?.name, cells]));
  for (const name of names.filter((name) => inFile.has(name))) {
    const untouched = subtractRows(fileRows, rowsWithIds(table.rowIds, editedIn(data, name)));
    if (!untouched.length) continue;
    const cells = cellsAt(table, name, untouched);
    const earlier = originals.get(name);
    originals.set(name, earlier ? appended(earlier, cells) : cells);
  }
  return { ...file, originals: [...originals.values()] };
}

/** What a reload must know of an entry in `rows` of these columns. `project` is as it was before the entry. */
export function recordOfEntry(
  project: Project,
  names: readonly string[],
  rows: ArrayLike<number>,
): Pick<DataSettings, 'edited' | 'file' | 'hasCellEdits'> {
  const { table, data } = project;
  const positions = rowSet(rows);
  const ids = rowSet(positions.map((row) => table.rowIds[row]));
  const changed = names.map((column) => {
    const earlier = editedIn(data, column);
    return { column, ids: earlier.length ? rowSet([...earlier, ...ids]) : ids };
  });
  return {
    edited: [...data.edited.filter(({ column }) => !names.includes(column)), ...changed],
    file: withOriginals(project, names, positions),
    hasCellEdits: true,
  };
}

/** The originals follow a change of kind, so that later changes of levels reach them too. */
export const withOriginalsAs = (file: FileRecord, name: string, kind: Kind): FileRecord => ({
  ...file,
  originals: file.originals.map((cells) =>
    cells.columns[0]?.name === name ? { ...cells, columns: [asKind(cells.columns[0], kind)] } : cells,
  ),
});

export const withoutFileColumns = (file: FileRecord, names: ReadonlySet<string>): FileRecord => ({
  ...file,
  columns: file.columns.filter((name) => !names.has(name)),
  originals: file.originals.filter(({ columns }) => !names.has(columns[0]?.name)),
});
