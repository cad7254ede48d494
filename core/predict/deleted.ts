import { designColumns } from '../design/design-rows';
import { type Fit, fitRows, weightsOf } from '../fit/fit';
import { hasFixedSpan } from '../fit/fixed-span';
import { formsOnRows, leverages, modelledValues, rememberPerRow, residuals } from '../fit/per-row';
import { residualDf } from '../fit/statistics';
import { attempt, InputError } from '../notice/notice';
import { store, Wide, wideArray } from '../numeric/double-double';
import { timesTransposed, unpacked } from '../numeric/symmetric';
import { copyOf } from '../numeric/workspace';
import { checkpoint } from '../runtime/host';
import { filterRows } from '../table/rows';
import { backTransformer, methodFor, MOST_EXACT_SMEARING, smeared } from './back-transform';
import type { BackTransform } from './method';
import { finiteOrNaN, predictRows } from './predict';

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
    const refit = attempt(() =>
      fitRows(
        fit.plan,
        filterRows(fit.rows, (other) => other !== row),
      ),
    );
    if (refit instanceof InputError) return NaN;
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

/**
 * ŷ₍ᵢ₎: each row's prediction, on y's scale, from the fit without that row. NaN where there is none.
 * m₍ᵢ₎ = zᵢ − eᵢ/(1 − hᵢ) and s²₍ᵢ₎ = (SSE − wᵢeᵢ²/(1 − hᵢ))/(df − 1), so no refit is needed.
 */
export function deletedPredictions(fit: Fit, asked: BackTransform): Float64Array {
  const method = methodFor(fit, asked);
  return rememberPerRow(fit, `deleted ${method}`, () => {
    if (fit.rows.length <= MOST_REAL_REFITS && !hasFixedSpan(fit)) return byRefitting(fit, method);
    const [h, e, z, weights] = [
      leverages(fit),
      residuals(fit),
      modelledValues(fit),
      weightsOf(fit.plan, fit),
    ];
    const hat = method === 'smearing' && h.length <= MOST_EXACT_SMEARING ? hatRows(fit) : undefined;
    const toResponse = backTransformer(fit, method);
    const { sse } = fit.solution;
    const df = residualDf(fit) > 1 ? residualDf(fit) - 1 : NaN;
    const isForecast = method === 'forecast';
    const predicted = new Float64Array(h.length);
    for (let i = 0; i < h.length; i++) {
      const deleted = h[i] < 1 ? e[i] / (1 - h[i]) : NaN;
      if (hat) {
        predicted[i] = finiteOrNaN(
          smeared(fit.encoding.scale, deletedResiduals(e, hat[i], i, deleted))(z[i] - deleted),
        );
        continue;
      }
      const weight = weights ? weights[i] : 1;
      const variance = Math.max(0, sse - weight * e[i] * deleted) / df / weight;
      predicted[i] = finiteOrNaN(toResponse(z[i] - deleted, isForecast ? variance / (1 - h[i]) : variance));
    }
    return predicted;
  });
}

/** The other rows' residuals in the fit without row i: eⱼ + hᵢⱼeᵢ/(1 − hᵢ). */
function deletedResiduals(e: Float64Array, hat: Float64Array, i: number, deleted: number): Float64Array {
  const others = new Float64Array(e.length - 1);
  for (let j = 0; j < e.length; j++) if (j !== i) others[j < i ? j : j - 1] = e[j] + hat[j] * deleted;
  return others;
}
