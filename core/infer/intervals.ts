import { covarianceFor, type Fit, type RowVariances } from '../model/fit';
import { tCritical } from '../numeric/distributions';
import type { Data } from '../table/data';
import { deviationOf } from './estimates';
import { forEachDf } from './degrees';

export interface Interval {
  lower: Float64Array;
  upper: Float64Array;
}

/** An interval is made on the model's scale and then inverted end by end, so an end may be infinite. */
function inverted({ link }: Fit, fitted: Float64Array, margin: (i: number) => number): Interval {
  const ends = (sign: number): Float64Array =>
    fitted.map((z, i) => link.inverse(z + sign * link.direction * margin(i)));
  return { lower: ends(-1), upper: ends(1) };
}

export interface Intervals {
  /** x′Vx for the covariance's matrix: how far each row lies from the fitting rows. */
  spread: Float64Array;
  /** For its `centre`, the fitted value through the plain inverse. Under a transformed response that is y's median. */
  mean: Interval & { centre: Float64Array };
  /** For a new observation. NaN for a kind that has none. */
  observation(): Interval;
}

function fromVariances(
  fit: Fit,
  fitted: Float64Array,
  { mean, observation }: RowVariances,
  confidence: number,
): Omit<Intervals, 'spread'> {
  const critical = forEachDf((df) => tCritical(confidence, df));
  const around = ({ variances, df }: RowVariances['mean']): Interval =>
    inverted(fit, fitted, (i) => critical(df[i]) * Math.sqrt(variances[i]));
  return {
    mean: { centre: fitted.map(fit.link.inverse), ...around(mean) },
    observation: () => around(observation),
  };
}

export function intervalsFor(
  fit: Fit,
  data: Data,
  confidence: number,
  covariance = covarianceFor(fit),
): Intervals {
  const { matrix, scale, df } = covariance;
  const { fitted, spread } = fit.linear(data, matrix);
  if (fit.rowVariances) return { spread, ...fromVariances(fit, fitted, fit.rowVariances(data), confidence) };
  const critical = tCritical(confidence, df);
  const variance = (i: number): number => deviationOf(scale * spread[i], covariance) ** 2;
  return {
    spread,
    mean: {
      centre: fitted.map(fit.link.inverse),
      ...inverted(fit, fitted, (i) => critical * Math.sqrt(variance(i))),
    },
    observation() {
      const own = fit.errorVariances?.(data);
      return inverted(fit, fitted, (i) => critical * Math.sqrt(variance(i) + (own?.[i] ?? NaN)));
    },
  };
}
