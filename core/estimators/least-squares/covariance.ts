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

function robustCovariance(fit: LeastSquaresFit, errors: RobustErrors): Covariance {
  const shares = { scores: () => scores(fit), leverages: () => leverages(fit), size: fit.size };
  const found = sandwichCovariance(fit, shares, errors);
  const df = residualDf(fit);
  if (!found.clusters) return { ...found, df };
  return { ...found, scale: (found.scale * (fit.rows.length - 1)) / df, df: found.clusters - 1 };
}

/** s²(X′WX)⁻¹, or a sandwich. One over G clusters is multiplied by (n − 1)/(n − K), and has t on G − 1. */
export function covarianceOf(fit: LeastSquaresFit, errors?: RobustErrors): Covariance {
  const df = residualDf(fit);
  if (!errors || !df) return { matrix: fit.solution.inverse, scale: residualVariance(fit), df };
  return remember(covarianceOf, [fit, errors], () => robustCovariance(fit, errors));
}
