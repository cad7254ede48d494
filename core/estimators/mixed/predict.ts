import type { LinearValues } from '../../linear/along-rows';
import { backTransformer, methodFor, needsVariances } from '../../model/back-transform';
import { covarianceFor, type RowVariances } from '../../model/fit';
import { linearPredictor } from '../../model/linear-predictor';
import type { BackTransform } from '../../model/method';
import { modelledValues, variancesByWeight } from '../../model/observed';
import type { WideArray } from '../../numeric/double-double';
import { mean } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import type { Data } from '../../table/data';
import { groupCodes, groupEffects } from './effects';
import type { MixedFit } from './fit';
import { type Point, pointAt } from './profile';
import { effectSpread, fixedSpreads } from './spreads';

/** x′b plus the group's effect, or plus 0 for a new group. */
export function linearOf(fit: MixedFit, data: Data, matrix?: WideArray): LinearValues {
  const values = linearPredictor(fit, data, matrix);
  const effects = groupEffects(fit);
  const codes = groupCodes(fit, data);
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) values.fitted[i] += effects[codes[i]];
  return values;
}

const ownVariances = (fit: MixedFit, data: Data): Float64Array =>
  variancesByWeight(fit.plan, data, fit.residualVariance, fit.coefficients.totalWeight / fit.rows.length);

/** σ²/w, and for a new group the groups' variance too. */
export function errorVariances(fit: MixedFit, data: Data): Float64Array {
  const codes = groupCodes(fit, data);
  return ownVariances(fit, data).map((own, i) => own + (codes[i] < 0 ? fit.groupVariance : 0));
}

export const conditionalResiduals = (fit: MixedFit): Float64Array =>
  remember(conditionalResiduals, [fit], () => {
    const z = modelledValues(fit);
    return linearOf(fit, fit).fitted.map((fitted, i) => z[i] - fitted);
  });

export function predictRows(fit: MixedFit, data: Data, asked: BackTransform): Float64Array {
  const variances = needsVariances(methodFor(fit, asked)) ? errorVariances(fit, data) : undefined;
  return backTransformer(fit, asked, () => conditionalResiduals(fit))(linearOf(fit, data).fitted, variances);
}

/** In a new group, the mean is that of all groups, and an observation also has its group's effect to vary by. */
function variancesAt(
  fit: MixedFit,
  point: Point,
  data: Data,
  codes: Int32Array,
): Record<keyof RowVariances, Float64Array> {
  const own = ownVariances(fit, data);
  const fixed = fixedSpreads(fit, point, data, codes);
  const whole = (i: number): number => fit.residualVariance * (fixed[i] + effectSpread(fit, point, codes[i]));
  return {
    mean: fixed.map((spread, i) => (codes[i] < 0 ? fit.residualVariance * spread : whole(i))),
    observation: own.map((variance, i) => variance + whole(i)),
  };
}

/** The variances of the errors of prediction. Their slopes in γ, which give their degrees of freedom, are differences. */
export function rowVariances(fit: MixedFit, data: Data): RowVariances {
  const { problem, point } = fit;
  const { df, satterthwaite } = covarianceFor(fit);
  const codes = groupCodes(fit, data);
  const step = 1e-6 * (point.ratio + 1 / mean(problem.sizes));
  const nudged = remember(rowVariances, [fit], () => pointAt(problem, point.ratio + step));
  const here = variancesAt(fit, point, data, codes);
  const there = variancesAt(fit, nudged, data, codes);
  const of = (key: keyof RowVariances): RowVariances['mean'] => ({
    variances: here[key],
    df: here[key].map(
      (variance, i) => satterthwaite?.df(Math.log(there[key][i] / variance) / step || 0) ?? df,
    ),
  });
  return { mean: of('mean'), observation: of('observation') };
}
