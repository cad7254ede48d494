import { spreadsToLeverages } from '../../linear/along-rows';
import { checkpoint } from '../../runtime/host';
import { remember } from '../../runtime/remember';
import { emptyRow, type Row } from './family';
import type { GlmFit } from './fit';
import { dispersion } from './statistics';

// One value per row of the fit. They are remembered, and not to be written to.
// A separated row is fitted perfectly and has no weight left, so its residuals, leverage and influence are 0.

/** η, offset included. It is infinite on a separated row. */
export const linearPredictors = (fit: GlmFit): Float64Array =>
  remember(linearPredictors, [fit], () => fit.linear(fit).fitted);

function perRow(fit: GlmFit, figure: (row: Row, weight: number) => number): Float64Array {
  checkpoint();
  const { y, weights } = fit.problem;
  const row = emptyRow();
  return linearPredictors(fit).map((eta, i) => {
    if (!Number.isFinite(eta)) return 0;
    row.y = y[i];
    row.eta = eta;
    fit.family.weigh(row);
    return figure(row, weights ? weights[i] : 1);
  });
}

/** Each row's share of the likelihood's slope in η, at dispersion 1. */
export const scores = (fit: GlmFit): Float64Array => perRow(fit, ({ score }, weight) => weight * score);

/** The weights of the last least-squares step. */
export const workingWeights = (fit: GlmFit): Float64Array =>
  remember(workingWeights, [fit], () => perRow(fit, ({ information }, weight) => weight * information));

/** (y − μ)√(w/V(μ)). */
export const pearsonResiduals = (fit: GlmFit): Float64Array =>
  remember(pearsonResiduals, [fit], () =>
    perRow(fit, ({ score, information }, weight) => score * Math.sqrt(weight / information)),
  );

export const devianceResiduals = (fit: GlmFit): Float64Array =>
  remember(devianceResiduals, [fit], () =>
    perRow(
      fit,
      ({ score, deviance }, weight) => Math.sign(score) * Math.sqrt(weight * Math.max(0, deviance)),
    ),
  );

/** hᵢ = wᵢxᵢ′(X′WX)⁻¹xᵢ with the working weights, which differ from one response to the next. */
export const leverages = (fit: GlmFit): Float64Array =>
  remember(leverages, [fit], () => {
    const spreads = fit.linear(fit, fit.expected.solution.inverse).spread.map((spread) => spread || 0);
    return spreadsToLeverages(spreads, workingWeights(fit));
  });

/** As R's cooks.distance(). NaN for a row of leverage 1. */
export const cooksDistances = (fit: GlmFit): Float64Array =>
  remember(cooksDistances, [fit], () => {
    const residuals = pearsonResiduals(fit);
    const scale = dispersion(fit) * fit.size;
    return leverages(fit).map((h, i) => (h < 1 && scale ? ((residuals[i] / (1 - h)) ** 2 * h) / scale : NaN));
  });
