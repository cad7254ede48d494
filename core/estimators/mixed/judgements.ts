import type { NumericVariable } from '../../design/encoding';
import { graded, type Graded } from '../../infer/checks/grade';
import { jarqueBera, MOST_SHAPIRO_WILK, shapiroWilk } from '../../infer/checks/normality';
import { likelySquares } from '../../infer/checks/squares';
import { centred, type Trend, trend } from '../../infer/checks/trend';
import { dot } from '../../numeric/vectors';
import { linearPredictor } from '../../model/linear-predictor';
import { evaluate } from '../../table/evaluate';
import { diagnosticsOf } from './diagnostics';
import type { MixedFit } from './fit';

export interface Shape extends Graded {
  isByMoments: boolean;
  skewness: number;
  kurtosis: number;
}

/** With enough values every test rejects, so a fault must also be large. */
export function judgeShape(all: Float64Array): Shape {
  const values = all.filter((value) => value === value);
  const { skewness, kurtosis, p } = jarqueBera(values);
  const isByMoments = values.length > MOST_SHAPIRO_WILK;
  const isMaterial = Math.abs(skewness) >= 0.5 || Math.abs(kurtosis) >= 1;
  return { ...graded(isByMoments ? p : shapiroWilk(values).p, isMaterial), isByMoments, skewness, kurtosis };
}

/** Koenker's form of Breusch and Pagan's test, against the fitted values. */
export function judgeSpread(fit: MixedFit): Trend {
  const { fitted, standardized } = diagnosticsOf(fit);
  return trend(
    fitted(),
    standardized().map((r) => (Number.isNaN(r) ? 1 : r * r)),
    0.01,
  );
}

/** The residuals against the square of some values, less its straight-line part. */
function bendAgainst(values: Float64Array, residuals: Float64Array, screened = 1): Trend {
  const x = centred(values);
  const squares = centred(x.map((value) => value * value));
  const slope = dot(squares, x) / dot(x, x);
  const bend = squares.map((square, i) => square - slope * x[i]);
  const isBent = dot(bend, bend) > (1e-12 * dot(x, x) ** 2) / x.length;
  return isBent ? trend(bend, residuals, 0.01, screened) : { ...graded(NaN, false), correlation: NaN };
}

/** Against the number that they follow most closely if they clearly do, or else what the terms predict. It errs on the side of silence. */
export function judgeCurvature(fit: MixedFit): Trend & { number?: NumericVariable } {
  const residuals = diagnosticsOf(fit).residuals();
  const overall = bendAgainst(linearPredictor(fit, fit).fitted, residuals);
  const { best, screened } = likelySquares(fit, residuals);
  const number = best.at(0);
  const own = number && bendAgainst(evaluate(number.values[0], fit.table, fit.rows), residuals, screened);
  const isNamed =
    own && own.p < 0.05 && own.correlation ** 2 >= Math.max(0.01, overall.correlation ** 2 / 3 || 0);
  return isNamed ? { ...own, number } : overall;
}
