import { finiteOrNaN } from '../numeric/sums';
import { remember } from '../runtime/remember';
import { logJacobian } from './back-transform';
import type { Fit, Likelihood } from './fit';
import { observedValues } from './observed';

export interface Criteria {
  aic: number;
  bic: number;
}

/** As R's AIC() and BIC(). With Σ log|dz/dy| as `jacobian`, they are on y's own scale. */
export function criteriaOf(
  { logLikelihood, parameters }: Likelihood,
  rowCount: number,
  jacobian = 0,
): Criteria {
  const deviance = -2 * (logLikelihood + jacobian);
  return { aic: deviance + 2 * parameters, bic: deviance + Math.log(rowCount) * parameters };
}

/** Of the response as the formula has it. NaN for a fit without a likelihood. */
export const criteria = (fit: Fit, jacobian = 0): Criteria =>
  fit.likelihood ? criteriaOf(fit.likelihood(), fit.rows.length, jacobian) : { aic: NaN, bic: NaN };

/** Models of one response on the same rows share it. */
function jacobianOf(fit: Fit): number {
  const { scale } = fit.encoding;
  const { inner, power, outer } = scale;
  const y = observedValues(fit);
  const key = [y, inner.slope, inner.offset, power, outer.slope];
  return remember(jacobianOf, key, () => finiteOrNaN(logJacobian(scale, y)));
}

/** Moved to y's own scale, so that they compare across transforms. */
export const criteriaOnY = (fit: Fit): Criteria =>
  remember(criteriaOnY, [fit], () => criteria(fit, jacobianOf(fit)));
