import gammaln from '@stdlib/math-base-special-gammaln';
import { type Family, type FEvent, FURTHEST_ETA, timesLog } from '../family';

const LOG_LINK = {
  linkName: 'log',
  link: Math.log,
  mean: Math.exp,
  slope: Math.exp,
  bend: Math.exp,
} as const;

/** log(a/b), given a − b too, so that it keeps its digits near 0 and far below. */
const logRatio = (a: number, b: number, gap: number): number =>
  2 * a < b ? Math.log(a / b) : Math.log1p(gap / b);

/** y log(y/μ) − (y + θ) log((y + θ)/(μ + θ)), regrouped so that large counts do not cancel. */
const halfDeviance = (y: number, mean: number, theta: number): number =>
  (y && y * logRatio(y * (mean + theta), mean * (y + theta), theta * (y - mean))) -
  theta * logRatio(y + theta, mean + theta, y - mean);

/** Counts with variance μ + μ²/θ. They are Poisson where θ is infinite. */
export function counts(theta: number): Family {
  const isPoisson = theta === Infinity;
  return {
    ...LOG_LINK,
    response: 'count',
    isCanonical: isPoisson,
    start: (y) => y + 0.1,
    side: (y) => (y ? 0 : -1),
    weigh(row) {
      const { y, eta } = row;
      const mean = Math.exp(Math.max(eta, -FURTHEST_ETA));
      const share = 1 / (1 + mean / theta);
      row.score = (y - mean) * share;
      row.information = mean * share;
      row.curvature = row.information * share * (1 + y / theta);
      row.deviance = 2 * (isPoisson ? timesLog(y, y / mean) - (y - mean) : halfDeviance(y, mean, theta));
    },
    logLikelihood({ y, eta, weight }) {
      const mean = Math.exp(eta);
      const shared = y * eta - gammaln(y + 1);
      if (isPoisson) return weight * (shared - mean);
      const ways = gammaln(theta + y) - gammaln(theta) - y * Math.log(theta);
      return weight * (shared + ways - (theta + y) * Math.log1p(mean / theta));
    },
    ranks({ y, eta }) {
      const fewerThan = (count: number): FEvent => ({
        f: Math.exp(eta) / count,
        numeratorDf: 2 * count,
        denominatorDf: 2 * theta,
      });
      return { below: y ? fewerThan(y) : undefined, upTo: fewerThan(y + 1) };
    },
  };
}

export const GAMMA: Family = {
  ...LOG_LINK,
  response: 'positive',
  isCanonical: false,
  start: (y) => y,
  side: () => 0,
  weigh(row) {
    const ratio = row.y * Math.exp(-row.eta);
    row.score = ratio - 1;
    row.information = 1;
    row.curvature = ratio;
    row.deviance = 2 * (ratio - 1 - Math.log(ratio));
  },
  logLikelihood({ y, eta, weight }, dispersion) {
    const shape = 1 / dispersion;
    const scaled = shape * y * Math.exp(-eta);
    return weight * (shape * Math.log(scaled) - scaled - Math.log(y) - gammaln(shape));
  },
  ranks({ y, eta, weight }, dispersion) {
    const event = { f: Math.exp(eta) / y, numeratorDf: Infinity, denominatorDf: (2 * weight) / dispersion };
    return { below: event, upTo: event };
  },
};
