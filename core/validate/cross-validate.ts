import { methodFor } from '../model/back-transform';
import type { Fit, FoldPrediction, FoldShortcut } from '../model/fit';
import type { BackTransform } from '../model/method';
import { observedMean, observedValues, trialCounts } from '../model/observed';
import { type Outcomes, outcomesOf } from '../model/outcomes';
import {
  deletedPredictions,
  hasJackknife,
  isJackknifeApproximate,
  refitPredictions,
} from '../model/own-predictions';
import { sum } from '../numeric/sums';
import { affordsEveryRow, eachFold, type Fold, type Folds, splitOf } from '../resample/folds';
import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import { allRows, rowSet, type RowSet } from '../table/rows';

/** `Sums` for each fold. Entry r × k + f is fold f of repeat r. */
export interface CrossValidation {
  counts: Float64Array;
  trials?: Float64Array;
  /** Σ(y − ŷ)². */
  squared: Float64Array;
  /** Σ(y − the training rows' mean)². */
  baseline: Float64Array;
  /** The rows that had no prediction in some repeat, and the first fold where that happened. */
  failed: RowSet;
  firstFailure?: { fold: number; repeat: number };
}

/** With one row to a fold, the jackknife has the predictions, if there is one. */
const isJackknife = (fit: Fit, { rows, count }: Folds): boolean => count === rows.length && hasJackknife(fit);

function shortcutOf(fit: Fit, folds: Folds, method: BackTransform): FoldShortcut | undefined {
  const shortcut = folds.forward ? undefined : fit.leaveFoldsOut?.(folds, method);
  return shortcut?.isExact || !affordsEveryRow(folds) ? shortcut : undefined;
}

/** Whether something of the full fit is reused, because exact refits would take rows × folds time. */
export const isApproximate = (fit: Fit, folds: Folds, method: BackTransform): boolean =>
  isJackknife(fit, folds)
    ? isJackknifeApproximate(fit, method)
    : shortcutOf(fit, folds, method)?.isExact === false;

/** Each fold of one repeat, with what the fit that did not see it makes of it. */
function* leftOutFolds(
  fit: Fit,
  folds: Folds,
  method: BackTransform,
  repeat: number,
): Generator<Fold & FoldPrediction> {
  const refitted = ({ fold }: Fold): FoldPrediction => ({
    predicted: () =>
      remember(leftOutFolds, [fit, folds, method, repeat, fold], () =>
        refitPredictions(fit, splitOf(folds, fold, repeat), method),
      ),
  });
  const leaveOut = shortcutOf(fit, folds, method)?.forRepeat(repeat) ?? refitted;
  for (const part of eachFold(folds, repeat)) {
    const fraction = (repeat + part.fold / folds.count) / folds.assignments.length;
    checkpoint({ label: 'Cross-validating', fraction });
    yield { ...part, ...leaveOut(part) };
  }
}

/** Each row's prediction from the fit without its fold. NaN where there is none. */
export function foldPredictions(fit: Fit, folds: Folds, method: BackTransform, repeat = 0): Float64Array {
  if (isJackknife(fit, folds)) return deletedPredictions(fit, method);
  const all = new Float64Array(fit.rows.length).fill(NaN);
  for (const { predicted, places } of leftOutFolds(fit, folds, method, repeat))
    predicted().forEach((y, i) => (all[places[i]] = y));
  return all;
}

function compute(fit: Fit, folds: Folds, method: BackTransform): CrossValidation {
  const { count, assignments } = folds;
  const n = fit.rows.length;
  const weights = trialCounts(fit);
  const total = weights ? sum(weights) : n;
  const [counts, trials, squared, baseline] = [0, 1, 2, 3].map(
    () => new Float64Array(count * assignments.length),
  );
  const failed: number[] = [];
  let firstFailure: CrossValidation['firstFailure'];
  let response: { y: Float64Array; centre: number } | undefined;

  function addRows(
    repeat: number,
    fold: number,
    places: ArrayLike<number>,
    predicted: ArrayLike<number>,
  ): void {
    const { y, centre } = (response ??= { y: observedValues(fit), centre: observedMean(fit) });
    let away = 0;
    let removed = 0;
    const unseen = folds.forward ? allRows(n).filter((i) => assignments[0][i] >= fold) : places;
    for (let i = 0; i < unseen.length; i++) {
      const weight = weights ? weights[unseen[i]] : 1;
      away += weight * (y[unseen[i]] - centre);
      removed += weight;
    }
    const trainingMean = centre - away / (total - removed);
    const at = repeat * count + fold;
    for (let i = 0; i < places.length; i++) {
      const error = y[places[i]] - predicted[i];
      if (error === error) {
        const weight = weights ? weights[places[i]] : 1;
        counts[at]++;
        trials[at] += weight;
        squared[at] += weight * error * error;
        baseline[at] += weight * (y[places[i]] - trainingMean) ** 2;
      } else {
        failed.push(fit.rows[places[i]]);
        firstFailure ??= { fold, repeat };
      }
    }
  }

  if (isJackknife(fit, folds)) {
    const predicted = deletedPredictions(fit, method);
    for (let i = 0; i < n; i++) addRows(0, assignments[0][i], [i], [predicted[i]]);
  } else {
    for (let repeat = 0; repeat < assignments.length; repeat++)
      for (const part of leftOutFolds(fit, folds, method, repeat)) {
        const sums = weights ? undefined : part.sums?.();
        if (sums) {
          const at = repeat * count + part.fold;
          counts[at] = sums.count;
          squared[at] = sums.squared;
          baseline[at] = sums.baseline;
        } else addRows(repeat, part.fold, part.places, part.predicted());
      }
  }
  return { counts, trials: weights && trials, squared, baseline, failed: rowSet(failed), firstFailure };
}

/** `folds` must be over the fit's own rows. */
export const crossValidate = (fit: Fit, folds: Folds, method: BackTransform): CrossValidation =>
  remember(crossValidate, [fit, folds, methodFor(fit, method)], () => compute(fit, folds, method));

/** A yes/no response's left-out predictions, from every fold of every repeat. */
export const foldOutcomes = (fit: Fit, folds: Folds, method: BackTransform): Outcomes =>
  remember(foldOutcomes, [fit, folds, method], () => {
    const y = observedValues(fit);
    if (isJackknife(fit, folds))
      return outcomesOf(fit, [{ observed: y, predicted: deletedPredictions(fit, method) }]);
    const parts = folds.assignments.flatMap((_, repeat) =>
      Array.from(leftOutFolds(fit, folds, method, repeat), ({ places, predicted }) => ({
        observed: new Float64Array(places.length).map((_, i) => y[places[i]]),
        predicted: predicted(),
      })),
    );
    return outcomesOf(fit, parts);
  });
