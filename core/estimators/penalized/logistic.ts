import { designColumns } from '../../design/design-rows';
import { totalWeight } from '../../linear/moments';
import { responseValues } from '../../model/observed';
import { InputError } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { sharedFloats } from '../../runtime/shared';
import { eachSplit, momentsOn } from './fold-moments';
import { deviancesOnThreads, type FoldsJob } from './logistic-folds';
import { logisticPath, type Rows } from './newton';
import type { Design, FoldLosses, ProblemMaker } from './problem';
import { scaledOf } from './scaled';
import { stored } from './sparse';
import { TUNING_LABEL } from './tuning';

/** Thousands of steps read the columns, so they are written out. */
const MOST_CELLS = 5e7;
const TOLERANCE = 1e-10;
/** With fewer, a fold's path takes less time than starting other threads. */
const LEAST_THREADED_CELLS = 20_000;
const FOLDS_AT_ONCE = 16;

function rowsOf(design: Design, shifts: readonly number[], isShared = false): Rows {
  const columns = designColumns(design.encoding, design, isShared ? sharedFloats : undefined).slice(1);
  columns.forEach((column, j) => {
    for (let i = 0; i < column.length; i++) column[i] -= shifts[j + 1];
  });
  const y = responseValues(design.encoding, design);
  return { columns: columns.map(stored), y, weights: design.weights ?? new Float64Array(y.length).fill(1) };
}

export const logisticProblem: ProblemMaker = (design, folds) => {
  const cells = design.rows.length * design.encoding.columns.length;
  if (cells > MOST_CELLS)
    throw new InputError(
      `A penalized logistic model may have at most ${countText(MOST_CELLS)} rows × columns, and this one has ${countText(cells)}. Use fewer rows or terms.`,
    );
  const moments = momentsOn(design, design.rows);
  return {
    moments,
    path: (lambdas, alpha) =>
      Array.from(
        logisticPath(rowsOf(design, moments.shifts), scaledOf(moments), lambdas, alpha, TOLERANCE),
        ({ intercept, slopes }) => ({ intercept, slopes }),
      ),
    *leftOut(lambdas, alpha) {
      const isThreaded = cells >= LEAST_THREADED_CELLS;
      const rows = rowsOf(design, moments.shifts, isThreaded);
      const { assignments, forward, count } = folds();
      const job: FoldsJob = { rows, splits: [], isForward: Boolean(forward), lambdas, alpha };
      const finish = (): FoldLosses[] => {
        const splits = job.splits.splice(0);
        return splits.length ? deviancesOnThreads({ ...job, splits }, splits.length) : [];
      };
      for (const { training, testing, fold, repeat } of eachSplit(design, folds(), moments)) {
        const { weight, spreads, gradient } = scaledOf(training);
        // From one outcome alone, every penalty predicts alike.
        if (!spreads.at(-1)) continue;
        const scaling = { weight, spreads, gradient };
        const fraction = (repeat + fold / count) / assignments.length;
        const progress = isThreaded ? { label: TUNING_LABEL, fraction } : undefined;
        job.splits.push({
          scaling,
          weight: totalWeight(testing),
          fold,
          codes: assignments[repeat],
          progress,
        });
        if (!isThreaded || job.splits.length === FOLDS_AT_ONCE) yield* finish();
      }
      yield* finish();
    },
  };
};
