import type { RobustErrors } from '../../design/spec';
import { sandwichCovariance } from '../../infer/sandwich';
import type { Covariance } from '../../model/fit';
import { weightsOf } from '../../model/observed';
import { remember } from '../../runtime/remember';
import type { LeastSquaresFit } from './fit';
import { leverages, residuals } from './per-row';
import { residualDf, residualVariance } from './statistics';

function scores(fit: LeastSquaresFit): Float64Array {
  const weights = weightsOf(fit.plan, fit);
  return weights ? residuals(fit).map((e, i) => weights[i] * e) : residuals(fit);
}

/** s²(X′WX)⁻¹, or White's sandwich. */
export function covarianceOf(fit: LeastSquaresFit, errors?: RobustErrors): Covariance {
  const df = residualDf(fit);
  if (!errors || !df) return { matrix: fit.solution.inverse, scale: residualVariance(fit), df };
  const shares = { scores: () => scores(fit), leverages: () => leverages(fit), size: fit.size };
  return remember(covarianceOf, [fit, errors], () => ({ ...sandwichCovariance(fit, shares, errors), df }));
}
