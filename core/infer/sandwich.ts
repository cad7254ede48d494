import type { RobustErrors } from '../design/spec';
import { momentsOf } from '../linear/moments';
import type { System } from '../linear/system';
import type { Covariance } from '../model/fit';
import { sandwich, submatrix } from '../numeric/symmetric';
import { sharedFloats } from '../runtime/shared';

const LEVERAGE_POWERS: Record<RobustErrors, number> = { hc0: 0, hc1: 0, hc2: 1, hc3: 2 };

/** What each row adds to the normal equations, per unit of its design row, and its leverage. */
interface RowShares {
  scores(): Float64Array;
  leverages(): Float64Array;
  /** How many coefficients the fit spends. */
  size: number;
}

/**
 * White's (X′WX)⁻¹ Σsᵢ²xᵢxᵢ′/(1 − hᵢ)ᵏ (X′WX)⁻¹, where the score sᵢ is wᵢeᵢ.
 * HC2 and HC3 do not exist when a row has leverage 1; the scale is then NaN.
 */
export function sandwichCovariance(
  system: System,
  shares: RowShares,
  errors: RobustErrors,
): Omit<Covariance, 'df'> {
  const { layout, moments, solution, rows } = system;
  const power = LEVERAGE_POWERS[errors];
  const h = power ? shares.leverages() : undefined;
  if (h?.includes(1)) return { matrix: solution.inverse, scale: NaN };
  const scores = shares.scores();
  const weights = sharedFloats(rows.length);
  for (let i = 0; i < weights.length; i++) {
    const rest = h ? 1 - h[i] : 1;
    weights[i] = scores[i] ** 2 / (power === 2 ? rest * rest : rest);
  }
  const size = solution.kept.length;
  const meat = submatrix(momentsOf(layout, system, moments.exact, weights).sums, solution.kept);
  return {
    matrix: sandwich(solution.inverse, meat, size, moments.exact),
    scale: errors === 'hc1' ? rows.length / (rows.length - shares.size) : 1,
  };
}
