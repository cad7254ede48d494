import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { MSE } from '../model/metrics';
import { observedValues, trialCounts } from '../model/observed';
import { deletedPredictions } from '../model/own-predictions';
import { jackknife } from '../model/scores';
import { type Folds, testedRows } from '../resample/folds';
import type { Groups } from '../resample/groups';
import type { RowSet } from '../table/rows';
import { crossValidate, foldPredictions } from '../validate/cross-validate';
import { pooled } from '../validate/pooled';

/** A way to predict each row from a fit that has not seen it. */
export interface Judge {
  /** The mean of the losses, and the rows that have none. It is remembered, and the losses may not be. */
  summary(fit: Fit): { mse: number; failed: RowSet };
  /** (y − ŷ)² for each row, or NaN. A share's are multiplied by its trials. */
  losses(fit: Fit): Float64Array;
  /** Rows that stand or fall together, and so count as one in a standard error. */
  groups?: Groups;
  /** The rows that it tests, if not all. */
  rows?: RowSet;
}

function meanLosses(fit: Fit, count: number, predictions: (k: number) => Float64Array): Float64Array {
  const y = observedValues(fit);
  const losses = new Float64Array(y.length);
  for (let k = 0; k < count; k++) {
    const predicted = predictions(k);
    for (let i = 0; i < y.length; i++) losses[i] += (y[i] - predicted[i]) ** 2 / count;
  }
  const trials = trialCounts(fit);
  return trials ? losses.map((loss, i) => loss * trials[i]) : losses;
}

export const byJackknife = (method: BackTransform): Judge => ({
  summary(fit) {
    const { errors } = jackknife(fit, method);
    return { mse: MSE.of(errors), failed: errors.failed };
  },
  losses: (fit) => meanLosses(fit, 1, () => deletedPredictions(fit, method)),
});

export const byFolds = (method: BackTransform, folds: Folds, groups?: Groups): Judge => ({
  summary(fit) {
    const result = crossValidate(fit, folds, method);
    return { mse: pooled(result).mse, failed: result.failed };
  },
  losses: (fit) =>
    meanLosses(fit, folds.assignments.length, (repeat) => foldPredictions(fit, folds, method, repeat)),
  groups,
  rows: testedRows(folds),
});
