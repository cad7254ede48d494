import { designColumns } from '../design/design-rows';
import { type Fit, fitRows } from '../fit/fit';
import { hasFixedSpan } from '../fit/fixed-span';
import { formsOnRows, leverages, modelledValues, rememberPerRow, residuals } from '../fit/per-row';
import { unlessRefused } from '../notice/notice';
import { copyOf, store, Wide, wideArray } from '../numeric/double-double';
import { timesTransposed, unpacked } from '../numeric/symmetric';
import { checkpoint } from '../runtime/host';
import { filterRows } from '../table/rows';
import { methodFor, MOST_EXACT_SMEARING, smeared } from './back-transform';
import type { BackTransform } from './method';
import { gathered, type PredictionBlocks, predictionBlocks } from './own-rows';
import { predictRows } from './predict';

const MOST_REAL_REFITS = 1_000;

/** Whether `deletedPredictions` reuses something of the full fit, because exact refits would take rows² time. */
export function isJackknifeApproximate(fit: Fit, method: BackTransform): boolean {
  const count = fit.rows.length;
  if (methodFor(fit, method) === 'smearing' && count > MOST_EXACT_SMEARING) return true;
  return count > MOST_REAL_REFITS && !hasFixedSpan(fit);
}

function byRefitting(fit: Fit, method: BackTransform): Float64Array {
  return Float64Array.from(fit.rows, (row, i) => {
    checkpoint({ label: 'Leaving out each row', fraction: i / fit.rows.length });
    const refit = unlessRefused(() =>
      fitRows(
        fit.plan,
        filterRows(fit.rows, (other) => other !== row),
      ),
    );
    if (!refit) return NaN;
    return predictRows(refit, { table: fit.table, rows: fit.rows.subarray(i, i + 1) }, method).predicted[0];
  });
}

/** The hat matrix, row by row: hᵢⱼ = xⱼ′(X′X)⁻¹xᵢ. */
function hatRows(fit: Fit): Float64Array[] {
  const { kept, inverse } = fit.solution;
  const columns = designColumns(fit.encoding, fit);
  const design = wideArray(fit.rows.length * kept.length);
  const value = new Wide();
  kept.forEach((column, k) =>
    columns[column].forEach((x, i) =>
      store(design, i * kept.length + k, value.set(x).add(-fit.moments.shifts[column])),
    ),
  );
  const solved = timesTransposed(design, unpacked(inverse, kept.length), kept.length, fit.moments.exact);
  const forms = Array.from(fit.rows, (_, i) => ({
    kind: 'linear' as const,
    columns: kept,
    weights: copyOf(solved, i * kept.length, (i + 1) * kept.length),
  }));
  return formsOnRows(fit, fit.layout, fit, forms);
}

/** Duan's estimate with each deleted fit's own residuals. */
function bySmearing(fit: Fit): Float64Array {
  const [h, e, z] = [leverages(fit), residuals(fit), modelledValues(fit)];
  return Float64Array.from(hatRows(fit), (hat, i) => {
    checkpoint();
    const deleted = h[i] < 1 ? e[i] / (1 - h[i]) : NaN;
    return smeared(
      fit.encoding.scale,
      deletedResiduals(e, hat, i, deleted),
    )(Float64Array.of(z[i] - deleted))[0];
  });
}

/** For a small fit that the one-pass formulas do not suit. */
function slowWay(fit: Fit, method: BackTransform): (() => Float64Array) | undefined {
  if (fit.rows.length <= MOST_REAL_REFITS && !hasFixedSpan(fit)) return () => byRefitting(fit, method);
  if (methodFor(fit, method) === 'smearing' && fit.rows.length <= MOST_EXACT_SMEARING)
    return () => bySmearing(fit);
  return undefined;
}

/** ŷ₍ᵢ₎: each row's prediction, on y's scale, from the fit without that row. NaN where there is none. */
export const deletedPredictions = (fit: Fit, method: BackTransform): Float64Array =>
  rememberPerRow(
    fit,
    `deleted ${methodFor(fit, method)}`,
    () => slowWay(fit, method)?.() ?? gathered(predictionBlocks(fit, method, true), fit.rows.length),
  );

export const deletedBlocks = (fit: Fit, method: BackTransform): PredictionBlocks =>
  slowWay(fit, method)
    ? (visit) => visit(deletedPredictions(fit, method), 0)
    : predictionBlocks(fit, method, true);

/** The other rows' residuals in the fit without row i: eⱼ + hᵢⱼeᵢ/(1 − hᵢ). */
function deletedResiduals(e: Float64Array, hat: Float64Array, i: number, deleted: number): Float64Array {
  const others = new Float64Array(e.length - 1);
  for (let j = 0; j < e.length; j++) if (j !== i) others[j < i ? j : j - 1] = e[j] + hat[j] * deleted;
  return others;
}
