import { hasSpline } from '../design/bases/bases';
import { unlessRefused } from '../notice/notice';
import type { Split } from '../resample/folds';
import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import { allRows, filterRows } from '../table/rows';
import { methodFor } from './back-transform';
import type { Fit, LeaveOneOut } from './fit';
import type { BackTransform } from './method';
import type { PredictionBlocks } from './metrics';
import { learnsStandIns } from './stand-ins';

/** Refitting without each row takes rows² time. */
export const MOST_REAL_REFITS = 500;
/** A fit that has a shortcut is quick to refit too. */
export const MOST_QUICK_REFITS = 1_000;
const MOST_LONE_ROWS = 50;

export const asOneBlock =
  (predicted: Float64Array): PredictionBlocks =>
  (visit) =>
    visit(predicted, 0);

function gathered(blocks: PredictionBlocks, count: number): Float64Array {
  const all = new Float64Array(count);
  blocks((predicted, from) => all.set(predicted, from));
  return all;
}

export const predictedBlocks = (fit: Fit, method: BackTransform): PredictionBlocks =>
  fit.predictOwnRows?.(method) ?? asOneBlock(fit.predict(fit, method));

/** ŷ on y's own scale for the fit's own rows. NaN where the back-transformation has no value. */
export const predictedValues = (fit: Fit, method: BackTransform): Float64Array =>
  remember(predictedValues, [fit, methodFor(fit, method)], () =>
    gathered(predictedBlocks(fit, method), fit.rows.length),
  );

function shortcutOf(fit: Fit, method: BackTransform): LeaveOneOut | undefined {
  const shortcut = hasSpline(fit.plan) ? undefined : fit.leaveOneOut?.(method);
  if (!shortcut || shortcut.isExact) return shortcut;
  if (fit.rows.length <= MOST_QUICK_REFITS) return undefined;
  if (!learnsStandIns(fit)) return shortcut;
  return { isExact: false, blocks: () => asOneBlock(withLoneRowsRefitted(fit, method, shortcut)) };
}

function withoutRow(fit: Fit, place: number, method: BackTransform): number {
  const quick = fit.predictWithoutRow?.(place, method);
  if (quick !== undefined) return quick;
  const { rows } = fit;
  const training = filterRows(rows, (_, other) => other !== place);
  return refitPredictions(fit, { training, testing: rows.subarray(place, place + 1) }, method)[0];
}

/** The formulas give nothing for the only row with a gap or a rare level, where a real refit has a stand-in. */
function withLoneRowsRefitted(fit: Fit, method: BackTransform, shortcut: LeaveOneOut): Float64Array {
  return remember(withLoneRowsRefitted, [fit, methodFor(fit, method)], () => {
    const predicted = gathered(shortcut.blocks(), fit.rows.length);
    const lone = allRows(predicted.length).filter((place) => Number.isNaN(predicted[place]));
    if (lone.length <= MOST_LONE_ROWS)
      for (const place of lone) predicted[place] = withoutRow(fit, place, method);
    return predicted;
  });
}

/** Whether `deletedPredictions` gives any. */
export const hasJackknife = (fit: Fit): boolean =>
  (fit.leaveOneOut !== undefined && !hasSpline(fit.plan)) ||
  (fit.rows.length <= MOST_REAL_REFITS && !fit.isSlowToRefit);

/** Whether `deletedPredictions` reuses something of the full fit. */
export const isJackknifeApproximate = (fit: Fit, method: BackTransform): boolean =>
  shortcutOf(fit, method)?.isExact === false;

/** ŷ for the rows `testing`, from a real refit to the rows `training`. NaN if those cannot be fitted. */
export function refitPredictions(
  fit: Fit,
  { training, testing }: Split,
  method: BackTransform,
): Float64Array {
  const trained = unlessRefused(() => fit.refit(training));
  return (
    trained?.predict({ table: fit.table, rows: testing }, method) ??
    new Float64Array(testing.length).fill(NaN)
  );
}

function byRefitting(fit: Fit, method: BackTransform): Float64Array {
  const { rows } = fit;
  if (!hasJackknife(fit)) return new Float64Array(rows.length).fill(NaN);
  return Float64Array.from(rows, (_, i) => {
    checkpoint({ label: 'Leaving out each row', fraction: i / rows.length });
    return withoutRow(fit, i, method);
  });
}

/** ŷ₍ᵢ₎: each row's prediction, on y's scale, from the fit without that row. NaN where there is none. */
export const deletedPredictions = (fit: Fit, method: BackTransform): Float64Array =>
  remember(deletedPredictions, [fit, methodFor(fit, method)], () => {
    const shortcut = shortcutOf(fit, method);
    return shortcut ? gathered(shortcut.blocks(), fit.rows.length) : byRefitting(fit, method);
  });

export const deletedBlocks = (fit: Fit, method: BackTransform): PredictionBlocks =>
  shortcutOf(fit, method)?.blocks() ?? asOneBlock(deletedPredictions(fit, method));
