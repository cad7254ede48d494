import type { Fit } from '../fit/fit';
import { scoresOf } from '../fit/likelihood';
import { observedValues } from '../fit/per-row';
import { finiteOrNaN, mean } from '../numeric/sums';
import { createMemo } from '../runtime/memo';
import { allRows, rowSet, type RowSet } from '../table/rows';
import { logJacobian } from './back-transform';
import { deletedBlocks } from './deleted';
import type { BackTransform } from './method';
import { type PredictionBlocks, predictionBlocks } from './own-rows';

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

type Sums = Omit<Errors, 'failed'>;

function addErrors(
  sums: Sums,
  failed: number[],
  observed: Float64Array,
  predicted: Float64Array,
  from: number,
  centre: number,
): void {
  for (let k = 0, i = from; k < predicted.length; k++, i++) {
    const error = observed[i] - predicted[k];
    const deviation = observed[i] - centre;
    if (error !== error) {
      failed.push(i);
      continue;
    }
    sums.count++;
    sums.squared += error * error;
    sums.absolute += Math.abs(error);
    sums.baseline += deviation * deviation;
  }
}

export function errorsOf(
  observed: Float64Array,
  predicted: Float64Array | PredictionBlocks,
  rows: RowSet,
  centre: number,
): Errors {
  const sums = { count: 0, squared: -0, absolute: -0, baseline: -0 };
  const failed: number[] = [];
  const add = (block: Float64Array, from: number): void =>
    addErrors(sums, failed, observed, block, from, centre);
  if (predicted instanceof Float64Array) add(predicted, 0);
  else predicted(add);
  return { ...sums, failed: failed.length ? rowSet(failed.map((i) => rows[i])) : allRows(0) };
}

/** Σ(y − ŷ)² over all the rows: NaN unless each has a prediction. */
export const totalSquared = ({ failed, squared }: Errors): number => (failed.length ? NaN : squared);

/** Never clipped at 0. NaN unless each row has a prediction. */
export const rSquaredOf = (errors: Errors): number => 1 - totalSquared(errors) / errors.baseline;

interface Comparable {
  errors: Errors;
  r2: number;
  /** Moved to y's scale, so that they compare across transforms. */
  aic: number;
  bic: number;
}

interface Jackknife {
  errors: Errors;
  press: number;
  r2: number;
  /** Against the mean of the other rows. */
  p2: number;
}

const MANY_ROWS = 100_000;
const FEW_COLUMNS = 64;
const means = createMemo<number>(20);
const comparables = createMemo<Comparable>(2_000);
const jackknives = createMemo<Jackknife>(2_000);

function ownErrors(fit: Fit, predicted: PredictionBlocks): Errors {
  const observed = observedValues(fit);
  return errorsOf(
    observed,
    predicted,
    fit.rows,
    means([observed], () => mean(observed)),
  );
}

/** How well a fit describes its own rows, on y's own scale. */
export function comparable(fit: Fit, method: BackTransform): Comparable {
  return comparables([fit, method], () => {
    // The jackknife is nearly always wanted too. On many rows, taking it first lets one pass serve both.
    if (fit.rows.length >= MANY_ROWS && fit.layout.dense.length <= FEW_COLUMNS) jackknife(fit, method);
    const errors = ownErrors(fit, predictionBlocks(fit, method, false));
    const jacobian = logJacobian(fit.encoding.scale, observedValues(fit));
    const { aic, bic } = scoresOf(fit, finiteOrNaN(jacobian));
    return { errors, r2: rSquaredOf(errors), aic, bic };
  });
}

export function jackknife(fit: Fit, method: BackTransform): Jackknife {
  return jackknives([fit, method], () => {
    const errors = ownErrors(fit, deletedBlocks(fit, method));
    const press = totalSquared(errors);
    // yᵢ − ȳ₍ᵢ₎ = (yᵢ − ȳ) n/(n − 1).
    const n = fit.rows.length;
    return { errors, press, r2: rSquaredOf(errors), p2: 1 - press / (errors.baseline * (n / (n - 1)) ** 2) };
  });
}
