import { columnRef } from '../formula/expression';
import type { Fit } from '../fit/fit';
import { totalWeight } from '../fit/moments';
import { fitNewRows, type FittedRows } from '../fit/per-row';
import { residualDf, residualVariance } from '../fit/statistics';
import { tCritical } from '../numeric/distributions';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { findColumn } from '../table/table';
import { backTransformer, inverseOf, methodFor, needsVariances } from './back-transform';
import type { BackTransform } from './method';

/** The variance s²/w of a row's own error. A row without a weight takes the fitting rows' mean weight. */
function errorVariances(fit: Fit, { table, rows }: Data): Float64Array {
  const variance = residualVariance(fit);
  const name = fit.plan.spec.weights;
  const usual = totalWeight(fit.moments) / fit.moments.rowCount;
  const weights =
    name !== undefined && findColumn(table, name)?.kind === 'numeric'
      ? evaluate(columnRef(name), table, rows)
      : undefined;
  return (
    weights?.map((weight) => variance / (weight > 0 ? weight : usual)) ??
    new Float64Array(rows.length).fill(variance / usual)
  );
}

interface Predictions extends FittedRows {
  /** ŷ on y's own scale. NaN for a row that cannot be predicted; `whyUnpredictable` says why. */
  predicted: Float64Array;
}

/** Predictions for any rows. `spread` is filled only if the method needs it or `withSpread` is set. */
export function predictRows(fit: Fit, data: Data, asked: BackTransform, withSpread = false): Predictions {
  const method = methodFor(fit, asked);
  const isForecast = method === 'forecast';
  const { fitted, spread } = fitNewRows(fit, data, withSpread || isForecast);
  const variances = needsVariances(method) ? errorVariances(fit, data) : undefined;
  const variance = residualVariance(fit);
  if (variances && isForecast) for (let i = 0; i < spread.length; i++) variances[i] += variance * spread[i];
  return { fitted, spread, predicted: backTransformer(fit, asked)(fitted.slice(), variances) };
}

export interface Interval {
  lower: Float64Array;
  upper: Float64Array;
}

export interface PredictionsWithIntervals extends Predictions {
  /** For the fitted value. Under a transformed response it is an interval for y's median. */
  mean: Interval;
  /** For a new observation. */
  observation: Interval;
}

/** An interval is made on the model's scale and then inverted end by end, so an end may be infinite. */
export function predictWithIntervals(
  fit: Fit,
  data: Data,
  method: BackTransform,
  confidence: number,
): PredictionsWithIntervals {
  const predictions = predictRows(fit, data, method, true);
  const { fitted, spread } = predictions;
  const [inverse, critical] = [inverseOf(fit.encoding.scale), tCritical(confidence, residualDf(fit))];
  const [variance, own] = [residualVariance(fit), errorVariances(fit, data)];
  const interval = (extra?: Float64Array): Interval => {
    const ends = (pick: (a: number, b: number) => number): Float64Array =>
      fitted.map((m, i) => {
        const margin = critical * Math.sqrt(variance * Math.max(0, spread[i]) + (extra?.[i] ?? 0));
        return pick(inverse(m - margin), inverse(m + margin));
      });
    return { lower: ends(Math.min), upper: ends(Math.max) };
  };
  return { ...predictions, mean: interval(), observation: interval(own) };
}
