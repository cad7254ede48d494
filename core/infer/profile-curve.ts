import type { RobustErrors } from '../design/spec';
import { covarianceFor, type Fit } from '../model/fit';
import type { Predictor, Setting } from '../model/grid';
import type { BackTransform } from '../model/method';
import { evenlySpaced, finiteOrNaN, indices } from '../numeric/sums';
import type { Data } from '../table/data';
import { intervalsFor } from './intervals';

const CURVE_POINTS = 60;

/** `y` is the prediction, and `here` its value at the predictor's position. The band lies around `centre`. */
type ProfileCurve = Record<'x' | 'y' | 'centre' | 'lower' | 'upper', number[]> & { here: number };

/** Along one predictor, whose position is `at`, with the others held. */
export function profileCurve(
  { fit, errors, rowsAlong }: { fit: Fit; errors?: RobustErrors; rowsAlong: (varied: Setting) => Data },
  predictor: Predictor,
  at: number,
  { backTransform, confidence }: { backTransform: BackTransform; confidence: number },
): ProfileCurve {
  const x =
    predictor.kind === 'factor'
      ? indices(predictor.stored.length)
      : [...evenlySpaced(Math.min(at, predictor.min), Math.max(at, predictor.max), CURVE_POINTS), at].sort(
          (a, b) => a - b,
        );
  const grid = rowsAlong({ name: predictor.name, values: x });
  const { mean } = intervalsFor(fit, grid, confidence, covarianceFor(fit, errors));
  const drawable = (values: Float64Array): number[] => Array.from(values, finiteOrNaN);
  const y = drawable(fit.predict(grid, backTransform));
  return {
    x,
    y,
    centre: drawable(mean.centre),
    lower: drawable(mean.lower),
    upper: drawable(mean.upper),
    here: y[x.indexOf(at)],
  };
}
