import type { NumericVariable } from '../../../design/encoding';
import { columnOf, layersOf } from '../../../formula/edit/variable';
import { perRow } from '../../../infer/checks/diagnostics';
import { NO_TEST, type Test } from '../../../infer/checks/test';
import type { Moments } from '../../../linear/moments';
import { responseColumn } from '../../../linear/system';
import { rank } from '../../../model/fit';
import { fUpperTail } from '../../../numeric/distributions';
import { factorize } from '../../../numeric/factorize';
import { mean, sumOfSquares } from '../../../numeric/sums';
import { packedIndex } from '../../../numeric/symmetric';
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

/** The F test of adding some of the extra columns of `moments`. One that the model all but holds already does not count. */
function addingTest(fit: LeastSquaresFit, moments: Moments, extras: number[]): CurvatureTest {
  const response = responseColumn(fit);
  const { kept, triangle, remainders } = factorize(
    moments.sums,
    [...fit.solution.kept, ...extras.map((extra) => response + 1 + extra), response],
    moments.exact,
    (column, leftOver) =>
      column < response || (column > response && leftOver > 1e-11 * moments.magnitudes[column]),
  );
  const { coordinates } = remainders[remainders.length - 1];
  let explained = 0;
  for (let k = rank(fit); k < kept.length; k++)
    explained += coordinates.hi[k] ** 2 * triangle.hi[packedIndex(k, k)];
  const df = kept.length - rank(fit);
  return shareTest(explained / fit.solution.sse, df, residualDf(fit) - df);
}

/** In units of their spread, and centred where an intercept makes that harmless, so that high powers stay apart. */
function powersOf(fit: LeastSquaresFit, values: Float64Array, power: 2 | 3): Float64Array {
  const centre = fit.encoding.intercept ? mean(values) : 0;
  const spread = Math.sqrt(sumOfSquares(values, centre) / values.length) || 1;
  return perRow(values.length, (i) => {
    const z = (values[i] - centre) / spread;
    return power === 2 ? z * z : z * z * z;
  });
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

const MOST_SCREENED_ROWS = 20_000;

/** Numbers that enter as main effects, with no power of them in the model. */
function straightVariables({ encoding }: LeastSquaresFit): NumericVariable[] {
  const curved = new Set(
    encoding.variables.flatMap(({ expression }) => {
      const { power, polynomial } = layersOf(expression);
      return power > 1 || polynomial ? [columnOf(expression)] : [];
    }),
  );
  const seen = new Set<string | undefined>([undefined, ...curved]);
  return encoding.terms
    .flatMap(({ variables }) => (variables.length === 1 ? [encoding.variables[variables[0]]] : []))
    .filter((variable) => variable.kind === 'numeric')
    .filter(({ expression }) => seen.size < seen.add(columnOf(expression)).size);
}

/** The squared covariance of the residuals with what a straight line leaves of x², per unit of that. */
function bend(x: Float64Array, e: Float64Array): number {
  const centre = mean(x);
  const variance = sumOfSquares(x, centre) / x.length;
  const skew = mean(x.map((value) => (value - centre) ** 3)) / variance;
  const rest = x.map((value) => (value - centre) * (value - centre - skew) - variance);
  const size = sumOfSquares(rest, 0);
  return size > 1e-12 * x.length * variance ** 2 ? mean(rest.map((value, i) => value * e[i])) ** 2 / size : 0;
}

/**
 * The predictor whose square would help most. All are screened on a sample of the rows, and the best three
 * are tested on every row. Its p is multiplied by the number that were screened.
 */
export function missingSquare(fit: LeastSquaresFit): MissingSquare | undefined {
  const step = Math.ceil(fit.rows.length / MOST_SCREENED_ROWS) | 1;
  const [rows, e] = [
    fit.rows.filter((_, i) => i % step === 0),
    residuals(fit).filter((_, i) => i % step === 0),
  ];
  const screened = straightVariables(fit)
    .map((variable) => ({ variable, size: bend(evaluate(variable.values[0], fit.table, rows), e) }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size);
  const best = screened.slice(0, 3).map(({ variable }) => variable);
  if (!best.length) return undefined;
  const moments = momentsAdding(
    fit,
    best.map(({ values }) => powersOf(fit, evaluate(values[0], fit.table, fit.rows), 2)),
  );
  return best
    .map(({ expression, label }, k) => {
      const test = addingTest(fit, moments, [k]);
      return { ...test, p: Math.min(1, test.p * screened.length), column: columnOf(expression) ?? '', label };
    })
    .filter(({ p }) => p === p)
    .sort((a, b) => b.share - a.share)[0];
}
