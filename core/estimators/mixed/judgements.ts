import { graded, type Graded } from '../../infer/checks/grade';
import { jarqueBera, MOST_SHAPIRO_WILK, shapiroWilk } from '../../infer/checks/normality';
import { centred, type Trend, trend } from '../../infer/checks/trend';
import { dot } from '../../numeric/vectors';
import { linearPredictor } from '../../model/linear-predictor';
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

/** The residuals against the square of what the terms predict, less its straight-line part. It errs on the side of silence. */
export function judgeCurvature(fit: MixedFit): Trend {
  const x = centred(linearPredictor(fit, fit).fitted);
  const squares = centred(x.map((value) => value * value));
  const slope = dot(squares, x) / dot(x, x);
  const bend = squares.map((square, i) => square - slope * x[i]);
  const isBent = dot(bend, bend) > (1e-12 * dot(x, x) ** 2) / x.length;
  return isBent
    ? trend(bend, diagnosticsOf(fit).residuals(), 0.01)
    : { ...graded(NaN, false), correlation: NaN };
}
