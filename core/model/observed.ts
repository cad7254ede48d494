import type { Encoding } from '../design/encoding';
import type { Plan } from '../design/plan';
import { columnRef, columnsIn, type Expression } from '../formula/expression';
import { printExpression } from '../formula/print';
import { mean, sum } from '../numeric/sums';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { columnNamed, findColumn } from '../table/table';
import type { Fit } from './fit';

// One value per row of the fit. They are remembered, and not to be written to.

/** Models of one response on the same rows share these. */
function valuesOf(expression: Expression, { table, rows }: Data): Float64Array {
  const columns = columnsIn(expression).map((name) => columnNamed(table, name));
  return remember(valuesOf, [printExpression(expression), rows, ...columns], () =>
    evaluate(expression, table, rows),
  );
}

/** z, the response as the formula has it. */
export const modelledValues = (fit: Fit): Float64Array => valuesOf(fit.encoding.response, fit);

/** y, the response on its own scale. */
export const observedValues = (fit: Fit): Float64Array => valuesOf(fit.encoding.scale.base, fit);

/** How many times each row counts in a score. Undefined if each counts once. */
export const trialCounts = ({ trials, table, rows }: Fit): Float64Array | undefined =>
  trials && valuesOf(columnRef(trials.name), { table: { ...table, columns: [trials] }, rows });

export function observedMean(fit: Fit): number {
  const observed = observedValues(fit);
  const trials = trialCounts(fit);
  return remember(observedMean, [observed, trials], () =>
    trials ? sum(observed.map((y, i) => y * trials[i])) / sum(trials) : mean(observed),
  );
}

/** One per row of `data`, or undefined for an unweighted model. */
export function weightsOf({ spec }: Plan, { table, rows }: Data): Float64Array | undefined {
  return spec.weights === undefined ? undefined : evaluate(columnRef(spec.weights), table, rows);
}

/** z on any usable rows. It is not remembered, as most such rows are a fold's. */
export const responseValues = ({ response }: Encoding, { table, rows }: Data): Float64Array =>
  evaluate(response, table, rows);

/** One per row of `data`, or undefined for a model without an offset. */
export const offsetsOf = ({ offset }: Plan, { table, rows }: Data): Float64Array | undefined =>
  offset && evaluate(offset, table, rows);

/** The variance s²/w of a row's own error. A row without a weight takes the `usual` one, the fitting rows' mean. */
export function variancesByWeight(plan: Plan, data: Data, variance: number, usual: number): Float64Array {
  const name = plan.spec.weights;
  const isGiven = name !== undefined && findColumn(data.table, name)?.kind === 'numeric';
  const weights = isGiven ? weightsOf(plan, data) : undefined;
  return (
    weights?.map((weight) => variance / (weight > 0 ? weight : usual)) ??
    new Float64Array(data.rows.length).fill(variance / usual)
  );
}
