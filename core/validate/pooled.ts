import { indices, standardDeviation } from '../numeric/sums';
import { extentOf } from '../table/table';
import type { CrossValidation } from './cross-validate';

interface Pooled {
  count: number;
  mse: number;
  r2: number;
}

/** The sums of entries `from` to `to` pooled, over the rows that have a prediction. */
export function pooled({ counts, squared, baseline }: CrossValidation, from = 0, to = counts.length): Pooled {
  let [count, errors, total] = [0, 0, 0];
  for (let at = from; at < to; at++) {
    count += counts[at];
    errors += squared[at];
    total += baseline[at];
  }
  return { count, mse: errors / count, r2: total > 0 ? 1 - errors / total : NaN };
}

/** k-fold R² over all the rows: NaN unless each has a prediction. */
export const pooledRSquared = (result: CrossValidation): number =>
  result.failed.length ? NaN : pooled(result).r2;

/** The root mean squared error of each fold that has predictions. */
export const foldErrors = ({ counts, squared }: CrossValidation): Float64Array =>
  squared.map((sum, at) => Math.sqrt(sum / counts[at])).filter((error) => error === error);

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
