import { columnRef } from '../../formula/expression';
import { totalWeight } from '../../linear/moments';
import { backTransformer, methodFor, needsVariances, type ToResponse } from '../../model/back-transform';
import type { BackTransform } from '../../model/method';
import type { Data } from '../../table/data';
import { evaluate } from '../../table/evaluate';
import { findColumn } from '../../table/table';
import type { LeastSquaresFit } from './fit';
import { residuals } from './per-row';
import { residualVariance } from './statistics';

/** The variance s²/w of a row's own error. A row without a weight takes the fitting rows' mean weight. */
export function errorVariances(fit: LeastSquaresFit, { table, rows }: Data): Float64Array {
  const variance = residualVariance(fit);
  const name = fit.plan.spec.weights;
  const usual = totalWeight(fit.moments) / fit.moments.rowCount;
  const weights =
    name !== undefined && findColumn(table, name)?.kind === 'numeric'
      ? evaluate(columnRef(name), table, rows)
      : undefined;
  return (
    weights?.map((weight) => variance / (weight > 0 ? weight : usual)) ??
    new Float64Array(rows.length).fill(variance / usual)
  );
}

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
