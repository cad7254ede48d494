import { InputError } from '../../notice/notice';
import { withDependents } from '../../table/computed';
import { maskOf } from '../../table/rows';
import type { Project } from '../project';
import { sealedColumns, sealedRows } from '../validation/held-out-rows';

interface HiddenCells {
  columns: ReadonlySet<string>;
  has(column: string, row: number): boolean;
}

/** The responses of a sealed hold-out, which nothing may show, find, sort by, copy or export. */
export function hiddenCells(project: Project): HiddenCells {
  const rows = sealedRows(project);
  const columns = withDependents(project.table, rows.length ? sealedColumns(project) : []);
  const mask = maskOf(rows, project.table.rowCount);
  return { columns, has: (column, row) => mask[row] === 1 && columns.has(column) };
}

export const sealedError = (name: string): InputError =>
  new InputError(
    `${name} is sealed in the hold-out’s rows. Open or remove the hold-out on the Validate tab first.`,
  );
