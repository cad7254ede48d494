import { layoutFor } from '../design/design-rows';
import type { Encoding } from '../design/encoding';
import type { Layout } from '../design/layout';
import type { Expression } from '../formula/expression';
import { InputError } from '../notice/notice';
import { indices } from '../numeric/sums';
import type { Data } from '../table/data';
import type { Coefficients } from './coefficients';
import { isSquarable, meanOf, type Moments, momentsOf, totalWeight } from './moments';
import { isSmall } from './parts';
import { MOST_PLAIN_INFLATION, type Solution, solve } from './solve';

/** A design on some rows, with its weighted cross-products and the solution of its normal equations. */
export interface System extends Data {
  encoding: Encoding;
  layout: Layout;
  /** Of the design columns, then the response (see `responseColumn`), then the constant. */
  moments: Moments;
  solution: Solution;
}

export const responseColumn = ({ encoding }: Pick<System, 'encoding'>): number => encoding.columns.length;

/** The response on every design column. */
export const solveAll = (moments: Moments, encoding: Encoding): Solution =>
  solve(moments, indices(responseColumn({ encoding })), responseColumn({ encoding }));

/** Squares that underflow would pass for a constant column. */
function isTooSmall(moments: Moments, column: number): boolean {
  const size = Math.sqrt(moments.magnitudes[column]) || Math.abs(meanOf(moments, column));
  return size > 0 && size < 1e-140;
}

/** Throws InputError unless the first columns, whose `labels` are given, can be squared. */
export function checkSquares(moments: Moments, labels: readonly string[]): void {
  const broken = labels.find((_, column) => !isSquarable(moments, column));
  if (broken)
    throw new InputError(
      `${broken} is undefined on some rows or too large to square. Change its units or its form.`,
    );
  const faint = labels.find((_, column) => isTooSmall(moments, column));
  if (faint) throw new InputError(`${faint} is too small to square. Change its units or its form.`);
}

/**
 * Regresses `response` on the design, stepping up to double-double wherever rounding could show.
 * `check` may refuse the cross-products. It sees all that are exact or not finite.
 */
export function solveRows(
  encoding: Encoding,
  data: Data,
  response: Expression | Float64Array,
  weights: Float64Array | undefined,
  check: (moments: Moments) => void,
): System {
  const layout = layoutFor(encoding, [response], data);
  const solved = (exact: boolean): System => {
    const moments = momentsOf(layout, data, exact, weights);
    if (exact || !indices(moments.size).every((column) => isSquarable(moments, column))) check(moments);
    return { ...data, encoding, layout, moments, solution: solveAll(moments, encoding) };
  };
  const system = solved(isSmall(layout, data.rows.length));
  const isExplained = !system.moments.exact && !system.solution.sse;
  return system.solution.needsExact || isExplained ? solved(true) : system;
}

export const coefficientsOf = ({
  encoding,
  layout,
  moments,
  solution,
}: Omit<System, keyof Data>): Coefficients => ({
  layout,
  intercept: encoding.intercept,
  kept: solution.kept,
  values: solution.coefficients,
  aliased: solution.aliased,
  shifts: moments.shifts,
  magnitudes: moments.magnitudes,
  offset: moments.shifts[responseColumn({ encoding })],
  totalWeight: totalWeight(moments),
  exact: moments.exact,
  isDelicate: solution.inflation > MOST_PLAIN_INFLATION,
});
