import log1pmx from '@stdlib/math-base-special-log1pmx';
import { evaluateForms } from '../../linear/row-pass';
import { fallingRoot } from '../../numeric/roots';
import { type Maximum, maximize, notConverged } from './maximize';
import { LOOSE_TOLERANCE, TOLERANCE } from './newton';
import { linearForm, type Problem } from './problem';

/** Past this multiple of the mean count, the extra variance is lost in the rounding of the likelihood. */
const MOST_THETA_PER_COUNT = 1e7;
const LEAST_THETA = 1e-12;

/** ψ(x) − log x, by recurrence and then Stirling's series. Subtracting the two would leave no digits at a large x. */
function digammaLessLog(x: number): number {
  let far = x;
  let total = 0;
  for (; far < 16; far++) total -= 1 / far;
  const s = 1 / (far * far);
  const series = s * (1 / 12 - s * (1 / 120 - s * (1 / 252 - s * (1 / 240 - s / 132))));
  return total + Math.log(far / x) - 0.5 / far - series;
}

function meansOf({ rest, point }: Maximum): Float64Array {
  const [means] = evaluateForms(rest.layout, rest, [linearForm(point.values)], point.moments.exact);
  for (let i = 0; i < means.length; i++) means[i] = Math.exp(means[i] + (rest.offsets?.[i] ?? 0));
  return means;
}

function weightsByCount({ y, weights }: Problem): Map<number, number> {
  const totals = new Map<number, number>();
  for (let i = 0; i < y.length; i++) totals.set(y[i], (totals.get(y[i]) ?? 0) + (weights ? weights[i] : 1));
  return totals;
}

/** The log-likelihood's slope in θ: Σ w(ψ(y + θ) − ψ(θ) − log(1 + μ/θ) − (y − μ)/(θ + μ)). */
function slopeInTheta(maximum: Maximum, weightByCount: ReadonlyMap<number, number>): number {
  const { y, weights, family } = maximum.rest;
  const { theta } = family;
  const means = meansOf(maximum);
  let slope = 0;
  for (let i = 0; i < y.length; i++) {
    const gap = (y[i] - means[i]) / (theta + means[i]);
    const own = gap > -0.5 ? log1pmx(gap) : Math.log((theta + y[i]) / (theta + means[i])) - gap;
    slope += weights ? weights[i] * own : own;
  }
  for (const [count, weight] of weightByCount)
    slope += weight * (digammaLessLog(count + theta) - digammaLessLog(theta));
  return slope;
}

/** θ by moments, which is negative or infinite exactly when the likelihood falls on leaving Poisson; and the typical mean. */
function roughTheta(poisson: Maximum): { theta: number; mean: number } {
  const { y, weights } = poisson.rest;
  const means = meansOf(poisson);
  let excess = 0;
  let squares = 0;
  let total = 0;
  for (let i = 0; i < y.length; i++) {
    const weight = weights ? weights[i] : 1;
    excess += weight * ((y[i] - means[i]) ** 2 - y[i]);
    squares += weight * means[i] ** 2;
    total += weight * means[i];
  }
  return { theta: squares / excess, mean: squares / total };
}

/** The negative binomial's maximum over the coefficients and θ, from the Poisson's. The same rows are separated under both. */
export function withBestTheta(poisson: Maximum, guess = Infinity): Maximum {
  const rough = roughTheta(poisson);
  const most = MOST_THETA_PER_COUNT * Math.max(1, rough.mean);
  if (!(rough.theta > 0 && rough.theta < most)) return poisson;
  const weightByCount = weightsByCount(poisson.rest);
  let latest = poisson;
  const bestAt = (theta: number, tolerance: number): Maximum => {
    const problem = { ...poisson.rest, family: { name: 'negbin' as const, theta } };
    const { rest, point } = maximize(problem, poisson.restSpan.kept, latest.point.values, tolerance);
    return { ...poisson, rest, point };
  };
  const profileSlope = (logTheta: number): number => {
    const theta = Math.exp(logTheta);
    latest = bestAt(theta, LOOSE_TOLERANCE);
    return theta * slopeInTheta(latest, weightByCount);
  };
  const root = fallingRoot(profileSlope, {
    from: Math.log(guess < most ? guess : rough.theta),
    least: Math.log(LEAST_THETA),
    most: Math.log(most),
    tolerance: TOLERANCE,
  });
  if (root === Infinity) return poisson;
  if (!Number.isFinite(root)) throw notConverged();
  return bestAt(Math.exp(root), TOLERANCE);
}
