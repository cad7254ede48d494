import type { ResponseScale } from '../design/response';
import type { Fit } from '../fit/fit';
import { residuals } from '../fit/per-row';
import { mean, sumOfSquares } from '../numeric/sums';
import { takeLogs } from '../numeric/workspace';
import type { BackTransform } from './method';

/** The plain inverse, from z to y. A z beyond the transform's range gives that range's end, which may be infinite. */
export function inverseOf({ inner, power, outer }: ResponseScale): (z: number) => number {
  return (z) => {
    const g = (z - outer.offset) / outer.slope;
    const u = power === 1 ? g : power === 0 ? Math.exp(g) : Math.max(g, 0) ** (1 / power);
    return (u - inner.offset) / inner.slope;
  };
}

/** Σ log|dz/dy|, which moves a likelihood from z's scale to y's. */
export function logJacobian({ inner, power, outer }: ResponseScale, y: Float64Array): number {
  const constant = y.length * Math.log(Math.abs(outer.slope * inner.slope * (power || 1)));
  if (power === 1) return constant;
  const logs = new Float64Array(y.length);
  for (let i = 0; i < y.length; i++) logs[i] = inner.slope * y[i] + inner.offset;
  takeLogs(logs, logs.length);
  return constant + (power - 1) * y.length * mean(logs);
}

/** The method that a fit really uses: smearing takes no weights, and only the logarithm and the root have a formula for the mean. */
export function methodFor({ encoding, plan }: Fit, asked: BackTransform): BackTransform {
  const { power } = encoding.scale;
  const method = asked === 'smearing' && plan.spec.weights !== undefined ? 'forecast' : asked;
  return power === 1 || (power !== 0 && power !== 0.5 && method !== 'smearing') ? 'naive' : method;
}

/** Whether predictions are medians of y rather than means. */
export const predictsMedian = (fit: Fit, asked: BackTransform): boolean =>
  fit.encoding.scale.power !== 1 && methodFor(fit, asked) === 'naive';

/** From a fitted value m and a variance v, both on the model's scale, to ŷ. */
export type ToResponse = (m: number, v: number) => number;

function withVariance(scale: ResponseScale): ToResponse {
  const { inner, power, outer } = scale;
  if (power !== 0 && power !== 0.5) return inverseOf(scale);
  return (m, v) => {
    const g = (m - outer.offset) / outer.slope;
    const variance = v / (outer.slope * outer.slope);
    return ((power ? g * g + variance : Math.exp(g + variance / 2)) - inner.offset) / inner.slope;
  };
}

/** Smearing a general power costs rows², so above this many residuals it works from groups of them. */
export const MOST_EXACT_SMEARING = 2_000;

function groupMeans(values: Float64Array, groups: number): Float64Array {
  const sorted = values.toSorted();
  const edge = (k: number): number => Math.round((k * sorted.length) / groups);
  return Float64Array.from({ length: groups }, (_, k) => mean(sorted.subarray(edge(k), edge(k + 1))));
}

/** Duan's estimate: the mean of the inverse of m + eᵢ. */
export function smeared(scale: ResponseScale, errors: Float64Array): (m: number) => number {
  const meanOf = withVariance(scale);
  const { power, outer } = scale;
  if (power === 0.5) {
    const centre = mean(errors);
    const variance = sumOfSquares(errors, centre) / errors.length;
    return (m) => meanOf(m + centre, variance);
  }
  if (power === 0) {
    const lift = outer.slope * Math.log(mean(errors.map((e) => Math.exp(e / outer.slope))));
    return (m) => meanOf(m + lift, 0);
  }
  const inverse = inverseOf(scale);
  const over = (sample: Float64Array, m: number): number =>
    sample.reduce((sum, e) => sum + inverse(m + e), 0) / sample.length;
  if (errors.length <= MOST_EXACT_SMEARING) return (m) => over(errors, m);
  // Interpolated between knots a small fraction of the residuals' spread apart.
  const groups = groupMeans(errors, 500);
  const step = (groups[groups.length - 1] - groups[0]) / 500 || 1e-9;
  const knots = new Map<number, number>();
  const knot = (k: number): number => knots.get(k) ?? (knots.set(k, over(groups, k * step)).get(k) as number);
  return (m) => {
    const k = Math.floor(m / step);
    return knot(k) + (m / step - k) * (knot(k + 1) - knot(k));
  };
}

/** Under `forecast` pass v = s²(1/w + x′(X′WX)⁻¹x), and under `normal` v = s²/w. The other methods ignore v. */
export function backTransformer(fit: Fit, asked: BackTransform): ToResponse {
  const { scale } = fit.encoding;
  const method = methodFor(fit, asked);
  if (method === 'smearing') return smeared(scale, residuals(fit));
  const meanOf = withVariance(scale);
  return method === 'naive' ? (m) => meanOf(m, 0) : meanOf;
}
