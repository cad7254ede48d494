import { createMemo } from '../../runtime/memo';
import { inputsOf, withDependents } from '../../table/computed';
import { allRows, type RowSet, rowsWithIds } from '../../table/rows';
import { findColumn, type Table } from '../../table/table';
import { type Model, responseInputs } from '../model';
import type { Project } from '../project';

/** The hold-out's rows, sealed or opened. No model is fitted to them. */
export const heldOutRows = ({ table, validation: { holdOut } }: Project): RowSet =>
  holdOut ? rowsWithIds(table.rowIds, holdOut.ids) : allRows(0);

/** The rows whose responses must not be shown: the hold-out's, until it is opened. */
export const sealedRows = (project: Project): RowSet =>
  project.validation.holdOut?.opened ? allRows(0) : heldOutRows(project);

/** The names given and, for computed columns, those that they are computed from: y gives log(y) away. */
export function withSources(table: Table, names: Iterable<string>): string[] {
  const found = new Set(names);
  for (const name of found) for (const input of inputsOf(findColumn(table, name) ?? {})) found.add(input);
  return [...found].filter((name) => findColumn(table, name));
}

/** The columns that the models' responses read. */
export const responseColumns = (table: Table, models: readonly Model[]): string[] =>
  withSources(table, models.flatMap(responseInputs));

const hidden = createMemo<readonly string[]>(4);

/** The names of the columns hidden in `sealedRows`: the responses, and the computed columns that derive from them. */
export function sealedColumns({ table, models, validation: { holdOut } }: Project): readonly string[] {
  if (!holdOut || holdOut.opened) return [];
  return hidden([table, models, holdOut], () => {
    const named = withSources(table, [...holdOut.responses, ...holdOut.laterColumns]);
    return [...withDependents(table, [...named, ...responseColumns(table, models)])];
  });
}
