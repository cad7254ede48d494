import { allRows, rowSet, type RowSet } from '../table/rows';

/** Sums on y's own scale, over the rows that have a prediction. Only a share's trials weigh them. */
export interface Sums {
  count: number;
  /** Their trials, where those are not one a row. */
  trials?: number;
  /** Σ(y − ŷ)². */
  squared: number;
  /** Σ(y − the fitting rows' mean)². */
  baseline: number;
}

/** A figure of how well some rows are predicted. */
export interface Metric<Of = Sums> {
  of(sums: Of): number;
  better: 'higher' | 'lower';
}

export const MSE: Metric = { of: ({ squared, count, trials = count }) => squared / trials, better: 'lower' };

export const RMSE: Metric = { of: (sums) => Math.sqrt(MSE.of(sums)), better: 'lower' };

export const MAE: Metric<Errors> = {
  of: ({ absolute, count, trials = count }) => absolute / trials,
  better: 'lower',
};

/** Never clipped at 0. */
export const R_SQUARED: Metric = {
  of: ({ squared, baseline }) => (baseline > 0 ? 1 - squared / baseline : NaN),
  better: 'higher',
};

export interface Errors extends Sums {
  /** Σ|y − ŷ|. */
  absolute: number;
  /** The rows without a prediction. */
  failed: RowSet;
}

/** A figure about all the rows does not exist unless each has a prediction. */
export const overAllRows = (metric: Metric<Errors>, errors: Errors): number =>
  errors.failed.length ? NaN : metric.of(errors);

/** Σ(y − ŷ)² over all the rows. */
export const totalSquared = ({ failed, squared }: Errors): number => (failed.length ? NaN : squared);

/** Hands out ŷ a block at a time, so that scoring a model allocates nothing per row. */
export type PredictionBlocks = (visit: (predicted: Float64Array, from: number) => void) => void;

function addErrors(
  sums: Required<Omit<Errors, 'failed'>>,
  failed: number[],
  observed: Float64Array,
  predicted: Float64Array,
  from: number,
  centre: number,
  trials?: Float64Array,
): void {
  let { count, trials: total, squared, absolute, baseline } = sums;
  for (let k = 0, i = from; k < predicted.length; k++, i++) {
    const error = observed[i] - predicted[k];
    const deviation = observed[i] - centre;
    if (error !== error) {
      failed.push(i);
      continue;
    }
    const weight = trials ? trials[i] : 1;
    count++;
    total += weight;
    squared += weight * error * error;
    absolute += weight * Math.abs(error);
    baseline += weight * deviation * deviation;
  }
  sums.count = count;
  sums.trials = total;
  sums.squared = squared;
  sums.absolute = absolute;
  sums.baseline = baseline;
}

export function errorsOf(
  observed: Float64Array,
  predicted: Float64Array | PredictionBlocks,
  rows: RowSet,
  centre: number,
  trials?: Float64Array,
): Errors {
  const sums = { count: 0, trials: -0, squared: -0, absolute: -0, baseline: -0 };
  const failed: number[] = [];
  const add = (block: Float64Array, from: number): void =>
    addErrors(sums, failed, observed, block, from, centre, trials);
  if (predicted instanceof Float64Array) add(predicted, 0);
  else predicted(add);
  return { ...sums, failed: failed.length ? rowSet(failed.map((i) => rows[i])) : allRows(0) };
}
