import { momentsWithout } from '../../linear/moments';
import { solve } from '../../linear/solve';
import { responseColumn } from '../../linear/system';
import type { FoldShortcut } from '../../model/fit';
import { linearPredictor } from '../../model/linear-predictor';
import { refitPredictions } from '../../model/own-predictions';
import { learnsStandIns } from '../../model/stand-ins';
import { copyOf, type WideArray } from '../../numeric/double-double';
import { type Folds, type Split, splitOf } from '../../resample/folds';
import { remember } from '../../runtime/remember';
import type { GlmFit } from './fit';
import { ascend } from './newton';
import { meansFrom } from './predict';
import { addOn, onRows, picked } from './problem';
import { scoreAt } from './scoring';

/** The last step is taken, so a fold's η is left about the square of this from its maximum. */
const FOLD_TOLERANCE = 1e-5;
/** Fewer rows are refitted in no time, and their folds may lie far from the whole. */
const LEAST_ROWS = 2_000;

/** Whether the coefficients are all that a refit would learn again, and have a maximum to start from. */
export const hasFoldShortcut = (fit: GlmFit): boolean =>
  fit.rows.length >= LEAST_ROWS &&
  fit.problem.family.name !== 'negbin' &&
  !fit.maximum.directions.length &&
  !fit.encoding.hasLearned &&
  !learnsStandIns(fit);

/** Newton's first step without some rows. Their share of the sums is taken away, so only they are read. */
function stepWithout({ problem, maximum: { point, span } }: GlmFit, { testing }: Split): WideArray {
  const { moments } = scoreAt(onRows(problem, testing), point.values, point.moments.exact);
  const step = solve(momentsWithout(point.moments, moments), span.kept, responseColumn(problem));
  return addOn(copyOf(point.values), step.kept, step.coefficients, 1);
}

function predictions(fit: GlmFit, split: Split): Float64Array {
  const { kept } = fit.maximum.span;
  const training = onRows(fit.problem, split.training);
  const { maximum, span } = ascend(training, kept, stepWithout(fit, split), FOLD_TOLERANCE);
  // A fold that takes a level with it, or leaves rows separated, gets the care of a real fit.
  if (!maximum || span.aliased.length) return refitPredictions(fit, split, 'naive');
  const coefficients = { ...fit.coefficients, values: picked(maximum.values, kept) };
  const data = { table: fit.table, rows: split.testing };
  return meansFrom(fit, linearPredictor({ plan: fit.plan, coefficients }, data).fitted);
}

/** Each fold's own maximum, reached from the full fit's in a pass or two. */
export const leaveFoldsOut = (fit: GlmFit, folds: Folds): FoldShortcut => ({
  isExact: true,
  forRepeat:
    (repeat) =>
    ({ fold }) => ({
      predicted: () =>
        remember(leaveFoldsOut, [fit, folds, repeat, fold], () =>
          predictions(fit, splitOf(folds, fold, repeat)),
        ),
    }),
});
