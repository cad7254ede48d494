import { isUntransformed } from '../../design/response';
import { centredProduct, meanOf, type Moments, momentsByGroup } from '../../linear/moments';
import { type LeftOut, solveWithoutSets } from '../../linear/left-out';
import { responseColumn } from '../../linear/system';
import { methodFor } from '../../model/back-transform';
import type { FoldShortcut } from '../../model/fit';
import type { BackTransform } from '../../model/method';
import type { Sums } from '../../model/metrics';
import { weightsOf } from '../../model/observed';
import { Wide } from '../../numeric/double-double';
import { packedIndex, packedLength } from '../../numeric/symmetric';
import { affordsEveryRow, eachFold, foldGroups, type Folds } from '../../resample/folds';
import type { RowSet } from '../../table/rows';
import type { LeastSquaresFit } from './fit';
import { hasFixedSpan } from './fixed-span';
import { toResponseOf } from './predict';

/** Up to this many folds, and this many sums in all, one pass gathers every fold's cross-products. */
const MOST_FOLDS_AT_ONCE = 64;
const MOST_SUMS_AT_ONCE = 400_000;
/** From this many columns, the folds are solved on all the threads: as many at a time as have this many sums. */
const LEAST_SHARED_COLUMNS = 150;
const MOST_SUMS_SHARED = 5e6;
const MOST_FOLDS_SHARED = 16;

type ByFold = (fold: number) => LeftOut | undefined;

function sharedOut(fit: LeastSquaresFit, folds: Folds, repeat: number): ByFold {
  const { layout, table, plan, moments: total } = fit;
  const size = Math.min(MOST_FOLDS_SHARED, Math.max(2, Math.floor(MOST_SUMS_SHARED / total.sums.hi.length)));
  const all = [...eachFold(folds, repeat)];
  let batch = { from: -1, results: [] as LeftOut[] };
  return (fold) => {
    const from = fold - (fold % size);
    if (from !== batch.from) {
      const sets = all
        .slice(from, from + size)
        .map(({ rows }) => ({ rows, weights: weightsOf(plan, { table, rows }) }));
      batch = {
        from,
        results: solveWithoutSets({ layout, table, total, response: responseColumn(fit), sets }),
      };
    }
    return batch.results[fold - from];
  };
}

function leftOutOf(fit: LeastSquaresFit, folds: Folds, repeat: number): ByFold {
  const { count } = folds;
  const { layout, moments, plan } = fit;
  if (count <= MOST_FOLDS_AT_ONCE && count * packedLength(layout.basisSize) <= MOST_SUMS_AT_ONCE) {
    const parts = momentsByGroup(layout, fit, moments.exact, weightsOf(plan, fit), foldGroups(folds, repeat));
    return (fold) => ({ part: parts[fold] });
  }
  return moments.size < LEAST_SHARED_COLUMNS ? () => undefined : sharedOut(fit, folds, repeat);
}

/** Σ(y − x′b)² = v′Mv over the rows of `moments`, with v = (−b, 1). */
function squaredErrors(trained: LeastSquaresFit, { sums }: Moments): number {
  const { kept, coefficients } = trained.solution;
  const columns = [...kept, responseColumn(trained)];
  const hi = [...coefficients.hi, -1];
  const lo = [...coefficients.lo, 0];
  const total = new Wide().set(0);
  const row = new Wide();
  columns.forEach((first, a) => {
    row.set(0);
    columns.forEach((second, b) => {
      const at = packedIndex(first, second);
      row.addProduct(hi[b], lo[b], sums.hi[at], sums.lo[at]);
    });
    total.addProduct(hi[a], lo[a], row.hi, row.lo);
  });
  return Math.max(0, total.hi);
}

/** A fold's sums without reading a row, if y is fitted as it is and rounding cannot show. */
function fromMoments(trained: LeastSquaresFit, moments?: Moments): Sums | undefined {
  if (!moments || trained.moments.exact || trained.solution.aliased.length) return undefined;
  const { spec, offset } = trained.plan;
  if (spec.weights !== undefined || offset || !isUntransformed(trained.encoding.scale)) return undefined;
  const y = responseColumn(trained);
  const shift = meanOf(moments, y) - meanOf(trained.moments, y);
  return {
    count: moments.rowCount,
    squared: squaredErrors(trained, moments),
    baseline: centredProduct(moments, y, y) + moments.rowCount * shift * shift,
  };
}

/** Each fold's fit is the full fit less that fold's cross-products. */
export function leaveFoldsOut(
  fit: LeastSquaresFit,
  folds: Folds,
  method: BackTransform,
  without: (removed: RowSet, known?: LeftOut) => LeastSquaresFit,
): FoldShortcut {
  const reusesResiduals = methodFor(fit, method) === 'smearing' && !affordsEveryRow(folds);
  return {
    isExact: !reusesResiduals && hasFixedSpan(fit),
    forRepeat(repeat) {
      const leftOut = leftOutOf(fit, folds, repeat);
      const smear = reusesResiduals ? toResponseOf(fit, method) : undefined;
      return ({ fold, rows }) => {
        const known = leftOut(fold);
        const trained = without(rows, known);
        const data = { table: fit.table, rows };
        return {
          predicted: () => (smear ? smear(trained.linear(data).fitted) : trained.predict(data, method)),
          sums: () => fromMoments(trained, known?.part),
        };
      };
    },
  };
}
