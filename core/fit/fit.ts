import { layoutFor } from '../design/design-rows';
import { type Encoding, learnEncoding } from '../design/encoding';
import type { Layout } from '../design/layout';
import type { Distortion } from '../design/learn';
import { type Plan, planModel } from '../design/plan';
import type { ModelSpec } from '../design/spec';
import { gapsText, usableRows } from '../design/usable-rows';
import { columnRef } from '../formula/expression';
import { variableLabel } from '../formula/label';
import { InputError } from '../notice/notice';
import { indices } from '../numeric/sums';
import { createMemo } from '../runtime/memo';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { type RowSet, subtractRows } from '../table/rows';
import { solve, type Solution } from './least-squares';
import {
  centredProduct,
  isSquarable,
  meanOf,
  type Moments,
  momentsOf,
  momentsWithout,
  uncentredSquares,
} from './moments';
import { workPerRow } from './parts';

/** A fitted model. As Data it is its own columns and the rows that it was fitted to. */
export interface Fit extends Data {
  plan: Plan;
  encoding: Encoding;
  layout: Layout;
  /** Of the design columns, then the response (see `responseColumn`), then the constant. */
  moments: Moments;
  solution: Solution;
}

export const responseColumn = ({ encoding }: Pick<Fit, 'encoding'>): number => encoding.columns.length;

/** One per row of `data`, or undefined for an unweighted model. */
export function weightsOf({ spec }: Plan, { table, rows }: Data): Float64Array | undefined {
  return spec.weights === undefined ? undefined : evaluate(columnRef(spec.weights), table, rows);
}

/** Up to this much work, double-double costs only a few milliseconds. */
const MOST_WORK_ALWAYS_EXACT = 3e6;

export const isSmall = (layout: Layout, rowCount: number): boolean =>
  rowCount * workPerRow(layout) <= MOST_WORK_ALWAYS_EXACT;

/** Squares that underflow would pass for a constant column. */
function isTooSmall(moments: Moments, column: number): boolean {
  const size = Math.sqrt(moments.magnitudes[column]) || Math.abs(meanOf(moments, column));
  return size > 0 && size < 1e-140;
}

function checkMoments(moments: Moments, { formula }: Plan, encoding: Encoding): void {
  const labels = [...encoding.columns.map(({ label }) => label), variableLabel(formula.response)];
  const broken = labels.find((_, column) => !isSquarable(moments, column));
  if (broken)
    throw new InputError(
      `${broken} is undefined on some rows or too large to square. Change its units or its form.`,
    );
  const faint = labels.find((_, column) => isTooSmall(moments, column));
  if (faint) throw new InputError(`${faint} is too small to square. Change its units or its form.`);
  const response = labels.length - 1;
  if (centredProduct(moments, response, response) <= 2 ** -104 * uncentredSquares(moments, response))
    throw new InputError(
      `The response ${labels[response]} is constant: it has the same value on every row used, so there is nothing to explain.`,
      formula.response.span,
    );
}

/** Fits without remembering, for the many short-lived fits of a search or a validation. `rows` must be usable ones. */
export function fitRows(plan: Plan, rows: RowSet, distort?: Distortion): Fit {
  const data = { table: plan.table, rows };
  const encoding = learnEncoding(plan, rows, distort);
  const layout = layoutFor(encoding, [encoding.response], data);
  const weights = weightsOf(plan, data);
  const response = responseColumn({ encoding });
  const fitted = (exact: boolean): Fit => {
    const moments = momentsOf(layout, data, exact, weights);
    if (exact || !indices(moments.size).every((column) => isSquarable(moments, column)))
      checkMoments(moments, plan, encoding);
    return {
      ...data,
      plan,
      encoding,
      layout,
      moments,
      solution: solve(moments, indices(response), response),
    };
  };
  const fit = fitted(isSmall(layout, rows.length));
  const isExplained = !fit.moments.exact && !fit.solution.sse;
  return fit.solution.needsExact || isExplained ? fitted(true) : fit;
}

const MOST_KEPT_BYTES = 300e6;
const fits = createMemo<Fit>(MOST_KEPT_BYTES, ({ moments }) => 1e6 + 32 * moments.sums.hi.length);

/** Fits a model to those rows of `data` that it can use. Throws InputError if it cannot be fitted at all. */
export function fitModel(spec: ModelSpec, data: Data): Fit {
  const plan = planModel(spec, data.table);
  const { rows, gaps } = usableRows(plan, data.rows);
  if (!rows.length)
    throw new InputError(
      `No row can be used: ${gaps.length ? gapsText(gaps) : 'the table is empty, or all its rows are filtered out or excluded'}.`,
    );
  return fits([plan, rows], () => fitRows(plan, rows));
}

/** The same terms and rows under other settings. The formula is not read again: `. - id` names a column that the fit lacks. */
export const refit = ({ plan, rows }: Fit, settings: Omit<ModelSpec, 'formula'>): Fit =>
  fitRows({ ...plan, spec: { ...plan.spec, ...settings } }, rows);

const exactTotals = createMemo<Moments>(2);

const momentsOn = (fit: Fit, rows: RowSet, exact: boolean): Moments =>
  momentsOf(fit.layout, { table: fit.table, rows }, exact, weightsOf(fit.plan, { table: fit.table, rows }));

/**
 * The fit to all its rows but `removed`, by subtracting their cross-products, which the caller may have already.
 * The other rows are not even listed until asked for. It keeps the Encoding, so it predicts as a real refit would
 * only if `hasFixedSpan(fit)`.
 */
export function fitWithout(
  fit: Fit,
  removed: RowSet,
  part = momentsOn(fit, removed, fit.moments.exact),
): Fit {
  const response = responseColumn(fit);
  const without = (total: Moments, taken: Moments): Fit => {
    const moments = momentsWithout(total, taken);
    return {
      ...fit,
      moments,
      solution: solve(moments, indices(response), response),
      get rows(): RowSet {
        return subtractRows(fit.rows, removed);
      },
    };
  };
  const rest = without(fit.moments, part);
  if (!rest.solution.needsExact) return rest;
  return without(
    exactTotals([fit], () => momentsOn(fit, fit.rows, true)),
    momentsOn(fit, removed, true),
  );
}

/**
 * The moments of the design columns, the response and then `extras`, which hold one value per row of the fit.
 * They serve auxiliary regressions, by `regress` or `solve`. The weights are the fit's own unless others are given.
 */
export function momentsWith(
  fit: Fit,
  extras: readonly Float64Array[],
  weights: Float64Array | null = weightsOf(fit.plan, fit) ?? null,
  exact = fit.moments.exact,
): Moments {
  const layout = layoutFor(fit.encoding, [fit.encoding.response, ...extras], fit);
  return momentsOf(layout, fit, exact, weights ?? undefined);
}
