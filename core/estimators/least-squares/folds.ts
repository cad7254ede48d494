import { isUntransformed } from '../../design/response';
import { centredProduct, meanOf, type Moments, momentsByGroup } from '../../linear/moments';
import { responseColumn } from '../../linear/system';
import { methodFor } from '../../model/back-transform';
import type { FoldShortcut } from '../../model/fit';
import type { BackTransform } from '../../model/method';
import type { Sums } from '../../model/metrics';
import { weightsOf } from '../../model/observed';
import { Wide } from '../../numeric/double-double';
import { packedIndex, packedLength } from '../../numeric/symmetric';
import { affordsEveryRow, foldGroups, type Folds } from '../../resample/folds';
import type { RowSet } from '../../table/rows';
import type { LeastSquaresFit } from './fit';
import { hasFixedSpan } from './fixed-span';
import { toResponseOf } from './predict';

/** Up to this many folds, and this many sums in all, one pass gathers every fold's cross-products. */
const MOST_FOLDS_AT_ONCE = 64;
const MOST_SUMS_AT_ONCE = 400_000;

function foldMoments(fit: LeastSquaresFit, folds: Folds, repeat: number): Moments[] {
  const { count } = folds;
  if (count > MOST_FOLDS_AT_ONCE || count * packedLength(fit.layout.basisSize) > MOST_SUMS_AT_ONCE) return [];
  return momentsByGroup(
    fit.layout,
    fit,
    fit.moments.exact,
    weightsOf(fit.plan, fit),
    foldGroups(folds, repeat),
  );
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
  without: (removed: RowSet, part?: Moments) => LeastSquaresFit,
): FoldShortcut {
  const reusesResiduals = methodFor(fit, method) === 'smearing' && !affordsEveryRow(folds);
  return {
    isExact: !reusesResiduals && hasFixedSpan(fit),
    forRepeat(repeat) {
      const parts = foldMoments(fit, folds, repeat);
      const smear = reusesResiduals ? toResponseOf(fit, method) : undefined;
      return ({ fold, rows }) => {
        const trained = without(rows, parts[fold]);
        const data = { table: fit.table, rows };
        return {
          predicted: () => (smear ? smear(trained.linear(data).fitted) : trained.predict(data, method)),
          sums: () => fromMoments(trained, parts[fold]),
        };
      };
    },
  };
}
