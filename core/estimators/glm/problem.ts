import { layoutFor } from '../../design/design-rows';
import type { Encoding } from '../../design/encoding';
import type { Layout } from '../../design/layout';
import type { Plan } from '../../design/plan';
import { literal } from '../../formula/expression';
import type { Alias } from '../../linear/coefficients';
import { momentsOf } from '../../linear/moments';
import type { RowForm } from '../../linear/row-pass';
import { solve } from '../../linear/solve';
import { checkSquares, responseColumn } from '../../linear/system';
import { offsetsOf, responseValues, weightsOf } from '../../model/observed';
import { store, Wide, type WideArray, wideArray } from '../../numeric/double-double';
import { indices } from '../../numeric/sums';
import type { Data } from '../../table/data';
import type { RowSet } from '../../table/rows';
import type { FamilyKey } from './families/named';

/** One value for each row. */
export interface RowValues {
  y: Float64Array;
  weights?: Float64Array;
  offsets?: Float64Array;
}

/** A likelihood to maximize. Its coefficients are kept as one value for each design column, on the shifted columns. */
export interface Problem extends Data, RowValues {
  plan: Plan;
  encoding: Encoding;
  layout: Layout;
  family: FamilyKey;
}

export function onRows(problem: Omit<Problem, 'rows' | keyof RowValues>, rows: RowSet): Problem {
  const { plan, encoding, table } = problem;
  const data = { table, rows };
  return {
    ...problem,
    rows,
    y: responseValues(encoding, data),
    weights: weightsOf(plan, data),
    offsets: offsetsOf(plan, data),
  };
}

export function problemOf(plan: Plan, encoding: Encoding, family: FamilyKey, rows: RowSet): Problem {
  const { table } = plan;
  const layout = layoutFor(encoding, [literal(0)], { table, rows });
  return onRows({ plan, encoding, layout, family, table }, rows);
}

export const linearForm = (values: WideArray): RowForm => ({
  kind: 'linear',
  columns: indices(values.hi.length),
  weights: values,
});

/** Which of some design columns the rows can tell apart. */
export interface Span {
  kept: number[];
  aliased: Alias[];
}

/** From the unweighted design, since a weight that all but vanishes would pass for a missing row. */
export function spanOf(problem: Problem, columns: readonly number[], rows = problem.rows): Span {
  const { layout, table, encoding } = problem;
  const labels = encoding.columns.map(({ label }) => label);
  const solved = (exact: boolean): ReturnType<typeof solve> => {
    const moments = momentsOf(layout, { table, rows }, exact);
    checkSquares(moments, labels);
    return solve(moments, columns, responseColumn(problem));
  };
  const plain = solved(false);
  const { kept, aliased } = plain.needsExact ? solved(true) : plain;
  return { kept, aliased };
}

/** Adds `multiple` × `change`, which has a value for each of `columns`, in place. */
export function addOn(
  values: WideArray,
  columns: readonly number[],
  change: WideArray,
  multiple: number,
): WideArray {
  const value = new Wide();
  columns.forEach((column, k) => {
    value.set(values.hi[column], values.lo[column]).addProduct(change.hi[k], change.lo[k], multiple, 0);
    store(values, column, value);
  });
  return values;
}

export const picked = ({ hi, lo }: WideArray, columns: readonly number[]): WideArray => ({
  hi: Float64Array.from(columns, (column) => hi[column]),
  lo: Float64Array.from(columns, (column) => lo[column]),
});

/** The same linear predictor, or the nearest one, from the kept columns alone. */
export function withinSpan(values: WideArray, { kept, aliased }: Span): WideArray {
  const result = addOn(wideArray(values.hi.length), kept, picked(values, kept), 1);
  for (const { column, combination } of aliased) addOn(result, kept, combination, values.hi[column]);
  return result;
}
