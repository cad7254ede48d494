import { eachSplit, keptParts, momentsOn, totalOf } from './fold-moments';
import type { ProblemMaker } from './problem';
import { foldLosses, lossesOnThreads, pathOf } from './squares-path';

/** With fewer, a fold's path takes less time than handing it to another thread. */
const LEAST_THREADED_COLUMNS = 100;

/** One pass over the rows serves the fit and all of its tuning. */
export const squaresProblem: ProblemMaker = (design, folds, willTune) => {
  const parts = willTune ? keptParts(design, folds(), 0) : undefined;
  const total = parts ? totalOf(parts) : momentsOn(design, design.rows);
  return {
    moments: total,
    path: (lambdas, alpha) => pathOf(total, lambdas, alpha),
    *leftOut(lambdas, alpha) {
      if (parts && total.size >= LEAST_THREADED_COLUMNS && folds().assignments.length === 1)
        return yield* lossesOnThreads({ total, parts, lambdas, alpha }, parts.length);
      for (const { training, testing } of eachSplit(design, folds(), total, parts))
        yield foldLosses(training, testing, lambdas, alpha);
    },
  };
};
