import { columnOf } from '../../../formula/edit/variable';
import { explainedByExtras, likelySquares, powersOf } from '../../../infer/checks/squares';
import { NO_TEST, type Test } from '../../../infer/checks/test';
import type { Moments } from '../../../linear/moments';
import { rank } from '../../../model/fit';
import { fUpperTail } from '../../../numeric/distributions';
import { evaluate } from '../../../table/evaluate';
import { momentsWithin } from '../absorbed/within';
import type { LeastSquaresFit } from '../fit';
import { refit } from '../fitting';
import { fittedValues, residuals } from '../per-row';
import { momentsWith } from '../solving';
import { residualDf } from '../statistics';

export interface CurvatureTest extends Test {
  /** The share of the residual sum of squares that the added columns explain. */
  share: number;
}

const NO_CURVATURE_TEST = { ...NO_TEST, share: NaN };

const momentsAdding = (fit: LeastSquaresFit, extras: readonly Float64Array[]): Moments =>
  fit.absorbed ? momentsWithin(fit, fit.absorbed, extras) : momentsWith(fit, extras);

function shareTest(share: number, df: number, restDf: number): CurvatureTest {
  if (df < 1 || restDf < 1) return { ...NO_CURVATURE_TEST, share };
  const statistic = share / df / (Math.max(0, 1 - share) / restDf);
  return { statistic, p: fUpperTail(statistic, df, restDf), df: [df, restDf], share };
}

/** The F test of adding some of the extra columns of `moments`. */
function addingTest(fit: LeastSquaresFit, moments: Moments, extras: number[]): CurvatureTest {
  const { explained, df } = explainedByExtras(fit, moments, extras);
  return shareTest(explained / fit.solution.sse, df, residualDf(fit) - df);
}

/** Ramsey's test of adding the fitted values' square and cube. */
export function reset(fit: LeastSquaresFit): CurvatureTest {
  if (rank(fit) <= Number(fit.encoding.intercept)) return { ...NO_CURVATURE_TEST, share: 0 };
  const fitted = fittedValues(fit);
  return addingTest(fit, momentsAdding(fit, [powersOf(fit, fitted, 2), powersOf(fit, fitted, 3)]), [0, 1]);
}

/** lmtest's `resettest`, from our `own`. It ignores weights, and gives a degree of freedom to columns that are aliased. */
export function resetAsInR(fit: LeastSquaresFit, own: CurvatureTest): Test {
  const { share } = fit.plan.spec.weights === undefined ? own : reset(refit(fit, { weights: undefined }));
  return shareTest(share, 2, fit.rows.length - fit.encoding.columns.length - 2);
}

export interface MissingSquare extends CurvatureTest {
  column: string;
  label: string;
}

/** The predictor whose square would help most, tested on every row. Its p is multiplied by the number that were screened. */
export function missingSquare(fit: LeastSquaresFit): MissingSquare | undefined {
  const { best, screened } = likelySquares(fit, residuals(fit));
  if (!best.length) return undefined;
  const moments = momentsAdding(
    fit,
    best.map(({ values }) => powersOf(fit, evaluate(values[0], fit.table, fit.rows), 2)),
  );
  return best
    .map(({ expression, label }, k) => {
      const test = addingTest(fit, moments, [k]);
      return { ...test, p: Math.min(1, test.p * screened), column: columnOf(expression) ?? '', label };
    })
    .filter(({ p }) => p === p)
    .sort((a, b) => b.share - a.share)[0];
}
