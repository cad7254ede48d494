import { requestSchema } from '../../core/design/experiment/request';
import { runTable } from '../../core/design/experiment/run-table';
import { createProject } from '../../core/project/project';
import { numberColumn } from '../../core/table/table';

export const numbers = (count, levels = [10, 20]) =>
  [...'ABCDEFGHJKLMNOP'].slice(0, count).map((name) => ({ name, levels }));

export const requestOf = (kind, factors, more = {}) =>
  requestSchema.parse({ kind, factors, responses: ['y'], ...more });

/** A planned project. `respond` gives y from a run's settings by name, and its position. */
export function planned(kind, factors, more = {}, respond = undefined) {
  const { table, experiment } = runTable(requestOf(kind, factors, more));
  const runAt = (row) =>
    Object.fromEntries(
      table.columns.map((column) => [column.name, column.values?.[row] ?? column.levels[column.codes[row]]]),
    );
  const runs = Array.from(table.rowIds, runAt);
  const columns = respond ? table.columns.with(-1, numberColumn('y', runs.map(respond))) : table.columns;
  return { project: { ...createProject('Test', { ...table, columns }), experiment }, runs };
}
