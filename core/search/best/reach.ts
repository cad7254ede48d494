import { columnRef } from '../../formula/expression';
import type { Fit } from '../../model/fit';
import { observedValues } from '../../model/observed';
import { unlessRefused } from '../../notice/notice';
import { checkpoint } from '../../runtime/host';
import { remember } from '../../runtime/remember';
import { evaluate } from '../../table/evaluate';
import { allRows, type RowSet } from '../../table/rows';
import { createTable, extentOf, numberColumn } from '../../table/table';
import { thinned } from './predictors';

/** A value for one predictor to take in a row that is otherwise as it was. */
interface Probe {
  row: number;
  value: number;
}

/** From a predictor's values on the fitting rows. */
type Prober = (values: Float64Array, rows: RowSet) => Probe[];

/** How far outside the data a model is probed, as a share of a predictor's range. */
const REACH = 0.1;
const CROSSED_ROWS = 12;
/** In ranges of the response. An honest product of effects can pass the data by one or two. */
const RUNAWAY = 3;

/** The rows with the least and greatest values, each with that value pushed further out. One above 0 stays so. */
const justOutside: Prober = (values, rows) => {
  const { min, max } = extentOf(values);
  const step = REACH * (max - min);
  return [
    { row: rows[values.indexOf(min)], value: min < 0 ? min - step : Math.max(min - step, min / 2) },
    { row: rows[values.indexOf(max)], value: max + step },
  ];
};

/** Ordinary rows with the least or the greatest value, which breaks the ties between predictors. */
const crossed: Prober = (values, rows) => {
  const { min, max } = extentOf(values);
  return [...thinned(rows, CROSSED_ROWS)].flatMap((row) => [min, max].map((value) => ({ row, value })));
};

/** How far beyond any response seen the model predicts at the probes, in ranges of the response. */
function overshoot(fit: Fit, prober: Prober): number {
  const { rows, plan } = fit;
  const { columns } = plan.table;
  const probes = columns.flatMap((column) => {
    if (column.kind === 'categorical' || !plan.predictors.includes(column.name)) return [];
    checkpoint();
    const own = evaluate(columnRef(column.name), plan.table, rows);
    return prober(own, rows).map((probe) => ({ ...probe, name: column.name }));
  });
  const table = createTable(
    columns.map((column) =>
      column.kind === 'categorical'
        ? { ...column, codes: Int32Array.from(probes, ({ row }) => column.codes[row]) }
        : numberColumn(
            column.name,
            probes.map(({ name, row, value }) => (name === column.name ? value : column.values[row])),
            column.kind,
          ),
    ),
  );
  const predicted = unlessRefused(() => fit.predict({ table, rows: allRows(probes.length) }, 'naive'));
  const reached = extentOf(predicted ?? new Float64Array());
  const { min, max } = extentOf(observedValues(fit));
  return Math.max(reached.max - max, min - reached.min) / (max - min);
}

/** Whether, just outside the data, it predicts more than the response's whole range beyond any value seen. */
export const explodes = (fit: Fit): boolean =>
  remember(explodes, [fit], () => overshoot(fit, justOutside) > 1);

/**
 * Whether one odd cell, within its column's range, can send a prediction far beyond any value seen. Under a logarithm,
 * large slopes that cancel in correlated predictors do that, and no fold shows it unless it holds such a row.
 */
export const runsAway = (fit: Fit): boolean =>
  remember(runsAway, [fit], () => overshoot(fit, crossed) > RUNAWAY);
