import { InputError } from '../../notice/notice';
import { type HoldOutRule, LEAST_FITTING_ROWS, rowsToHoldOut } from '../../resample/hold-out';
import { withDependents, withSources } from '../../table/computed';
import { allRows, filterRows, type RowSet, subtractRows } from '../../table/rows';
import { rowsPerRecord } from '../data/stacking/keys';
import { stackedValuesColumns } from '../data/stacking/records';
import type { Project } from '../project';
import { workingData } from '../working-data';

/**
 * The rows that a rule sets aside. Rows that were stacked from one row repeat its other cells, so they go together,
 * in use or not. A rule by a column's values or by time may part them only if no response is repeated.
 */
export function rowsToSeal(project: Project, rule: HoldOutRule, responses: readonly string[]): RowSet {
  const { table, data } = project;
  const { rows } = workingData(project);
  const count = rowsPerRecord(data.steps);
  const isByValue = rule.method === 'column' || (rule.method === 'last' && table.timeline);
  const unrepeated = withDependents(table, stackedValuesColumns(data.steps));
  if (count === 1 || (isByValue && withSources(table, responses).every((name) => unrepeated.has(name))))
    return rowsToHoldOut({ table, rows }, rule);
  const recordOf = (row: number): number => Math.floor(table.rowIds[row] / count);
  const seen = new Set<number>();
  const firsts = filterRows(rows, (row) => seen.size < seen.add(recordOf(row)).size);
  const held = new Set(rowsToHoldOut({ table, rows: isByValue ? rows : firsts }, rule).map(recordOf));
  const whole = filterRows(allRows(table.rowCount), (row) => held.has(recordOf(row)));
  if (isByValue && subtractRows(rows, whole).length < LEAST_FITTING_ROWS)
    throw new InputError(
      'The rows that were stacked from one row repeat its response, so they are held out together, and this rule would leave too few. Hold out at random, or by a column that was not stacked.',
    );
  return whole;
}
