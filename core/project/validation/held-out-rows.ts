import { remember } from '../../runtime/remember';
import { twinsOf } from '../../search/twins';
import { withDependents, withFormerFormulas, withSources } from '../../table/computed';
import { allRows, type RowSet, rowsWithIds, subtractRows } from '../../table/rows';
import type { Table } from '../../table/table';
import { type Model, responseInputs } from '../model';
import type { Project } from '../project';

/** The hold-out's rows, sealed or opened. No model is fitted to them. */
export const heldOutRows = ({ table, validation: { holdOut } }: Project): RowSet =>
  holdOut ? rowsWithIds(table.rowIds, holdOut.ids) : allRows(0);

/** The rows whose responses must not be shown: the hold-out's, until it is opened. */
export const sealedRows = (project: Project): RowSet =>
  project.validation.holdOut?.opened ? allRows(0) : heldOutRows(project);

/** The columns that the models' responses read. */
export const responseColumns = (table: Table, models: readonly Model[]): string[] =>
  withSources(table, models.flatMap(responseInputs));

/** The names of the columns hidden in `sealedRows`: the responses, their twins, and what is or was computed from them. */
export function sealedColumns(project: Project): readonly string[] {
  const { table, models } = project;
  const { holdOut, fitColumns } = project.validation;
  if (!holdOut || holdOut.opened) return [];
  return remember(sealedColumns, [table, models, holdOut, fitColumns], () => {
    const named = [...holdOut.responses, ...holdOut.laterColumns, ...responseColumns(table, models)];
    const onView = { table, rows: subtractRows(allRows(table.rowCount), heldOutRows(project)) };
    // A straight line's fitted values mirror its predictor, which need not be hidden.
    const twins = twinsOf(
      onView,
      [...new Set(named)].filter((name) => !fitColumns.includes(name)),
    );
    const traced = withFormerFormulas(table);
    return [...withDependents(traced, withSources(traced, [...named, ...twins]))];
  });
}
