import { type Diagnostics, perRow } from '../../infer/checks/diagnostics';
import { cooksFrom } from '../../infer/checks/unusual-rows';
import { formsOnRows, spreadForm, spreadsToLeverages } from '../../linear/along-rows';
import { modelledValues, weightsOf } from '../../model/observed';
import { remember } from '../../runtime/remember';
import { filterRows, type RowSet } from '../../table/rows';
import type { RobustFit } from './fit';

// One value per row of the fit, on the model's scale. They are remembered, and not to be written to.

export const fittedValues = (fit: RobustFit): Float64Array =>
  remember(fittedValues, [fit], () => fit.linear(fit).fitted);

/** z − fitted, not weighted. */
export const residuals = (fit: RobustFit): Float64Array =>
  remember(residuals, [fit], () => {
    const z = modelledValues(fit);
    const fitted = fittedValues(fit);
    return perRow(z.length, (i) => z[i] - fitted[i]);
  });

/** √w·e. With no scale, what is only rounding is 0. */
export const weightedResiduals = (fit: RobustFit): Float64Array =>
  remember(weightedResiduals, [fit], () => {
    const e = residuals(fit);
    const weights = weightsOf(fit.plan, fit);
    return perRow(e.length, (i) => {
      const r = weights ? e[i] * Math.sqrt(weights[i]) : e[i];
      return fit.scale || Math.abs(r) > fit.limit ? r : 0;
    });
  });

/** In scales. NaN if the scale is 0. */
export const scaledResiduals = (fit: RobustFit): Float64Array =>
  remember(scaledResiduals, [fit], () => {
    const r = weightedResiduals(fit);
    return perRow(r.length, (i) => r[i] / (fit.scale || NaN));
  });

/** ψ: each weighted residual, cut off at the limit. */
export const clippedResiduals = (fit: RobustFit): Float64Array =>
  remember(clippedResiduals, [fit], () => {
    const r = weightedResiduals(fit);
    return perRow(r.length, (i) => Math.max(-fit.limit, Math.min(fit.limit, r[i])));
  });

/** Huber's min(1, k·s/|√w·e|), apart from any weights of the user's. */
export const robustWeights = (fit: RobustFit): Float64Array =>
  remember(robustWeights, [fit], () => {
    const r = weightedResiduals(fit);
    const kept = fit.scale ? fit.limit : 0;
    return perRow(r.length, (i) => (Math.abs(r[i]) <= fit.limit ? 1 : kept / Math.abs(r[i])));
  });

export function rowsBelow(fit: RobustFit, weight: number): RowSet {
  const weights = robustWeights(fit);
  return remember(rowsBelow, [fit, weight], () => filterRows(fit.rows, (_, i) => weights[i] < weight));
}

/** Those of the design, as for least squares. */
export const leverages = (fit: RobustFit): Float64Array =>
  remember(leverages, [fit], () => {
    const [h] = formsOnRows(fit.coefficients, fit, [
      spreadForm(fit.coefficients, fit.start.solution.inverse),
    ]);
    return spreadsToLeverages(h, weightsOf(fit.plan, fit));
  });

/** No one row moves the scale much, so the studentized residuals are the standardized ones. */
export const diagnosticsOf = (fit: RobustFit): Diagnostics => ({
  fit,
  fitted: () => fittedValues(fit),
  residuals: () => weightedResiduals(fit),
  standardized: () => scaledResiduals(fit),
  studentized: () => scaledResiduals(fit),
  leverages: () => leverages(fit),
  cooks: () =>
    cooksFrom(
      leverages(fit),
      clippedResiduals(fit).map((psi) => psi / fit.scale),
      fit.size,
    ),
});
