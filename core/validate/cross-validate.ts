import { isUntransformed } from '../design/response';
import { type Fit, responseColumn } from '../fit/fit';
import { hasFixedSpan } from '../fit/fixed-span';
import { centredProduct, meanOf, type Moments } from '../fit/moments';
import { fitNewRows, observedValues } from '../fit/per-row';
import { Wide } from '../numeric/double-double';
import { mean } from '../numeric/sums';
import { packedIndex } from '../numeric/symmetric';
import { backTransformer, methodFor } from '../predict/back-transform';
import { deletedPredictions, isJackknifeApproximate } from '../predict/deleted';
import type { BackTransform } from '../predict/method';
import { predictRows } from '../predict/predict';
import { createMemo } from '../runtime/memo';
import { rowSet, type RowSet } from '../table/rows';
import { affordsEveryRow, type FoldFit, foldFits } from './fold-fits';
import type { Folds } from './folds';

/** Unweighted sums on y's own scale, over the rows that have a prediction. Entry r × k + f is fold f of repeat r. */
export interface CrossValidation {
  counts: Float64Array;
  /** Σ(y − ŷ)². */
  squared: Float64Array;
  /** Σ(y − the training rows' mean)². */
  baseline: Float64Array;
  /** The rows that had no prediction in some repeat, and the first fold where that happened. */
  failed: RowSet;
  firstFailure?: { fold: number; repeat: number };
}

const isLeaveOneOut = ({ rows, count }: Folds): boolean => count === rows.length;

/** Whether something of the full fit is reused, because exact refits would take rows × folds time. */
export function isApproximate(fit: Fit, folds: Folds, method: BackTransform): boolean {
  if (isLeaveOneOut(folds)) return isJackknifeApproximate(fit, method);
  return !affordsEveryRow(folds) && (methodFor(fit, method) === 'smearing' || !hasFixedSpan(fit));
}

function foldPredictor(fit: Fit, folds: Folds, method: BackTransform): (fold: FoldFit) => Float64Array {
  const reusesResiduals = methodFor(fit, method) === 'smearing' && !affordsEveryRow(folds);
  const smear = reusesResiduals ? backTransformer(fit, method) : undefined;
  return ({ trained, rows }) => {
    if (!trained) return new Float64Array(rows.length).fill(NaN);
    const data = { table: fit.table, rows };
    if (!smear) return predictRows(trained, data, method).predicted;
    return smear(fitNewRows(trained, data, false).fitted);
  };
}

/** Each row's prediction from the fit without its fold. NaN where there is none. */
export function foldPredictions(fit: Fit, folds: Folds, method: BackTransform, repeat = 0): Float64Array {
  if (isLeaveOneOut(folds)) return deletedPredictions(fit, method);
  const all = new Float64Array(fit.rows.length);
  const predict = foldPredictor(fit, folds, method);
  for (const fold of foldFits(fit, folds, repeat)) predict(fold).forEach((y, i) => (all[fold.places[i]] = y));
  return all;
}

/** Σ(y − x′b)² = v′Mv over the rows of `moments`, with v = (−b, 1). */
function squaredErrors(trained: Fit, { sums }: Moments): number {
  const { kept, coefficients } = trained.solution;
  const columns = [...kept, responseColumn(trained)];
  const [hi, lo] = [
    [...coefficients.hi, -1],
    [...coefficients.lo, 0],
  ];
  const [total, row] = [new Wide().set(0), new Wide()];
  columns.forEach((first, a) => {
    row.set(0);
    columns.forEach((second, b) => {
      const at = packedIndex(first, second);
      row.addProduct(hi[b], lo[b], sums.hi[at], sums.lo[at]);
    });
    total.addProduct(hi[a], lo[a], row.hi, row.lo);
  });
  return Math.max(0, total.hi);
}

/** A fold's two sums without reading a row, if y is fitted as it is and rounding cannot show. */
function fromMoments({ trained, moments }: FoldFit): [squared: number, baseline: number] | undefined {
  if (!trained || !moments || trained.moments.exact || trained.solution.aliased.length) return undefined;
  if (trained.plan.spec.weights !== undefined || !isUntransformed(trained.encoding.scale)) return undefined;
  const y = responseColumn(trained);
  const shift = meanOf(moments, y) - meanOf(trained.moments, y);
  return [squaredErrors(trained, moments), centredProduct(moments, y, y) + moments.rowCount * shift * shift];
}

function compute(fit: Fit, folds: Folds, method: BackTransform): CrossValidation {
  const { count, assignments } = folds;
  const n = fit.rows.length;
  const [counts, squared, baseline] = [0, 1, 2].map(() => new Float64Array(count * assignments.length));
  const failed: number[] = [];
  let firstFailure: CrossValidation['firstFailure'];
  let response: { y: Float64Array; centre: number } | undefined;

  function addRows(
    repeat: number,
    fold: number,
    places: ArrayLike<number>,
    predicted: ArrayLike<number>,
  ): void {
    const { y, centre } = (response ??= { y: observedValues(fit), centre: mean(observedValues(fit)) });
    let away = 0;
    for (let i = 0; i < places.length; i++) away += y[places[i]] - centre;
    const trainingMean = centre - away / (n - places.length);
    const at = repeat * count + fold;
    for (let i = 0; i < places.length; i++) {
      const error = y[places[i]] - predicted[i];
      if (error === error) {
        counts[at]++;
        squared[at] += error * error;
        baseline[at] += (y[places[i]] - trainingMean) ** 2;
      } else {
        failed.push(fit.rows[places[i]]);
        firstFailure ??= { fold, repeat };
      }
    }
  }

  if (isLeaveOneOut(folds)) {
    const predicted = deletedPredictions(fit, method);
    for (let i = 0; i < n; i++) addRows(0, assignments[0][i], [i], [predicted[i]]);
  } else {
    const predict = foldPredictor(fit, folds, method);
    for (let repeat = 0; repeat < assignments.length; repeat++)
      for (const part of foldFits(fit, folds, repeat)) {
        const [sums, at] = [fromMoments(part), repeat * count + part.fold];
        if (sums) [counts[at], squared[at], baseline[at]] = [part.rows.length, ...sums];
        else addRows(repeat, part.fold, part.places, predict(part));
      }
  }
  return { counts, squared, baseline, failed: rowSet(failed), firstFailure };
}

const results = createMemo<CrossValidation>(
  12e6,
  ({ counts, failed }) => 3 * counts.length + failed.length + 20_000,
);

/** `folds` must be over the fit's own rows. */
export const crossValidate = (fit: Fit, folds: Folds, method: BackTransform): CrossValidation =>
  results([fit, folds, methodFor(fit, method)], () => compute(fit, folds, method));
