import { designColumns } from '../../design/design-rows';
import { formsOnRows } from '../../linear/along-rows';
import { methodFor, smeared } from '../../model/back-transform';
import { MOST_EXACT_SMEARING } from '../../model/smearing-grid';
import type { LeaveOneOut } from '../../model/fit';
import type { BackTransform } from '../../model/method';
import { modelledValues } from '../../model/observed';
import { asOneBlock } from '../../model/own-predictions';
import { copyOf, store, Wide, wideArray } from '../../numeric/double-double';
import { timesTransposed, unpacked } from '../../numeric/symmetric';
import { checkpoint } from '../../runtime/host';
import { remember } from '../../runtime/remember';
import type { LeastSquaresFit } from './fit';
import { hasFixedSpan } from './fixed-span';
import { predictionBlocks } from './own-rows';
import { leverages, residuals } from './per-row';

/** The hat matrix, row by row: hᵢⱼ = xⱼ′(X′X)⁻¹xᵢ. */
function hatRows(fit: LeastSquaresFit): Float64Array[] {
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
  return formsOnRows(fit.coefficients, fit, forms);
}

/** Duan's estimate with each deleted fit's own residuals. */
function bySmearing(fit: LeastSquaresFit): Float64Array {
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

/** By the one-pass formulas. Smearing needs each deleted fit's residuals, which takes rows² time. */
export function leaveOneOut(fit: LeastSquaresFit, method: BackTransform): LeaveOneOut {
  const smears = methodFor(fit, method) === 'smearing';
  const isExact = !(smears && fit.rows.length > MOST_EXACT_SMEARING) && hasFixedSpan(fit);
  if (!smears || fit.rows.length > MOST_EXACT_SMEARING)
    return { isExact, blocks: () => predictionBlocks(fit, method, true) };
  return { isExact, blocks: () => asOneBlock(remember(bySmearing, [fit], () => bySmearing(fit))) };
}

/** The other rows' residuals in the fit without row i: eⱼ + hᵢⱼeᵢ/(1 − hᵢ). */
function deletedResiduals(e: Float64Array, hat: Float64Array, i: number, deleted: number): Float64Array {
  const others = new Float64Array(e.length - 1);
  for (let j = 0; j < e.length; j++) if (j !== i) others[j < i ? j : j - 1] = e[j] + hat[j] * deleted;
  return others;
}
