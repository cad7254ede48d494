import type { RobustErrors } from '../../design/spec';
import { sandwichCovariance } from '../../infer/sandwich';
import type { Covariance } from '../../model/fit';
import { remember } from '../../runtime/remember';
import type { GlmFit } from './fit';
import { leverages, scores } from './per-row';
import { dispersion, estimatesDispersion, residualDf } from './statistics';

/** φ(X′WX)⁻¹ from the expected information, or White's sandwich. Tests are normal unless φ is estimated. */
export function covarianceOf(fit: GlmFit, errors?: RobustErrors): Covariance {
  const df = estimatesDispersion(fit) ? residualDf(fit) : Infinity;
  const matrix = fit.expected.solution.inverse;
  if (!errors) return { matrix, scale: dispersion(fit), df };
  if (!residualDf(fit)) return { matrix, scale: NaN, df };
  const shares = { scores: () => scores(fit), leverages: () => leverages(fit), size: fit.size };
  const system = { ...fit.problem, ...fit.expected };
  return remember(covarianceOf, [fit, errors], () => ({ ...sandwichCovariance(system, shares, errors), df }));
}
