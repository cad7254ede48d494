import { designColumns } from '../../design/design-rows';
import { totalWeight } from '../../linear/moments';
import { responseValues } from '../../model/observed';
import { InputError } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { allRows, filterRows } from '../../table/rows';
import { eachSplit, momentsOn } from './fold-moments';
import { logisticPath, rowLoss, type Rows } from './newton';
import type { Design, ProblemMaker } from './problem';
import { scaledOf } from './scaled';

/** Thousands of steps read the columns, so they are written out. */
const MOST_CELLS = 5e7;
const TOLERANCE = 1e-10;
/** A tuning fit only has to rank the penalties. */
const TUNING_TOLERANCE = 1e-7;

function rowsOf(design: Design, shifts: readonly number[]): Rows {
  const columns = designColumns(design.encoding, design).slice(1);
  columns.forEach((column, j) => {
    for (let i = 0; i < column.length; i++) column[i] -= shifts[j + 1];
  });
  const y = responseValues(design.encoding, design);
  return { columns, y, weights: design.weights ?? new Float64Array(y.length).fill(1) };
}

/** Half the deviance of a share that is fitted perfectly, which is 0 for a yes or a no. */
const leastLoss = (y: number): number => (y > 0 && y < 1 ? rowLoss(y, Math.log(y / (1 - y))) : 0);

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
      const rows = rowsOf(design, moments.shifts);
      const { y, weights } = rows;
      const { assignments, forward } = folds();
      for (const { training, testing, fold, repeat } of eachSplit(design, folds(), moments)) {
        const codes = assignments[repeat];
        const scaled = scaledOf(training);
        // From one outcome alone, every penalty predicts alike.
        if (!scaled.spreads.at(-1)) continue;
        const kept = weights.map((weight, i) =>
          (forward ? codes[i] < fold : codes[i] !== fold) ? weight : 0,
        );
        const tested = filterRows(allRows(y.length), (i) => codes[i] === fold);
        const path = logisticPath({ ...rows, weights: kept }, scaled, lambdas, alpha, TUNING_TOLERANCE);
        const losses: number[] = [];
        for (const { eta } of path)
          losses.push(
            tested.reduce(
              (total, i) => total + 2 * weights[i] * (rowLoss(y[i], eta[i]) - leastLoss(y[i])),
              0,
            ),
          );
        yield { weight: totalWeight(testing), losses: Float64Array.from(losses) };
      }
    },
  };
};
