import { type LinearValues, linearValues } from '../../linear/along-rows';
import type { Coefficients } from '../../linear/coefficients';
import type { LinearParts } from '../../model/linear-parts';
import { linearPredictor } from '../../model/linear-predictor';
import type { WideArray } from '../../numeric/double-double';
import { finiteOrNaN } from '../../numeric/sums';
import type { Data } from '../../table/data';
import type { GlmFit } from './fit';
import { picked } from './problem';
import { LEAST_MOVE } from './runaway';

export function limitsOf({ maximum, coefficients }: GlmFit): LinearParts['limits'] {
  const { span, point, directions } = maximum;
  if (!directions.length) return undefined;
  const along = (values: WideArray): Coefficients => ({
    ...coefficients,
    ...span,
    values: picked(values, span.kept),
    isDelicate: true,
  });
  return { settled: along(point.values), directions: directions.map(along), leastMove: LEAST_MOVE };
}

/** Under separation, η is infinite on a row that a runaway direction moves, and has no variance there. */
export function linearOf(fit: GlmFit, data: Data, matrix?: WideArray): LinearValues {
  const settled = linearPredictor(fit, data, matrix);
  const limits = limitsOf(fit);
  if (!limits) return settled;
  const { fitted } = linearPredictor({ plan: fit.plan, coefficients: limits.settled }, data);
  for (const direction of limits.directions) {
    const moves = linearValues(direction, data).fitted;
    for (let i = 0; i < moves.length; i++)
      if (Number.isFinite(fitted[i]) && Math.abs(moves[i]) > LEAST_MOVE) fitted[i] = moves[i] * Infinity;
  }
  const spread = settled.spread.map((value, i) =>
    Number.isFinite(fitted[i] + settled.fitted[i]) ? value : NaN,
  );
  return { fitted, spread };
}

/** Turns each η into its mean, in place. */
export function meansFrom({ family }: GlmFit, etas: Float64Array): Float64Array {
  for (let i = 0; i < etas.length; i++) etas[i] = finiteOrNaN(family.mean(etas[i]));
  return etas;
}

export const predictRows = (fit: GlmFit, data: Data): Float64Array => meansFrom(fit, fit.linear(data).fitted);
