import type { Gap } from '../design/usable-rows';
import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { whyUnpredictable } from '../model/unpredictable';
import { attempt, InputError } from '../notice/notice';
import { type Folds, splitOf } from '../resample/folds';
import { intersectRows, type RowSet } from '../table/rows';
import { extentOf } from '../table/table';
import { crossValidate } from './cross-validate';
import { observedOn } from './test-rows';

/** The rows without a prediction. In the first fold that has any, the fit is refused or has a gap. */
export type FoldFailure = { rows: RowSet } & ({ refusal: string } | { gap: Gap } | { absentOutcome: string });

/** A real refit of the first fold that fails says why. */
export function foldFailure(fit: Fit, folds: Folds, method: BackTransform): FoldFailure | undefined {
  const { failed: rows, firstFailure } = crossValidate(fit, folds, method);
  if (!firstFailure) return undefined;
  const { training, testing } = splitOf(folds, firstFailure.fold, firstFailure.repeat);
  const refit = attempt(() => fit.refit(training));
  if (refit instanceof InputError) {
    const { outcome } = fit.encoding;
    const { min, max } = extentOf(observedOn(fit, { table: fit.table, rows: training }));
    if (!outcome || min < max) return { rows, refusal: refit.message };
    return { rows, absentOutcome: max ? outcome.other : outcome.event };
  }
  const [gap] = whyUnpredictable(refit, { table: fit.table, rows: intersectRows(testing, rows) });
  return { rows, gap };
}
