import { type EncodedTerm, type Encoding, factorsOf } from '../../design/encoding';
import { inputsIn } from '../../design/inputs';
import type { Plan } from '../../design/plan';
import type { ModelSpec } from '../../design/spec';
import { columnRef, columnsIn } from '../../formula/expression';
import type { System } from '../../linear/system';
import { singularValues } from '../../numeric/decompositions';
import type { WideArray } from '../../numeric/double-double';
import { factorize } from '../../numeric/factorize';
import { indices, sumOfSquares } from '../../numeric/sums';
import { packedIndex } from '../../numeric/symmetric';

// Both measures are of the estimable columns, about their weighted means if the model has an intercept.

/** Of the rows and columns `picked`, given the first `skipped` of them. */
function logDeterminant(matrix: WideArray, picked: number[], skipped: number, exact: boolean): number {
  const { triangle } = factorize(matrix, picked, exact, () => true);
  return indices(picked.length)
    .slice(skipped)
    .reduce((sum, k) => sum + Math.log(triangle.hi[packedIndex(k, k)]), 0);
}

/** A fit's weighted cross-products, and those of the same model with every factor coded to sum to zero. */
export interface Systems {
  own: System;
  effectCoded(): System;
}

/** A spec's choices that code every factor to sum to zero. */
export const effectCodedChoices = (encoding: Encoding): ModelSpec['factors'] =>
  factorsOf(encoding).map(({ expression }) => ({ column: columnsIn(expression)[0], coding: 'effect' }));

interface Inflation {
  term: EncodedTerm;
  /** The term's estimable columns. With none, the figures are NaN. */
  df: number;
  gvif: number;
  /** GVIF^(1/2df): the factor on a standard error, which compares between terms. */
  widening: number;
}

/** Fox and Monette's GVIF: the determinant of a term's block of (X′WX)⁻¹ times that of its block of X′WX. */
export function varianceInflation({ encoding, solution, moments }: System): Inflation[] {
  const places = new Map(solution.kept.map((column, place) => [column, place]));
  const constant = encoding.intercept ? [0] : [];
  return encoding.terms.map((term) => {
    const columns = term.columns.filter((column) => places.has(column));
    const df = columns.length;
    if (!df) return { term, df, gvif: NaN, widening: NaN };
    const own = columns.map((column) => places.get(column) as number);
    const log =
      logDeterminant(solution.inverse, own, 0, moments.exact) +
      logDeterminant(moments.sums, [...constant, ...columns], constant.length, moments.exact);
    return { term, df, gvif: Math.exp(log), widening: Math.exp(log / (2 * df)) };
  });
}

/**
 * The overlap that is the data's. An indicator overlaps with its own products even in a balanced design, so
 * factors within interactions are coded to sum to zero first.
 */
export function overlapInData({ own, effectCoded }: Systems): Inflation[] {
  const { encoding } = own;
  const hasProducts = encoding.terms.some(
    (term) => term.variables.length > 1 && factorsOf(encoding, term).length,
  );
  return varianceInflation(hasProducts ? effectCoded() : own);
}

/** Whether the coding of the factors changes any term's inflation. */
export const differsByCoding = (terms: readonly Inflation[], inData: readonly Inflation[]): boolean =>
  terms.some(({ widening }, k) => Math.abs(widening / inData[k].widening - 1) > 1e-6);

/** A smaller factor on a standard error would be shown as 1.00. */
const LEAST_WIDENING = 1.005;

interface Overlap {
  /** The estimable terms, the most inflated first. */
  terms: Inflation[];
  isNegligible: boolean;
  /** Those whose variance is inflated more than tenfold, per column. */
  high: EncodedTerm[];
}

export function overlapOf(systems: Systems): Overlap {
  const terms = overlapInData(systems)
    .filter(({ df }) => df > 0)
    .sort((a, b) => b.widening - a.widening);
  return {
    terms,
    isNegligible: terms[0]?.widening < LEAST_WIDENING,
    high: terms.filter(({ widening }) => widening ** 2 > 10).map(({ term }) => term),
  };
}

interface OverlapCause {
  /** Whether each highly inflated term shares an input with another term, as powers and products do. */
  isStructural: boolean;
  /** The columns whose centring could lessen it. */
  repeated: string[];
}

export function causeOfOverlap(plan: Plan, { terms, high }: Overlap): OverlapCause {
  const uses = terms.flatMap(({ term }) => inputsIn(plan, ...term.term));
  const isRepeated = (column: string): boolean => uses.indexOf(column) !== uses.lastIndexOf(column);
  // Centring leaves the columns that are computed from one as they are, and their overlap too.
  const followers = plan.predictors.filter((name) => !plan.inputs.includes(name));
  const followed = inputsIn(plan, ...followers.map(columnRef));
  const repeated = [...new Set(high.flatMap(({ term }) => columnsIn(...term)))].filter(
    (column) => isRepeated(column) && !followed.includes(column),
  );
  return { isStructural: high.every(({ term }) => inputsIn(plan, ...term).some(isRepeated)), repeated };
}

export const MOST_CONDITION_COLUMNS = 250;

interface Dimension {
  eigenvalue: number;
  /** √(largest eigenvalue / this one). */
  index: number;
  /** Per design column, the share of its coefficient's variance that lies along this dimension. */
  shares: { column: number; share: number }[];
}

/**
 * Belsley's condition indices of the columns scaled to unit length, the worst first. They come from the triangular
 * factor, since the cross-products' small eigenvalues would be lost to rounding. None for a model past the limit.
 */
export function conditionIndices({ encoding, solution, moments }: System): Dimension[] {
  const skipped = Number(encoding.intercept);
  const places = indices(solution.kept.length).slice(skipped);
  if (!places.length || places.length > MOST_CONDITION_COLUMNS) return [];
  const { hi } = factorize(moments.sums, solution.kept, moments.exact, () => true).triangle;
  const columns = places.map((j) => {
    const column = places.map((k) =>
      k > j ? 0 : Math.sqrt(hi[packedIndex(k, k)]) * (k === j ? 1 : hi[packedIndex(j, k)]),
    );
    const length = Math.sqrt(sumOfSquares(column, 0));
    return column.map((value) => value / length);
  });
  const { values, vectors } = singularValues(columns.map((_, k) => columns.map((column) => column[k])));
  const parts = vectors.map((row) => row.map((value, k) => value / values[k]));
  const totals = parts.map((row) => sumOfSquares(row, 0));
  return values
    .map((value, k) => ({
      eigenvalue: value ** 2,
      index: values[0] / value,
      shares: places.map((place, j) => ({
        column: solution.kept[place],
        share: parts[j][k] ** 2 / totals[j],
      })),
    }))
    .reverse();
}

/** The columns of a near dependency: two or more that get over half their variance from an index of 10 or more. */
export function involvedColumns({ index, shares }: Dimension): number[] {
  const columns = shares.filter(({ share }) => share > 0.5).map(({ column }) => column);
  return index >= 10 && columns.length > 1 ? columns : [];
}
