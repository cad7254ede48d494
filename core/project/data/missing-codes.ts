import { cellsFrom } from '../../import/cells';
import { interpret } from '../../import/meaning';
import { amountNoun, quoted, tidy } from '../../import/spelling/words';
import { InputError } from '../../notice/notice';
import { cellText } from '../../table/cell-text';
import { storedColumn } from '../../table/computed';
import { isMissing, withColumn } from '../../table/edit';
import { allRows, filterRows, type RowSet, rowsWithIds } from '../../table/rows';
import { type Column, storedValues } from '../../table/table';
import { writeCells } from '../../table/write';
import type { Project } from '../project';
import { withTable } from './change';

/** One text as a cell of this column's kind. */
const cellLike = ({ name, kind }: Column, text: string): Column =>
  interpret(
    cellsFrom(1, () => text),
    { name, kind, keepMarks: true },
  ).column;

/** Like `cellLike`, but the text must be a value. */
export function valueLike(column: Column, text: string): Column {
  const cell = cellLike(column, text);
  if (isMissing(cell, 0)) throw new InputError(`${quoted(text)} is not a ${amountNoun(column.kind)}.`);
  return cell;
}

function rowsHolding(column: Column, cell: Column): RowSet {
  const cells = storedValues(column);
  const wanted =
    column.kind === 'categorical'
      ? column.levels.indexOf(cellText(cell, 0))
      : cell.kind !== 'categorical' && cell.values[0];
  if (column.kind === 'categorical' && wanted === -1) return allRows(0);
  return filterRows(allRows(cells.length), (row) => cells[row] === wanted);
}

export const missingCodesOf = ({ data }: Project, name: string): string[] =>
  data.missingCodes.filter(({ column }) => column === name).map(({ code }) => code);

/** Makes `codes` the column's missing codes. Cells that held a withdrawn code get it back. */
export function declareMissing(
  project: Project,
  { column: name, codes }: { column: string; codes: string[] },
): Project {
  const { table, data } = project;
  let column = storedColumn(table, name);
  for (const { code, ids } of data.missingCodes.filter((other) => other.column === name)) {
    const rows = filterRows(rowsWithIds(table.rowIds, ids), (row) => isMissing(column, row));
    column = writeCells(column, rows, cellLike(column, code));
  }
  const missingCodes = data.missingCodes.filter((other) => other.column !== name);
  for (const code of new Set(codes.map(tidy).filter(Boolean))) {
    const cell = valueLike(column, code);
    const rows = rowsHolding(column, cell);
    column = writeCells(column, rows, cellLike(column, ''));
    missingCodes.push({ column: name, code: cellText(cell, 0), ids: rows.map((row) => table.rowIds[row]) });
  }
  return withTable(project, withColumn(table, column), { missingCodes });
}
