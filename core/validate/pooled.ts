import { type Metric, MSE, R_SQUARED, RMSE, type Sums } from '../model/metrics';
import { indices, standardDeviation } from '../numeric/sums';
import { extentOf } from '../table/table';
import type { CrossValidation } from './cross-validate';

interface Pooled extends Sums {
  mse: number;
  rmse: number;
  r2: number;
}

/** The sums of entries `from` to `to` pooled, over the rows that have a prediction. */
export function pooled(
  { counts, trials = counts, squared, baseline }: CrossValidation,
  from = 0,
  to = counts.length,
): Pooled {
  const sums = { count: 0, trials: 0, squared: 0, baseline: 0 };
  for (let at = from; at < to; at++) {
    sums.count += counts[at];
    sums.trials += trials[at];
    sums.squared += squared[at];
    sums.baseline += baseline[at];
  }
  return { ...sums, mse: MSE.of(sums), rmse: RMSE.of(sums), r2: R_SQUARED.of(sums) };
}

/** NaN unless each row has a prediction. */
export const overAllFolds = (metric: Metric, result: CrossValidation): number =>
  result.failed.length ? NaN : metric.of(pooled(result));

export const pooledRSquared = (result: CrossValidation): number => overAllFolds(R_SQUARED, result);

/** The root mean squared error of each fold that has predictions. */
export const foldErrors = ({ counts, trials = counts, squared, baseline }: CrossValidation): Float64Array =>
  squared
    .map((sum, at) => RMSE.of({ count: trials[at], squared: sum, baseline: baseline[at] }))
    .filter((error) => error === error);

interface Spread {
  sd: number;
  min: number;
  max: number;
}

function spreadOf(values: Float64Array): Spread {
  const { min, max } = extentOf(values);
  return min <= max ? { sd: standardDeviation(values), min, max } : { sd: NaN, min: NaN, max: NaN };
}

export const spreadOverFolds = (result: CrossValidation): Spread => spreadOf(foldErrors(result));

/** Of R², from one repeat of `count` folds to another. */
export const spreadOverRepeats = (result: CrossValidation, count: number): Spread =>
  spreadOf(
    Float64Array.from(
      indices(result.counts.length / count),
      (k) => pooled(result, k * count, (k + 1) * count).r2,
    ),
  );
