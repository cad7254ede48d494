import { isClustered, type RobustErrors } from '../../design/spec';
import { clustersOf } from '../../infer/clusters';
import { sandwichCovariance } from '../../infer/sandwich';
import { needsExactForms } from '../../linear/along-rows';
import type { Covariance } from '../../model/fit';
import { weightsOf } from '../../model/observed';
import { sum } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import { isNestedIn } from './absorbed/pairs';
import type { LeastSquaresFit } from './fit';
import { leverages, residualForm, residuals } from './per-row';
import { residualDf, residualVariance } from './statistics';

function scores(fit: LeastSquaresFit): Float64Array {
  const weights = weightsOf(fit.plan, fit);
  return weights ? residuals(fit).map((e, i) => weights[i] * e) : residuals(fit);
}

/** Each absorbed factor that is nested in a cluster lowers K by its levels less one. */
function nestedLevels({ absorbed, rows }: LeastSquaresFit, errors: RobustErrors): number {
  const found = isClustered(errors) ? clustersOf(errors, rows) : undefined;
  const ways = found && 'ways' in found ? found.ways : [];
  const nested = absorbed?.factors.filter((factor) => ways.some((way) => isNestedIn(factor, way))) ?? [];
  return sum(nested.map(({ count }) => count - 1));
}

function robustCovariance(fit: LeastSquaresFit, errors: RobustErrors): Covariance {
  const isPlain = fit.solution.sse > 0 && !needsExactForms({ ...fit.coefficients, layout: fit.layout }, fit);
  const streamed = isPlain ? { form: residualForm(fit), weights: weightsOf(fit.plan, fit) } : undefined;
  const shares = { scores: () => scores(fit), streamed, leverages: () => leverages(fit), size: fit.size };
  const found = sandwichCovariance(fit, shares, errors);
  const df = residualDf(fit);
  if (!found.clusters) return { ...found, df };
  return {
    ...found,
    scale: (found.scale * (fit.rows.length - 1)) / (df + nestedLevels(fit, errors)),
    df: found.clusters - 1,
  };
}

/** s²(X′WX)⁻¹, or a sandwich. One over G clusters is multiplied by (n − 1)/(n − K), and has t on G − 1. */
export function covarianceOf(fit: LeastSquaresFit, errors?: RobustErrors): Covariance {
  const df = residualDf(fit);
  if (!errors || !df) return { matrix: fit.solution.inverse, scale: residualVariance(fit), df };
  return remember(covarianceOf, [fit, errors], () => robustCovariance(fit, errors));
}
