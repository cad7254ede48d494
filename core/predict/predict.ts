import { columnRef } from '../formula/expression';
import { type Fit, weightsOf } from '../fit/fit';
import { totalWeight } from '../fit/moments';
import { fitNewRows, type FittedRows, fittedValues, leverages, rememberPerRow } from '../fit/per-row';
import { residualDf, residualVariance } from '../fit/statistics';
import { tCritical } from '../numeric/distributions';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { findColumn } from '../table/table';
import { backTransformer, inverseOf, methodFor } from './back-transform';
import type { BackTransform } from './method';

export const finiteOrNaN = (value: number): number => (value - value === 0 ? value : NaN);

/** ŷ on y's own scale for the fit's own rows. NaN where the back-transformation has no value. */
export function predictedValues(fit: Fit, asked: BackTransform): Float64Array {
  const method = methodFor(fit, asked);
  return rememberPerRow(fit, `predicted ${method}`, () => {
    const h = method === 'forecast' ? leverages(fit) : undefined;
    const [fitted, weights] = [fittedValues(fit), weightsOf(fit.plan, fit)];
    const [toResponse, variance] = [backTransformer(fit, method), residualVariance(fit)];
    const predicted = new Float64Array(fitted.length);
    for (let i = 0; i < fitted.length; i++)
      predicted[i] = finiteOrNaN(
        toResponse(fitted[i], (variance * (h ? 1 + h[i] : 1)) / (weights ? weights[i] : 1)),
      );
    return predicted;
  });
}

/** The variance s²/w of a row's own error. A row without a weight takes the fitting rows' mean weight. */
function errorVariances(fit: Fit, { table, rows }: Data): (i: number) => number {
  const variance = residualVariance(fit);
  const name = fit.plan.spec.weights;
  const usual = totalWeight(fit.moments) / fit.moments.rowCount;
  const weights =
    name !== undefined && findColumn(table, name)?.kind === 'numeric'
      ? evaluate(columnRef(name), table, rows)
      : undefined;
  return (i) => variance / (weights && weights[i] > 0 ? weights[i] : usual);
}

export interface Predictions extends FittedRows {
  /** ŷ on y's own scale. NaN for a row that cannot be predicted; `whyUnpredictable` says why. */
  predicted: Float64Array;
}

/** Predictions for any rows. `spread` is filled only if the method needs it or `withSpread` is set. */
export function predictRows(fit: Fit, data: Data, asked: BackTransform, withSpread = false): Predictions {
  const isForecast = methodFor(fit, asked) === 'forecast';
  const { fitted, spread } = fitNewRows(fit, data, withSpread || isForecast);
  const [toResponse, variance, ownVariance] = [
    backTransformer(fit, asked),
    residualVariance(fit),
    errorVariances(fit, data),
  ];
  const predicted = new Float64Array(fitted.length);
  for (let i = 0; i < fitted.length; i++)
    predicted[i] = finiteOrNaN(
      toResponse(fitted[i], ownVariance(i) + (isForecast ? variance * spread[i] : 0)),
    );
  return { fitted, spread, predicted };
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

/** Interval ends go through the plain inverse, in increasing order, and may be infinite. */
export function predictWithIntervals(
  fit: Fit,
  data: Data,
  method: BackTransform,
  confidence: number,
): PredictionsWithIntervals {
  const predictions = predictRows(fit, data, method, true);
  const { fitted, spread } = predictions;
  const [inverse, critical] = [inverseOf(fit.encoding.scale), tCritical(confidence, residualDf(fit))];
  const [variance, ownVariance] = [residualVariance(fit), errorVariances(fit, data)];
  const interval = (extra: (i: number) => number): Interval => {
    const ends = (pick: (a: number, b: number) => number): Float64Array =>
      fitted.map((m, i) => {
        const margin = critical * Math.sqrt(variance * Math.max(0, spread[i]) + extra(i));
        return pick(inverse(m - margin), inverse(m + margin));
      });
    return { lower: ends(Math.min), upper: ends(Math.max) };
  };
  return { ...predictions, mean: interval(() => 0), observation: interval(ownVariance) };
}
