import { allRows, filterRows, type RowSet, rowsWithIds } from '../../../table/rows';
import { findColumn } from '../../../table/table';
import { heldOutRows, sealedColumns } from '../../validation/held-out-rows';
import { NOWHERE } from './earlier-file';
import { enteredRows, type ReloadPlan } from './plan';

/** The work that a reload cannot carry over. */
export interface Losses {
  /** Rows of the present table. */
  excluded: RowSet;
  heldOut: RowSet;
  entered: { column: string; rows: RowSet }[];
  /** Earlier records that were deleted here, and may be among the file's new rows. */
  deleted: RowSet;
  /** Sealed values might come into view, or no held-out row is left. */
  endsHoldOut: boolean;
}

export function lossesOf(plan: ReloadPlan): Losses {
  const { project, fresh, earlier, places, recordPlaces, strangerCount } = plan;
  const { table, validation } = project;
  const inserted = new Set(plan.inserted);
  const unplaced = (rows: RowSet): RowSet =>
    filterRows(rows, (row) => places[row] === NOWHERE && !inserted.has(row));
  const unfit = new Map(plan.entries.map(({ column, unfit }) => [column.name, new Set(unfit)]));
  const entered = table.columns
    .filter(({ formula }) => formula === undefined)
    .map((column) => {
      const all = enteredRows(project, column);
      const lost = new Set(unplaced(all));
      const rows = filterRows(all, (row) => lost.has(row) || !!unfit.get(column.name)?.has(row));
      return { column: column.name, rows };
    })
    .filter(({ rows }) => rows.length);
  const deleted = filterRows(
    allRows(strangerCount && earlier.rows.length),
    (record) => earlier.rows[record] === NOWHERE && recordPlaces[record] === NOWHERE,
  );
  const heldOut = unplaced(heldOutRows(project));

  const sealed = sealedColumns(project);
  const heldRecords = rowsWithIds(earlier.ids, validation.holdOut?.ids ?? allRows(0));
  const mayBeStranger = strangerCount > 0 && heldRecords.some((record) => recordPlaces[record] === NOWHERE);
  const lacksSealed = sealed.some((name) => earlier.names.includes(name) && !findColumn(fresh.table, name));
  const isEmptied = heldOut.length > 0 && heldOut.length === heldOutRows(project).length;
  const isSealed = validation.holdOut !== undefined && !validation.holdOut.opened;
  const endsHoldOut = isEmptied || lacksSealed || (isSealed && mayBeStranger);
  return {
    excluded: unplaced(rowsWithIds(table.rowIds, project.excluded)),
    heldOut,
    entered,
    deleted,
    endsHoldOut,
  };
}
