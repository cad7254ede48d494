import type { Plan } from '../design/plan';
import type { RowSet } from '../table/rows';
import { type Fit, weightsOf } from './fit';

export interface Quality {
  rank: number;
  sse: number;
}

export interface Scores extends Quality {
  aic: number;
  bic: number;
}

/**
 * R's AIC() and BIC(), which count the residual variance as a parameter, for any model of these rows,
 * less twice `logJacobian`. NaN for a perfect fit.
 */
export function scorer(plan: Plan, rows: RowSet): (quality: Quality, logJacobian?: number) => Scores {
  const n = rows.length;
  const weights = weightsOf(plan, { table: plan.table, rows }) ?? [];
  let logWeights = 0;
  for (let i = 0; i < weights.length; i++) logWeights += Math.log(weights[i]);
  return ({ rank, sse }, logJacobian = 0) => {
    const deviance =
      sse > 0 ? n * (Math.log((2 * Math.PI * sse) / n) + 1) - logWeights - 2 * logJacobian : NaN;
    return { rank, sse, aic: deviance + 2 * (rank + 1), bic: deviance + Math.log(n) * (rank + 1) };
  };
}

export const scoresOf = ({ plan, rows, solution }: Fit, logJacobian?: number): Scores =>
  scorer(plan, rows)({ rank: solution.kept.length, sse: solution.sse }, logJacobian);
