import { remember } from '../../runtime/remember';
import type { RowSet } from '../../table/rows';
import { type Column, factorColumn, numberColumn, type Table } from '../../table/table';
import { writeCells } from '../../table/write';
import type { Project } from '../project';
import { sealedColumns, sealedRows } from './held-out-rows';

function blanked(column: Column, rows: RowSet): Column {
  const { name, kind } = column;
  const missing = kind === 'categorical' ? factorColumn(name, [null]) : numberColumn(name, [NaN], kind);
  return { ...column, ...writeCells(column, rows, missing) };
}

/**
 * The table with its sealed cells missing, so that not even a column's range or levels can tell of them.
 * It is for reading: a Project made from it would have lost those cells.
 */
export function visibleTable(project: Project): Table {
  const { table } = project;
  const [rows, names] = [sealedRows(project), sealedColumns(project)];
  if (!rows.length) return table;
  return remember(visibleTable, [table, rows, ...names], () => ({
    ...table,
    columns: table.columns.map((column) =>
      names.includes(column.name)
        ? remember(visibleTable, [column, rows], () => blanked(column, rows))
        : column,
    ),
  }));
}
