import { type Moments, momentsFrom, momentsOf } from '../../linear/moments';
import { MOST_PLAIN_INFLATION } from '../../linear/solve';
import { responseColumn, solveAll, type System } from '../../linear/system';
import { store, Wide, type WideArray, wideArray } from '../../numeric/double-double';
import { factorize } from '../../numeric/factorize';
import { addInto, submatrix } from '../../numeric/symmetric';
import type { Groups } from '../../resample/groups';
import { type GroupSums, groupSums, groupWeights, outerSum } from './group-sums';

/** All that the likelihood needs of the rows. Its matrices are packed, over the kept columns and then the response. */
export interface Problem {
  /** Least squares without the groups, which decides what is estimable. */
  system: System;
  sums: GroupSums;
  /** Wⱼ: each group's total weight, which is its size where there are no weights. */
  sizes: Float64Array;
  /** The cross-products about the groups' means, and the sum of squares that they leave of the response. */
  within: WideArray;
  withinSquares: number;
  /** Whether the columns are so nearly collinear that even sums over the groups need double-double. */
  isDelicate: boolean;
}

const usedColumns = ({ solution, encoding }: System): number[] => [
  ...solution.kept,
  responseColumn({ encoding }),
];

function onUsedColumns(system: System, basis: WideArray): WideArray {
  return submatrix(momentsFrom(basis, system.layout, 0, false).sums, usedColumns(system));
}

/** Σ f(Wⱼ) sⱼsⱼ′. */
export function betweenSums(
  { system, sums, sizes, isDelicate }: Problem,
  f: (size: number) => number,
): WideArray {
  const factors = wideArray(sizes.length);
  for (let group = 0; group < sizes.length; group++) factors.hi[group] = f(sizes[group]);
  return onUsedColumns(system, outerSum(sums, system.layout.basisSize, factors, isDelicate));
}

function reciprocals({ hi, lo }: WideArray, exact: boolean): WideArray {
  const result = wideArray(hi.length);
  const value = new Wide();
  for (let i = 0; i < hi.length; i++)
    if (!exact) result.hi[i] = 1 / (hi[i] + lo[i]);
    else store(result, i, value.set(1).divide(hi[i], lo[i]));
  return result;
}

/** What the columns that vary within groups leave of the response. 0 if that is only rounding. */
function leftWithin(within: WideArray, columns: readonly number[], { exact, magnitudes }: Moments): number {
  const last = columns.length - 1;
  const noise = (k: number): number => (exact ? 1e-26 : 1e-12) * magnitudes[columns[k]];
  const { remainders } = factorize(
    within,
    [...columns.keys()],
    exact,
    (k, left) => k < last && left > noise(k),
  );
  const { leftOver } = remainders[remainders.length - 1];
  return leftOver > noise(last) ? leftOver : 0;
}

/** It steps up to double-double where the groups take up nearly all of the response's variation. */
export function problemOf(system: System, groups: Groups, weights: Float64Array | undefined): Problem {
  const { layout, moments, solution, encoding } = system;
  const sums = groupSums(layout, system, groups, moments.exact, weights);
  const sizes = groupWeights(sums);
  const columns = usedColumns(system);
  const ofMeans = onUsedColumns(
    system,
    outerSum(sums, layout.basisSize, reciprocals(sizes, moments.exact), moments.exact),
  );
  const within = addInto(submatrix(moments.sums, columns), ofMeans, -1);
  const withinSquares = leftWithin(within, columns, moments);
  const isSlight = (squares: number): boolean =>
    squares * MOST_PLAIN_INFLATION < moments.magnitudes[responseColumn(system)];
  if (!moments.exact && isSlight(withinSquares)) {
    const exact = momentsOf(layout, system, true, weights);
    return problemOf({ ...system, moments: exact, solution: solveAll(exact, encoding) }, groups, weights);
  }
  const isDelicate = moments.exact && (solution.inflation > MOST_PLAIN_INFLATION || isSlight(withinSquares));
  return { system, sums, sizes: sizes.hi, within, withinSquares, isDelicate };
}
