import {
  type ClusteredErrors,
  isClustered,
  type NeweyWestErrors,
  type RobustErrors,
  type WhiteErrors,
} from '../design/spec';
import { clusterProducts, type Scores } from '../linear/cluster-scores';
import { momentsOf, totalWeight } from '../linear/moments';
import type { System } from '../linear/system';
import type { Covariance } from '../model/fit';
import { addInto, packedIndex, sandwich, submatrix } from '../numeric/symmetric';
import { sharedFloats } from '../runtime/shared';
import { clustersOf } from './clusters';
import { lagOf, orderFault, ranksInTime } from './newey-west';

const LEVERAGE_POWERS: Record<WhiteErrors, number> = { hc0: 0, hc1: 0, hc2: 1, hc3: 2 };

/** What each row adds to the normal equations, per unit of its design row, and its leverage. */
interface RowShares {
  scores(): Float64Array;
  /** The same, for a pass that can form them as it goes. */
  streamed?: Scores;
  leverages(): Float64Array;
  /** How many coefficients the fit spends. */
  size: number;
}

type Sandwich = Omit<Covariance, 'df'>;

/**
 * White's (X′WX)⁻¹ Σsᵢ²xᵢxᵢ′/(1 − hᵢ)ᵏ (X′WX)⁻¹, where the score sᵢ is wᵢeᵢ.
 * HC2 and HC3 do not exist when a row has leverage 1, or none is known; the scale is then NaN.
 */
function whiteCovariance(system: System, shares: RowShares, errors: WhiteErrors): Sandwich {
  const { layout, moments, solution, rows } = system;
  const power = LEVERAGE_POWERS[errors];
  const h = power ? shares.leverages() : undefined;
  if (h?.includes(1) || h?.includes(NaN)) return { matrix: solution.inverse, scale: NaN };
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

/** The sandwich over clusters, times G/(G − 1). By two columns it is A + B − both, and G is the smaller count. */
function clusteredCovariance(system: System, shares: RowShares, errors: ClusteredErrors): Sandwich {
  const { moments, solution, rows } = system;
  const found = clustersOf(errors, rows);
  if ('fault' in found) return { matrix: solution.inverse, scale: NaN };
  const { ways, both, count } = found;
  const scores = shares.streamed ?? shares.scores();
  const byWay = ways.map((way) => clusterProducts(system, scores, way));
  const meat = byWay.map(({ products }) => products).reduce((a, b) => addInto(a, b));
  // Where each cluster has its own coefficients and nothing else varies, the scores cancel and leave only rounding.
  const least = (1e-20 * byWay[0].squares) / totalWeight(moments);
  if (!both && solution.kept.every((j) => meat.hi[packedIndex(j, j)] < least * moments.magnitudes[j]))
    return { matrix: solution.inverse, scale: NaN };
  if (both) addInto(meat, clusterProducts(system, scores, both).products, -1);
  return {
    matrix: sandwich(solution.inverse, submatrix(meat, solution.kept), solution.kept.length, moments.exact),
    scale: count / (count - 1),
    clusters: count,
    mayBeNegative: both !== undefined,
  };
}

/**
 * Bartlett's weights up to lag L, times n/(n − K). Rows j apart share L + 1 − j of the windows of L + 1 rows, so this
 * is the sandwich over those windows, divided by L + 1.
 */
function neweyWestCovariance(system: System, shares: RowShares, errors: NeweyWestErrors): Sandwich {
  const { moments, solution, rows } = system;
  if (orderFault(errors, rows)) return { matrix: solution.inverse, scale: NaN };
  const lag = lagOf(errors, rows.length);
  const windows = { codes: ranksInTime(errors, rows), count: rows.length + lag };
  const meat = clusterProducts(system, shares.scores(), windows, lag + 1).products;
  return {
    matrix: sandwich(solution.inverse, submatrix(meat, solution.kept), solution.kept.length, moments.exact),
    scale: rows.length / (rows.length - shares.size) / (lag + 1),
  };
}

export function sandwichCovariance(system: System, shares: RowShares, errors: RobustErrors): Sandwich {
  if (typeof errors === 'string') return whiteCovariance(system, shares, errors);
  if (isClustered(errors)) return clusteredCovariance(system, shares, errors);
  return neweyWestCovariance(system, shares, errors);
}
