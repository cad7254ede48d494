import { checkpoint, defineTask, type Progress } from '../../runtime/host';
import { allRows, filterRows } from '../../table/rows';
import { logisticPath, rowLoss, type Rows } from './newton';
import type { FoldLosses } from './problem';
import type { Scaling } from './scaled';

/** A tuning fit only has to rank the penalties. */
const TUNING_TOLERANCE = 1e-7;

interface LeftOutFold {
  /** Of the training rows. */
  scaling: Scaling;
  /** Of the rows left out. */
  weight: number;
  fold: number;
  /** Each row's fold. */
  codes: ArrayLike<number>;
  progress?: Progress;
}

export interface FoldsJob {
  rows: Rows;
  splits: LeftOutFold[];
  isForward: boolean;
  lambdas: readonly number[];
  alpha: number;
}

/** Half the deviance of a share that is fitted perfectly, which is 0 for a yes or a no. */
const leastLoss = (y: number): number => (y > 0 && y < 1 ? rowLoss(y, Math.log(y / (1 - y))) : 0);

function foldDeviances({ rows, splits, isForward, lambdas, alpha }: FoldsJob, part: number): FoldLosses {
  const { y, weights } = rows;
  const { scaling, weight, fold, codes, progress } = splits[part];
  checkpoint(progress);
  const kept = weights.map((own, i) => ((isForward ? codes[i] < fold : codes[i] !== fold) ? own : 0));
  const tested = filterRows(allRows(y.length), (i) => codes[i] === fold);
  const path = logisticPath({ ...rows, weights: kept }, scaling, lambdas, alpha, TUNING_TOLERANCE);
  const losses: number[] = [];
  for (const { eta } of path)
    losses.push(
      tested.reduce((total, i) => total + 2 * weights[i] * (rowLoss(y[i], eta[i]) - leastLoss(y[i])), 0),
    );
  return { weight, losses: Float64Array.from(losses) };
}

export const deviancesOnThreads = defineTask('penalized-logistic-folds', foldDeviances);
