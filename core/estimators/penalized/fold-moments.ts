import { type Moments, momentsByGroup, momentsOf, momentsOfSets, momentsWithout } from '../../linear/moments';
import { weightsOf } from '../../model/observed';
import { copyOf } from '../../numeric/double-double';
import { indices } from '../../numeric/sums';
import { addInto, packedIndex, packedLength } from '../../numeric/symmetric';
import { eachFold, foldGroups, type Folds, splitOf } from '../../resample/folds';
import type { RowSet } from '../../table/rows';
import type { Design } from './problem';

/** Up to this many folds and sums, one pass gathers every fold's. Up to the last limit, they are kept together. */
const MOST_FOLDS_AT_ONCE = 64;
const MOST_SUMS_AT_ONCE = 400_000;
const MOST_KEPT_SUMS = 3e6;

export const momentsOn = ({ plan, layout, table }: Design, rows: RowSet): Moments =>
  momentsOf(layout, { table, rows }, false, weightsOf(plan, { table, rows }));

function* oneByOne(design: Design, folds: Folds, repeat: number): Generator<Moments> {
  for (const { rows } of eachFold(folds, repeat)) yield momentsOn(design, rows);
}

/** Each fold's cross-products, unless they would not cover the rows or would take too much room. */
export function keptParts(design: Design, folds: Folds, repeat: number): Moments[] | undefined {
  const sums = folds.count * packedLength(design.layout.basisSize);
  if (folds.forward || sums > MOST_KEPT_SUMS || folds.count > MOST_FOLDS_AT_ONCE) return undefined;
  const { layout, table, plan, weights } = design;
  if (sums <= MOST_SUMS_AT_ONCE)
    return momentsByGroup(layout, design, false, weights, foldGroups(folds, repeat));
  const sets = Array.from(eachFold(folds, repeat), ({ rows }) => ({
    rows,
    weights: weightsOf(plan, { table, rows }),
  }));
  return momentsOfSets(layout, table, sets);
}

export function totalOf([first, ...others]: readonly Moments[]): Moments {
  const sums = others.reduce((total, part) => addInto(total, part.sums), copyOf(first.sums));
  return {
    ...first,
    sums,
    rowCount: others.reduce((count, part) => count + part.rowCount, first.rowCount),
    magnitudes: indices(first.size).map((column) => sums.hi[packedIndex(column, column)]),
  };
}

export interface SplitMoments {
  training: Moments;
  testing: Moments;
  fold: number;
  repeat: number;
}

/** A fold's training sums are the total less its own. `first` has the first repeat's, if they are known. */
export function* eachSplit(
  design: Design,
  folds: Folds,
  total: Moments,
  first?: Moments[],
): Generator<SplitMoments> {
  for (const repeat of indices(folds.assignments.length)) {
    const parts = (repeat ? undefined : first) ?? keptParts(design, folds, repeat);
    let fold = 0;
    for (const testing of parts ?? oneByOne(design, folds, repeat)) {
      const training = folds.forward
        ? momentsOn(design, splitOf(folds, fold).training)
        : momentsWithout(total, testing);
      yield { training, testing, fold: fold++, repeat };
    }
  }
}
