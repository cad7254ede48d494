import { columnOf } from '../formula/edit/variable';
import { columnRef, type Expression } from '../formula/expression';
import type { Fit } from '../model/fit';
import { evenlySpaced } from '../numeric/sums';
import { boundsOf } from '../table/bounds';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { allRows } from '../table/rows';
import { columnNamed, extentOf, numberColumn } from '../table/table';

/** Past this many rows, figures that err towards more digits stand in for a pass over them all. */
const MOST_ROWS_READ = 20_000;
const RANGE_POINTS = 500;

/** Of many rows, that of an even sample, widened to the response's own `min` and `max`. */
export function fittedRange(fit: Fit, min: number, max: number): Record<'min' | 'max', number> {
  const step = Math.ceil(fit.rows.length / MOST_ROWS_READ);
  if (step === 1) return extentOf(fit.linear(fit).fitted);
  const rows = Uint32Array.from({ length: Math.floor(fit.rows.length / step) }, (_, k) => fit.rows[k * step]);
  const sampled = extentOf(fit.linear({ table: fit.table, rows }).fitted);
  return { min: Math.min(min, sampled.min), max: Math.max(max, sampled.max) };
}

/** The rows to measure `value` on. If there are many and it is a bounded function of one number, points across that number's range serve. */
export function rowsToMeasure(fit: Fit, value: Expression): Data {
  const own = { table: fit.plan.lineage, rows: fit.rows };
  const name = columnOf(value);
  if (fit.rows.length <= MOST_ROWS_READ || name === undefined) return own;
  const column = columnNamed(own.table, name);
  if (column.kind === 'categorical') return own;
  // The column's own extent serves only if the fit has all its values.
  const isWhole = fit.rows.length + column.extent.missing === own.table.rowCount;
  const { min, max } = isWhole ? column.extent : extentOf(evaluate(columnRef(name), own.table, own.rows));
  const table = {
    ...own.table,
    rowCount: RANGE_POINTS,
    columns: [numberColumn(name, evenlySpaced(min, max, RANGE_POINTS))],
  };
  return boundsOf(value, table).every(Number.isFinite) ? { table, rows: allRows(RANGE_POINTS) } : own;
}
