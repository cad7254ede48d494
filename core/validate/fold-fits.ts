import { type Fit, fitRows, fitWithout, weightsOf } from '../fit/fit';
import { hasFixedSpan } from '../fit/fixed-span';
import { type Moments, momentsByGroup } from '../fit/moments';
import { unlessRefused } from '../notice/notice';
import { countsOf } from '../numeric/sums';
import { packedLength } from '../numeric/symmetric';
import { checkpoint } from '../runtime/host';
import { sharedIndices } from '../runtime/shared';
import type { RowSet } from '../table/rows';
import { type Folds, splitOf } from './folds';
import { inGroupOrder } from './groups';

/** Up to this many folds, and this many sums in all, one pass gathers every fold's cross-products. */
const MOST_FOLDS_AT_ONCE = 64;
const MOST_SUMS_AT_ONCE = 400_000;

/** Work over all the training rows is done for every fold only while it stays linear in rows, or small. */
export const affordsEveryRow = ({ rows, count }: Folds): boolean => count <= 20 || rows.length * count <= 4e6;

export interface FoldFit {
  fold: number;
  /** The fold's rows, and their places among the fit's. */
  rows: RowSet;
  places: Uint32Array;
  /** Fitted to all the other rows. Undefined if those cannot be fitted. */
  trained: Fit | undefined;
  /** The fold's own cross-products, where they are at hand and in `trained`'s columns. */
  moments?: Moments;
}

/** Each fold of one repeat with the fit that did not see it: by subtraction, unless learned centres need a real refit. */
export function* foldFits(fit: Fit, folds: Folds, repeat: number): Generator<FoldFit> {
  const { count, assignments } = folds;
  const groups = { count, codes: assignments[repeat], sizes: countsOf(assignments[repeat], count) };
  const refits = affordsEveryRow(folds) && !hasFixedSpan(fit);
  const isAtOnce =
    !refits && count <= MOST_FOLDS_AT_ONCE && count * packedLength(fit.layout.basisSize) <= MOST_SUMS_AT_ONCE;
  const parts = isAtOnce
    ? momentsByGroup(fit.layout, fit, fit.moments.exact, weightsOf(fit.plan, fit), groups)
    : [];
  const order = inGroupOrder(groups);
  const ordered = sharedIndices(order.length);
  for (let i = 0; i < order.length; i++) ordered[i] = fit.rows[order[i]];
  for (let fold = 0, from = 0; fold < count; from += groups.sizes[fold++]) {
    checkpoint({ label: 'Cross-validating', fraction: (repeat + fold / count) / assignments.length });
    const [places, rows] = [order, ordered].map((all) => all.subarray(from, from + groups.sizes[fold]));
    const trained = refits
      ? unlessRefused(() => fitRows(fit.plan, splitOf(folds, fold, repeat).training))
      : fitWithout(fit, rows, parts[fold]);
    yield { fold, rows, places, moments: parts[fold], trained };
  }
}
