import type { RobustErrors } from '../design/spec';
import { sandwich, submatrix } from '../numeric/symmetric';
import { createMemo } from '../runtime/memo';
import { sharedFloats } from '../runtime/shared';
import { type Covariance, ordinaryCovariance } from './combination';
import { type Fit, weightsOf } from './fit';
import { momentsOf } from './moments';
import { leverages, residuals } from './per-row';
import { rank, residualDf } from './statistics';

const LEVERAGE_POWERS: Record<RobustErrors, number> = { hc0: 0, hc1: 0, hc2: 1, hc3: 2 };
const remembered = createMemo<Covariance>(8);

/**
 * White's sandwich (X′WX)⁻¹ Σ(wᵢeᵢ)²xᵢxᵢ′/(1 − hᵢ)ᵏ (X′WX)⁻¹, or the ordinary covariance without a `kind`.
 * HC2 and HC3 do not exist when a row has leverage 1; the scale is then NaN.
 */
export function covarianceFor(fit: Fit, kind?: RobustErrors): Covariance {
  const ordinary = ordinaryCovariance(fit);
  if (!kind || !residualDf(fit)) return ordinary;
  return remembered([fit, kind], () => {
    const power = LEVERAGE_POWERS[kind];
    const h = power ? leverages(fit) : undefined;
    if (h?.includes(1)) return { ...ordinary, scale: NaN };
    const [e, w] = [residuals(fit), weightsOf(fit.plan, fit)];
    const weights = sharedFloats(e.length);
    for (let i = 0; i < e.length; i++) {
      const rest = h ? 1 - h[i] : 1;
      weights[i] = (w ? w[i] * e[i] : e[i]) ** 2 / (power === 2 ? rest * rest : rest);
    }
    const { exact } = fit.moments;
    const meat = submatrix(momentsOf(fit.layout, fit, exact, weights).sums, fit.solution.kept);
    const scale = kind === 'hc1' ? fit.rows.length / residualDf(fit) : 1;
    return { matrix: sandwich(fit.solution.inverse, meat, rank(fit), exact), scale };
  });
}
