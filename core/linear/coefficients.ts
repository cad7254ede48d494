import type { Layout } from '../design/layout';
import { store, Wide, wideArray, type WideArray } from '../numeric/double-double';
import { seededRandom } from '../numeric/random';
import { indices, sum } from '../numeric/sums';
import { packedIndex } from '../numeric/symmetric';
import type { RowForm } from './row-pass';

/** A design column that is not estimable, as a combination of the kept ones. */
export interface Alias {
  column: number;
  combination: WideArray;
}

/**
 * A linear predictor. It stays on the shifted columns and in double-double, so that sums of its coefficients keep
 * their digits. The functions here speak of the model's own columns, and hide both.
 */
export interface Coefficients {
  /** Of the design columns, then one for the response, then the constant. So are `shifts` and `magnitudes`. */
  layout: Layout;
  intercept: boolean;
  /** The design columns that are estimable, in order, and a value for each. */
  kept: number[];
  values: WideArray;
  aliased: Alias[];
  /**
   * The design columns whose coefficients have no finite estimate, because the likelihood rises without end. The
   * rest of this record then speaks of the rows that stay in doubt, on which some of these columns are aliased.
   */
  unbounded?: number[];
  shifts: number[];
  /** Each column's weighted sum of squares, which says what is rounding in it. */
  magnitudes: number[];
  /** What was taken off the response, and belongs to the intercept. */
  offset: number;
  totalWeight: number;
  /** Whether the cross-products were formed in double-double, and whether sums along a row must be. */
  exact: boolean;
  isDelicate: boolean;
}

/** The design columns that all the rows can tell apart, whether or not their coefficients are finite. */
export const spanningColumns = ({ kept, unbounded = [] }: Coefficients): number[] =>
  [...new Set([...kept, ...unbounded])].sort((a, b) => a - b);

/** The columns that are aliased on all the rows, as against those that separation leaves without an estimate. */
export const trulyAliased = ({ aliased, unbounded }: Coefficients): Alias[] =>
  aliased.filter(({ column }) => !unbounded?.includes(column));

/** Weights on the model's coefficients, one per design column, as weights on the shifted `columns`. */
export function shifted(
  { intercept, shifts }: Coefficients,
  weights: ArrayLike<number>,
  columns: readonly number[],
): WideArray {
  const result = wideArray(columns.length);
  const value = new Wide();
  const onIntercept = intercept ? weights[0] : 0;
  columns.forEach((column, k) => {
    if (onIntercept)
      store(result, k, value.set(weights[column]).addProduct(-onIntercept, 0, shifts[column], 0));
    else result.hi[k] = weights[column];
  });
  return result;
}

function dot(a: WideArray, b: WideArray): Wide {
  const total = new Wide().set(0);
  for (let k = 0; k < a.hi.length; k++) if (a.hi[k]) total.addProduct(a.hi[k], a.lo[k], b.hi[k], b.lo[k]);
  return total;
}

/** Σ weight × coefficient, counting a column that is not estimable as 0. An entry after the design's is a model's offset, and is added. */
export function weightedSum(coefficients: Coefficients, weights: ArrayLike<number>): number {
  const { kept, values, offset, layout } = coefficients;
  const total = dot(shifted(coefficients, weights, kept), values).addProduct(weights[0], 0, offset, 0);
  return total.add(weights[layout.columns.length - 2] ?? 0).hi;
}

/** a′Mb for two sets of weights, where M is packed and over the kept, shifted columns. */
export function bilinearForm(
  coefficients: Coefficients,
  first: ArrayLike<number>,
  second: ArrayLike<number>,
  matrix: WideArray,
): number {
  const { kept } = coefficients;
  const a = shifted(coefficients, first, kept);
  const b = shifted(coefficients, second, kept);
  const inB = indices(kept.length).filter((k) => b.hi[k]);
  const total = new Wide().set(0);
  const row = new Wide();
  for (let j = 0; j < kept.length; j++) {
    if (!a.hi[j]) continue;
    row.set(0);
    for (const k of inB)
      row.addProduct(matrix.hi[packedIndex(j, k)], matrix.lo[packedIndex(j, k)], b.hi[k], b.lo[k]);
    total.addProduct(row.hi, row.lo, a.hi[j], a.lo[j]);
  }
  return total.hi;
}

/** Above this, a row breaks one of the dependencies among the columns, so the fit says nothing about it. */
export const MOST_ESTIMABLE_DEPARTURE = 1e-6;

/** How much a design column varies from row to row, or failing that, its size. */
export function columnUnit({ shifts, magnitudes, totalWeight }: Coefficients, column: number): number {
  const shift = Math.abs(shifts[column]);
  const spread = Math.sqrt(magnitudes[column] / totalWeight);
  return spread ? Math.max(spread, 1e-8 * shift) : shift || 1;
}

/** An arbitrary mixture of the dependencies among the columns, each in its own units: 0 for every estimable row. */
export function departureForm(coefficients: Coefficients): RowForm {
  const { kept, aliased } = coefficients;
  const weights = wideArray(kept.length + aliased.length);
  const random = seededRandom(1);
  const value = new Wide();
  aliased.forEach(({ column, combination }, a) => {
    const share = (1 + random.uniform()) / columnUnit(coefficients, column);
    weights.hi[kept.length + a] = share;
    for (let k = 0; k < kept.length; k++)
      store(
        weights,
        k,
        value.set(weights.hi[k], weights.lo[k]).addProduct(-share, 0, combination.hi[k], combination.lo[k]),
      );
  });
  return { kind: 'linear', columns: [...kept, ...aliased.map(({ column }) => column)], weights };
}

/** A test of whether the rows settle a weighted sum of the coefficients. They settle none with an undefined weight. */
export function estimability(coefficients: Coefficients): (weights: ArrayLike<number>) => boolean {
  const { columns, weights: departure } = departureForm(coefficients);
  return (weights) =>
    Number.isFinite(sum(weights)) &&
    Math.abs(dot(shifted(coefficients, weights, columns), departure).hi) <= MOST_ESTIMABLE_DEPARTURE;
}

/** The design columns that an aliased one is made of. */
export function dependenciesOf(
  { intercept, kept, magnitudes, shifts }: Coefficients,
  { column, combination }: Alias,
): number[] {
  const matters = (weight: number, other: number): boolean =>
    weight ** 2 * magnitudes[other] > 1e-14 * magnitudes[column];
  const others = kept.filter((other, k) => !(intercept && other === 0) && matters(combination.hi[k], other));
  if (!intercept) return others;
  const parts = [
    shifts[column],
    combination.hi[0],
    ...kept.map((other, k) => -combination.hi[k] * shifts[other]),
  ];
  const size = parts.reduce(
    (total, part) => total + Math.abs(part),
    Math.sqrt(magnitudes[column] / magnitudes[0]),
  );
  return Math.abs(sum(parts)) > 1e-9 * size ? [0, ...others] : others;
}
