import type { Fit } from '../../model/fit';
import { observedValues } from '../../model/observed';
import { unlessRefused } from '../../notice/notice';
import { remember } from '../../runtime/remember';
import { allRows } from '../../table/rows';
import { type Column, createTable, extentOf, numberColumn } from '../../table/table';

/** How far outside the data a model is probed, as a share of a predictor's range. */
const REACH = 0.1;

/** The rows with a predictor's least and greatest values, each with that value pushed further out. One above 0 stays so. */
function probesOf(column: Column, { rows }: Fit): { name: string; row: number; value: number }[] {
  if (column.kind === 'categorical') return [];
  const { name, values } = column;
  const own = new Float64Array(rows.length);
  for (let i = 0; i < own.length; i++) own[i] = values[rows[i]];
  const { min, max } = extentOf(own);
  const step = REACH * (max - min);
  return [
    { name, row: rows[own.indexOf(min)], value: min < 0 ? min - step : Math.max(min - step, min / 2) },
    { name, row: rows[own.indexOf(max)], value: max + step },
  ];
}

function probe(fit: Fit): boolean {
  const { columns } = fit.plan.table;
  const probes = columns
    .filter(({ name }) => fit.plan.predictors.includes(name))
    .flatMap((column) => probesOf(column, fit));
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
  const predicted = unlessRefused(() => fit.predict({ table, rows: allRows(probes.length) }, 'naive')) ?? [];
  const { min, max } = extentOf(observedValues(fit));
  return predicted.some((y) => y > max + (max - min) || y < min - (max - min));
}

/** Whether, just outside the data, it predicts more than the response's whole range beyond any value seen. */
export const explodes = (fit: Fit): boolean => remember(explodes, [fit], () => probe(fit));
