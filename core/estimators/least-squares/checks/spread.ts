import { perRow } from '../../../infer/checks/diagnostics';
import { NO_TEST, type Test } from '../../../infer/checks/test';
import { centredProduct, meanOf } from '../../../linear/moments';
import { regress } from '../../../linear/solve';
import { responseColumn } from '../../../linear/system';
import { weightsOf } from '../../../model/observed';
import { chiSquareUpperTail } from '../../../numeric/distributions';
import { sum, sumOfSquares } from '../../../numeric/sums';
import type { LeastSquaresFit } from '../fit';
import { residuals } from '../per-row';
import { momentsWith } from '../solving';
import { weightedResiduals } from './influence';

export interface SpreadTest extends Test {
  /** How much the variance differs between rows: its fitted values' standard deviation over their mean. */
  variation: number;
  /** Whether larger values of the response come with larger errors. */
  grows: boolean;
}

/** e²/σ² − 1, with σ² = SSE/n. */
function excessSquares(fit: LeastSquaresFit, e: Float64Array): Float64Array {
  const variance = fit.solution.sse / e.length;
  return perRow(e.length, (i) => (e[i] * e[i]) / variance - 1);
}

function scoreTest(explained: number, excess: Float64Array, df: number): Test {
  const total = sumOfSquares(excess, 0) / excess.length;
  // Residuals that are all of one size leave only rounding to regress.
  if (df < 1 || total < 1e-20) return NO_TEST;
  return { statistic: explained / total, p: chiSquareUpperTail(explained / total, df), df: [df] };
}

/** Koenker's form: nR² of the squared weighted residuals on a constant and the model's columns. */
export function breuschPagan(fit: LeastSquaresFit): SpreadTest {
  const excess = excessSquares(fit, weightedResiduals(fit));
  const moments = momentsWith(fit, [excess], null);
  const response = responseColumn(fit);
  const constant = fit.encoding.intercept ? [] : [moments.size - 1];
  const { kept, sequential } = regress(moments, [...constant, ...fit.solution.kept], response + 1);
  const explained = sum(sequential.slice(1));
  const alongFitted = fit.solution.kept.map(
    (column, k) => fit.solution.coefficients.hi[k] * centredProduct(moments, column, response + 1),
  );
  return {
    ...scoreTest(explained, excess, kept.length - 1),
    variation: Math.sqrt(explained / excess.length),
    grows: sum(alongFitted) > 0,
  };
}

/** lmtest's `bptest`. It squares the unweighted residuals, so it changes with the weights' scale, and it adds no constant. */
export function breuschPaganAsInR(fit: LeastSquaresFit): Test {
  const excess = excessSquares(fit, residuals(fit));
  const moments = momentsWith(fit, [excess], weightsOf(fit.plan, fit));
  const { kept, sequential } = regress(moments, fit.solution.kept, responseColumn(fit) + 1);
  const explained = fit.encoding.intercept
    ? sum(sequential.slice(1)) + moments.sums.hi[0] * meanOf(moments, responseColumn(fit) + 1) ** 2
    : sum(sequential);
  return scoreTest(explained, excess, kept.length - 1);
}
