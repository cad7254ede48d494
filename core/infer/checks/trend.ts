import type { NumericVariable } from '../../design/encoding';
import type { Fit } from '../../model/fit';
import { linearPredictor } from '../../model/linear-predictor';
import { chiSquareUpperTail } from '../../numeric/distributions';
import { mean, sumOfSquares } from '../../numeric/sums';
import { dot, subtract } from '../../numeric/vectors';
import { checkpoint } from '../../runtime/host';
import { evaluate } from '../../table/evaluate';
import type { Diagnostics } from './diagnostics';
import { graded, type Graded } from './grade';
import { likelySquares } from './squares';

export interface Trend extends Graded {
  correlation: number;
}

export function centred(values: Float64Array): Float64Array {
  checkpoint();
  const centre = mean(values);
  const out = new Float64Array(values.length);
  for (let i = 0; i < out.length; i++) out[i] = values[i] - centre;
  return out;
}

/** A score test: n times the squared correlation, against χ². p is multiplied by the number `screened`. */
export function trend(x: Float64Array, y: Float64Array, leastShare: number, screened = 1): Trend {
  const correlation = dot(centred(x), centred(y)) / Math.sqrt(sumOfSquares(x) * sumOfSquares(y));
  const share = correlation ** 2;
  return {
    ...graded(Math.min(1, screened * chiSquareUpperTail(x.length * share, 1)), share >= leastShare),
    correlation,
  };
}

/** Koenker's form of Breusch and Pagan's test, against the fitted values. */
export const spreadTrend = ({ fitted, standardized }: Diagnostics): Trend =>
  trend(
    fitted(),
    standardized().map((r) => (Number.isNaN(r) ? 1 : r * r)),
    0.01,
  );

export type Bend = Trend & { number?: NumericVariable };

/** The residuals against the square of some values, less its straight-line part. */
function bendAgainst(values: Float64Array, residuals: Float64Array, screened = 1): Trend {
  const x = centred(values);
  const bend = centred(x.map((value) => value * value));
  subtract(bend, dot(bend, x) / dot(x, x), x);
  const isBent = dot(bend, bend) > (1e-12 * dot(x, x) ** 2) / x.length;
  return isBent ? trend(bend, residuals, 0.01, screened) : { ...graded(NaN, false), correlation: NaN };
}

/** Against the number that they follow most closely if they clearly do, or else what the terms predict. It errs on the side of silence. */
export function bendTrend(fit: Fit, residuals: Float64Array): Bend {
  const overall = bendAgainst(linearPredictor(fit, fit).fitted, residuals);
  const { best, screened } = likelySquares(fit, residuals);
  const number = best.at(0);
  const own = number && bendAgainst(evaluate(number.values[0], fit.table, fit.rows), residuals, screened);
  const isNamed =
    own && own.p < 0.05 && own.correlation ** 2 >= Math.max(0.01, overall.correlation ** 2 / 3 || 0);
  return isNamed ? { ...own, number } : overall;
}
