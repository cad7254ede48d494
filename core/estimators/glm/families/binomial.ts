import gammaln from '@stdlib/math-base-special-gammaln';
import { normalQuantile, normalUpperTail } from '../../../numeric/distributions';
import { roundHalfToEven } from '../../../table/evaluate';
import { LOGIT } from '../../links';
import { BINOMIAL } from '../../responses';
import {
  emptyRow,
  type Family,
  type FEvent,
  FURTHEST_ETA,
  type Observation,
  type Row,
  timesLog,
} from '../family';

/** The log-likelihood of a share that is fitted perfectly. */
const bestOf = (y: number): number => (y > 0 && y < 1 ? y * Math.log(y) + (1 - y) * Math.log1p(-y) : 0);

// Each row is seen from the outcome that η favours, so that neither probability is found as 1 less the other.

function weighLogistic(row: Row): void {
  const { y, eta } = row;
  const distance = Math.abs(eta);
  const odds = Math.exp(-Math.min(distance, FURTHEST_ETA));
  const likely = 1 / (1 + odds);
  const unlikely = odds * likely;
  const against = eta > 0 ? 1 - y : y;
  row.score = eta > 0 ? unlikely - against : against - unlikely;
  row.information = likely * unlikely;
  row.curvature = row.information;
  row.deviance = 2 * (bestOf(y) + Math.log1p(odds) + against * distance);
}

const FURTHEST_Z = Math.sqrt(2 * FURTHEST_ETA);
const LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

const normalDensity = (z: number): number => Math.exp((-z * z) / 2 - LOG_ROOT_TWO_PI);

/** φ(z)/Φ(−z) − z for a large z, by Laplace's continued fraction. */
const hazardExcess = (z: number): number => 1 / (z + 2 / (z + 3 / (z + 4 / (z + 5 / (z + 6 / z)))));

function weighProbit(row: Row): void {
  const { y, eta } = row;
  const distance = Math.abs(eta);
  const z = Math.min(distance, FURTHEST_Z);
  const density = normalDensity(z);
  const unlikely = normalUpperTail(z);
  const isFar = distance > z;
  const pull = density / (1 - unlikely);
  const excess = isFar ? hazardExcess(distance) : density / unlikely - z;
  const push = distance + excess;
  const against = eta > 0 ? 1 - y : y;
  const logUnlikely = against && -(distance * distance) / 2 - LOG_ROOT_TWO_PI - Math.log(push);
  row.score = (eta > 0 ? 1 : -1) * ((1 - against) * pull - against * push);
  row.curvature = (1 - against) * pull * (pull + z) + against * push * excess;
  row.information = pull * push;
  row.deviance = 2 * (bestOf(y) - (1 - against) * Math.log1p(-unlikely) - against * logUnlikely);
}

/** As in R, both are rounded. */
const countsOf = ({ y, weight }: Observation): { trials: number; events: number } => ({
  trials: roundHalfToEven(weight, 0),
  events: roundHalfToEven(weight * y, 0),
});

function binomial(
  link: Pick<Family, 'linkName' | 'isCanonical' | 'link' | 'mean' | 'slope' | 'bend' | 'weigh'>,
): Family {
  const row = emptyRow();
  return {
    ...link,
    ...BINOMIAL,
    start: (y, weight) => (weight * y + 0.5) / (weight + 1),
    logLikelihood(observation) {
      const { trials, events } = countsOf(observation);
      if (!trials) return 0;
      const others = trials - events;
      row.y = events / trials;
      row.eta = observation.eta;
      link.weigh(row);
      const ways = gammaln(trials + 1) - gammaln(events + 1) - gammaln(others + 1);
      return ways + timesLog(events, row.y) + timesLog(others, 1 - row.y) - (trials * row.deviance) / 2;
    },
    ranks(observation) {
      // A weight below one trial still leaves an outcome.
      const { trials, events } = countsOf({ ...observation, weight: Math.max(1, observation.weight) });
      const odds = link.mean(observation.eta) / link.mean(-observation.eta);
      const atMost = (count: number): FEvent | undefined =>
        count < 0 || count >= trials
          ? undefined
          : {
              f: (odds * (trials - count)) / (count + 1),
              numeratorDf: 2 * (count + 1),
              denominatorDf: 2 * (trials - count),
            };
      return { below: atMost(events - 1), upTo: atMost(events) };
    },
  };
}

export const LOGISTIC = binomial({
  ...LOGIT,
  isCanonical: true,
  link: (mean) => Math.log(mean / (1 - mean)),
  weigh: weighLogistic,
});

export const PROBIT = binomial({
  linkName: 'probit',
  isCanonical: false,
  link: normalQuantile,
  mean: (eta) => normalUpperTail(-eta),
  slope: normalDensity,
  bend: (eta) => (Number.isFinite(eta) ? -eta * normalDensity(eta) : 0),
  weigh: weighProbit,
});
