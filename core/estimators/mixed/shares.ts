import { linearPredictor } from '../../model/linear-predictor';
import { sumOfSquares } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import type { MixedFit } from './fit';

/** Of a row of the mean weight, so that the weights' scale does not matter. */
export const usualVariance = (fit: MixedFit): number =>
  (fit.residualVariance * fit.rows.length) / fit.coefficients.totalWeight;

/** The intraclass correlation: the groups' share of the variance that the terms leave. */
export const groupShare = (fit: MixedFit): number =>
  fit.groupVariance / (fit.groupVariance + usualVariance(fit));

/** Nakagawa and Schielzeth's R²: the share of the whole variance that is the terms', and that is theirs or the groups'. */
export function explainedShares(fit: MixedFit): Record<'marginal' | 'conditional', number> {
  return remember(explainedShares, [fit], () => {
    const terms = sumOfSquares(linearPredictor(fit, fit).fitted) / (fit.rows.length - 1);
    const total = terms + fit.groupVariance + usualVariance(fit);
    return { marginal: terms / total, conditional: (terms + fit.groupVariance) / total };
  });
}
