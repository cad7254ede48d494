import { type Diagnostics, perRow } from '../../infer/checks/diagnostics';
import { modelledValues, weightsOf } from '../../model/observed';
import { sumOfSquares } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import type { PenalizedFit } from './fit';

/** On the scale of z, which for a logistic model is the probability. */
export const fittedValues = (fit: PenalizedFit): Float64Array =>
  remember(fittedValues, [fit], () =>
    fit.settings.family === 'logistic' ? fit.predict(fit, 'naive') : fit.linear(fit).fitted,
  );

/** z − fitted, not weighted. */
export const residualsOf = (fit: PenalizedFit): Float64Array =>
  remember(residualsOf, [fit], () => {
    const fitted = fittedValues(fit);
    return modelledValues(fit).map((z, i) => z - fitted[i]);
  });

/** A penalty has no leverages, so residuals are standardized by their root mean square alone. */
export function diagnosticsOf(fit: PenalizedFit): Diagnostics {
  const count = fit.rows.length;
  const residuals = (): Float64Array =>
    remember(diagnosticsOf, [fit], () => {
      const weights = weightsOf(fit.plan, fit);
      const plain = residualsOf(fit);
      return perRow(count, (i) => plain[i] * Math.sqrt(weights?.[i] ?? 1));
    });
  function standardized(): Float64Array {
    const weighted = residuals();
    const spread = Math.sqrt(sumOfSquares(weighted, 0) / count);
    return perRow(count, (i) => weighted[i] / spread);
  }
  const none = (): Float64Array => perRow(count, () => NaN);
  return {
    fit,
    fitted: () => fittedValues(fit),
    residuals,
    standardized,
    studentized: none,
    leverages: none,
    cooks: none,
  };
}
