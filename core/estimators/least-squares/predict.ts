import { totalWeight } from '../../linear/moments';
import { backTransformer, methodFor, needsVariances, type ToResponse } from '../../model/back-transform';
import type { BackTransform } from '../../model/method';
import { variancesByWeight } from '../../model/observed';
import type { Data } from '../../table/data';
import type { LeastSquaresFit } from './fit';
import { residuals } from './per-row';
import { residualVariance } from './statistics';

export const errorVariances = (fit: LeastSquaresFit, data: Data): Float64Array =>
  variancesByWeight(fit.plan, data, residualVariance(fit), totalWeight(fit.moments) / fit.moments.rowCount);

export const toResponseOf = (fit: LeastSquaresFit, method: BackTransform): ToResponse =>
  backTransformer(fit, method, () => residuals(fit));

export function predictRows(fit: LeastSquaresFit, data: Data, asked: BackTransform): Float64Array {
  const method = methodFor(fit, asked);
  const isForecast = method === 'forecast';
  const { fitted, spread } = fit.linear(data, isForecast ? fit.solution.inverse : undefined);
  const variances = needsVariances(method) ? errorVariances(fit, data) : undefined;
  const variance = residualVariance(fit);
  if (variances && isForecast) for (let i = 0; i < spread.length; i++) variances[i] += variance * spread[i];
  return toResponseOf(fit, asked)(fitted, variances);
}
