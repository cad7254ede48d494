import type { Fit } from '../fit/fit';
import { observedValues } from '../fit/per-row';
import { aic, bic } from '../fit/statistics';
import { mean } from '../numeric/sums';
import { createMemo } from '../runtime/memo';
import { allRows, filterRows, type RowSet } from '../table/rows';
import { logJacobian } from './back-transform';
import { deletedPredictions } from './deleted';
import type { BackTransform } from './method';
import { predictedValues } from './predict';

/** Unweighted sums on y's own scale, over the rows that have a prediction. */
export interface Errors {
  count: number;
  /** Σ(y − ŷ)². */
  squared: number;
  /** Σ|y − ŷ|. */
  absolute: number;
  /** Σ(y − centre)². */
  baseline: number;
  /** The rows without a prediction. If there are any, a figure about all the rows does not exist. */
  failed: RowSet;
}

export function errorsOf(
  observed: Float64Array,
  predicted: Float64Array,
  rows: RowSet,
  centre: number,
): Errors {
  let [count, squared, absolute, baseline] = [0, 0, 0, 0];
  for (let i = 0; i < observed.length; i++) {
    const error = observed[i] - predicted[i];
    if (error !== error) continue;
    count++;
    squared += error * error;
    absolute += Math.abs(error);
    baseline += (observed[i] - centre) ** 2;
  }
  const failed =
    count === rows.length ? allRows(0) : filterRows(rows, (_, i) => Number.isNaN(observed[i] - predicted[i]));
  return { count, squared, absolute, baseline, failed };
}

/** Σ(y − ŷ)² over all the rows: NaN unless each has a prediction. */
export const totalSquared = ({ failed, squared }: Errors): number => (failed.length ? NaN : squared);

/** Never clipped at 0. NaN unless each row has a prediction. */
export const rSquaredOf = (errors: Errors): number => 1 - totalSquared(errors) / errors.baseline;

export interface Comparable {
  errors: Errors;
  r2: number;
  /** Moved to y's scale, so that they compare across transforms. */
  aic: number;
  bic: number;
}

export interface Jackknife {
  errors: Errors;
  press: number;
  r2: number;
  /** Against the mean of the other rows. */
  p2: number;
}

const comparables = createMemo<Comparable>(2_000);
const jackknives = createMemo<Jackknife>(2_000);

function ownErrors(fit: Fit, predicted: Float64Array): Errors {
  const observed = observedValues(fit);
  return errorsOf(observed, predicted, fit.rows, mean(observed));
}

/** How well a fit describes its own rows, on y's own scale. */
export function comparable(fit: Fit, method: BackTransform): Comparable {
  return comparables([fit, method], () => {
    const errors = ownErrors(fit, predictedValues(fit, method));
    const jacobian = logJacobian(fit.encoding.scale, observedValues(fit));
    const shift = Number.isFinite(jacobian) ? -2 * jacobian : NaN;
    return { errors, r2: rSquaredOf(errors), aic: aic(fit) + shift, bic: bic(fit) + shift };
  });
}

export function jackknife(fit: Fit, method: BackTransform): Jackknife {
  return jackknives([fit, method], () => {
    const errors = ownErrors(fit, deletedPredictions(fit, method));
    const press = totalSquared(errors);
    // yᵢ − ȳ₍ᵢ₎ = (yᵢ − ȳ) n/(n − 1).
    const n = fit.rows.length;
    return { errors, press, r2: rSquaredOf(errors), p2: 1 - press / (errors.baseline * (n / (n - 1)) ** 2) };
  });
}
