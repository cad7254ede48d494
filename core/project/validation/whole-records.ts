import { type HoldOutRule, rowsToHoldOut } from '../../resample/hold-out';
import { allRows, filterRows, type RowSet } from '../../table/rows';
import { rowsPerRecord } from '../data/stacking/keys';
import type { Project } from '../project';
import { workingData } from '../working-data';

/**
 * The rows that a rule sets aside. Rows that were stacked from one row repeat its other cells, so they go together,
 * in use or not, unless the rule goes by a column's values or by time.
 */
export function rowsToSeal(project: Project, rule: HoldOutRule): RowSet {
  const { table } = project;
  const { rows } = workingData(project);
  const count = rowsPerRecord(project.data.steps);
  if (count === 1 || rule.method === 'column' || (rule.method === 'last' && table.timeline))
    return rowsToHoldOut({ table, rows }, rule);
  const recordOf = (row: number): number => Math.floor(table.rowIds[row] / count);
  const seen = new Set<number>();
  const firsts = filterRows(rows, (row) => seen.size < seen.add(recordOf(row)).size);
  const held = new Set(rowsToHoldOut({ table, rows: firsts }, rule).map(recordOf));
  return filterRows(allRows(table.rowCount), (row) => held.has(recordOf(row)));
}
