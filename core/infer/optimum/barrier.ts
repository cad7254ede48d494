import { inner, solveDamped } from '../../numeric/small-systems';
import { extendedLog, LEAST_LOGGED, type Ramp } from './desirability';

/** value + slope′u + ½u′(bend)u. */
export interface Quadratic {
  value: number;
  slope: Float64Array;
  bend?: Float64Array;
}

/** A function's value with its first two derivatives. */
type Local = [number, number, number];

const SOFTNESSES = [1e-2, 5e-4, 2e-5, 1e-6, 3e-8, 1e-9, 3e-11];
const MOST_STEPS = 25;
const MOST_HALVINGS = 40;

/** It also leaves the gradient at u in `gradient`. */
export function heightOf(
  { value, slope, bend }: Quadratic,
  u: Float64Array,
  gradient?: Float64Array,
): number {
  const size = u.length;
  let height = value;
  for (let i = 0; i < size; i++) {
    let turn = 0;
    if (bend) for (let j = 0; j < size; j++) turn += bend[i * size + j] * u[j];
    height += (slope[i] + turn / 2) * u[i];
    if (gradient) gradient[i] = slope[i] + turn;
  }
  return height;
}

/** A goal's part of the merit as a function of y, with the corner at its peak rounded off. */
function softMerit({ peak, slopes, share }: Ramp, y: number, softness: number): Local {
  const middle = (slopes[0] + slopes[1]) / 2;
  const half = (slopes[0] - slopes[1]) / 2;
  const gap = half * (y - peak);
  const root = Math.sqrt(gap * gap + softness * softness);
  const score = 1 + middle * (y - peak) - root;
  const slope = middle - (half * gap) / root;
  const bend = -((half * softness) ** 2) / (root * root * root);
  const least = Math.max(LEAST_LOGGED, softness);
  const rate = 1 / Math.max(score, least);
  return [
    share * extendedLog(score, least),
    share * rate * slope,
    share * (rate * bend - (score > least ? (rate * slope) ** 2 : 0)),
  ];
}

/**
 * The u of greatest merit near `start`, where the responses are quadratics and every wall stays above 0: Newton's
 * method under a logarithmic barrier, which fades together with the rounding of the corners.
 */
export function bestWithin(
  ramps: readonly Ramp[],
  responses: readonly Quadratic[],
  walls: readonly Quadratic[],
  start: Float64Array,
): Float64Array {
  const size = start.length;
  const parts = [...responses, ...walls];
  const own = new Float64Array(size);

  function objective(u: Float64Array, softness: number): number {
    let total = 0;
    for (let k = 0; k < walls.length; k++) total += softness * Math.log(heightOf(walls[k], u));
    for (let k = 0; k < ramps.length; k++)
      total += softMerit(ramps[k], heightOf(responses[k], u), softness)[0];
    return total;
  }

  function newtonStep(u: Float64Array, softness: number): { step: Float64Array; gain: number } {
    const gradient = new Float64Array(size);
    const curvature = new Float64Array(size * size);
    for (let k = 0; k < parts.length; k++) {
      const height = heightOf(parts[k], u, own);
      const local = k < ramps.length ? softMerit(ramps[k], height, softness) : undefined;
      const first = local ? local[1] : softness / height;
      const second = local ? local[2] : -first / height;
      const { bend } = parts[k];
      for (let i = 0; i < size; i++) {
        gradient[i] += first * own[i];
        for (let j = 0; j <= i; j++)
          curvature[i * size + j] -= second * own[i] * own[j] + (bend ? first * bend[i * size + j] : 0);
      }
    }
    const step = solveDamped(curvature, gradient);
    return { step, gain: inner(step, gradient) };
  }

  const u = start.slice();
  const tried = new Float64Array(size);
  for (const softness of SOFTNESSES) {
    let height = objective(u, softness);
    for (let count = 0; count < MOST_STEPS; count++) {
      const { step, gain } = newtonStep(u, softness);
      if (!(gain > softness / 20)) break;
      const before = height;
      for (let k = 0, length = 1; k < MOST_HALVINGS && height === before; k++, length /= 2) {
        for (let i = 0; i < size; i++) tried[i] = u[i] + length * step[i];
        const reached = objective(tried, softness);
        if (reached > before + 0.1 * length * gain) height = reached;
      }
      if (height === before) break;
      u.set(tried);
    }
  }
  return u;
}
