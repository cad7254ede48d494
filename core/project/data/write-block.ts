import { checkShape } from '../../import/limits';
import { countText } from '../../notice/phrases';
import { storedColumn } from '../../table/computed';
import { defaultName } from '../../table/names';
import { rowSet, subtractRows } from '../../table/rows';
import type { Column } from '../../table/table';
import { writeCells } from '../../table/write';
import type { Project } from '../project';
import { insertBlankColumn } from './add-column';
import { withTable } from './change';
import { hiddenCells, sealedError } from './hidden-cells';
import { withKindMended } from './mended-kind';
import { recordOfEntry } from './originals';
import type { Range } from './range';
import { addRows, checkUnfiltered } from './rows';
import { holdingStill, rowsBetween, shownRows } from './shown-rows';

/** The cells under a range of the grid, in a table that has grown to hold them. */
export interface Target {
  project: Project;
  /** Table positions, from the range's top. */
  rows: number[];
  /** From the range's left. */
  columns: Column[];
}

export const cellName = (row: number, column: string): string => `Row ${countText(row + 1)}, ${column}`;

/** `names` are for the columns that have to be added, from the range's left. */
export function targetOf(
  project: Project,
  { top, bottom, left, right }: Range,
  names: readonly string[] = [],
): Target {
  const { rowCount } = project.table;
  const shown = shownRows(project).length;
  const rows = Array.from(rowsBetween(project, top, bottom));
  checkShape(Math.max(rowCount, bottom + 1), right + 1);
  let grown = project;
  if (bottom >= shown) {
    checkUnfiltered(project);
    grown = addRows(project, rowCount, bottom + 1 - shown);
    for (let place = Math.max(top, shown); place <= bottom; place++) rows.push(rowCount + place - shown);
  }
  let { table } = grown;
  for (let at = table.columns.length; at <= right; at++)
    table = insertBlankColumn(table, at, names[at - left] || defaultName(at));
  const columns = table.columns.slice(left, right + 1).map(({ name }) => storedColumn(table, name));
  const hidden = hiddenCells(grown);
  const sealed = columns.find(({ name }) => rows.some((row) => hidden.has(name, row)));
  if (sealed) throw sealedError(sealed.name);
  return { project: { ...grown, table }, rows, columns };
}

/** Writes each of `sources`, repeated if need be, down its column of the target. `before` is the project as it was on screen. */
export function writeBlock(
  before: Project,
  { project, rows, columns }: Target,
  sources: readonly Column[],
): Project {
  const { table, data } = project;
  const names = columns.map(({ name }) => name);
  const written = new Map(columns.map((column, k) => [column, writeCells(column, rows, sources[k])]));
  // A value entered in a row replaces the missing code that it held.
  const entered = rowSet(rows.map((row) => table.rowIds[row]));
  const missingCodes = data.missingCodes.map((declared) =>
    names.includes(declared.column)
      ? { ...declared, ids: subtractRows(rowSet(declared.ids), entered) }
      : declared,
  );
  const changed = withTable(
    project,
    { ...table, columns: table.columns.map((column) => written.get(column) ?? column) },
    { missingCodes, ...recordOfEntry(project, names, rows) },
  );
  return holdingStill(before, columns.reduce(withKindMended, changed));
}
