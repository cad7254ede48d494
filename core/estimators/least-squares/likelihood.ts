import type { Plan } from '../../design/plan';
import type { Likelihood } from '../../model/fit';
import { type Criteria, criteriaOf } from '../../model/likelihood';
import { weightsOf } from '../../model/observed';
import type { RowSet } from '../../table/rows';

export interface Quality {
  rank: number;
  sse: number;
}

/** For any model of these rows. As in R, the residual variance counts as a parameter. NaN for a perfect fit. */
export function normalLikelihood(plan: Plan, rows: RowSet): (quality: Quality) => Likelihood {
  const n = rows.length;
  const weights = weightsOf(plan, { table: plan.table, rows }) ?? [];
  let logWeights = 0;
  for (let i = 0; i < weights.length; i++) logWeights += Math.log(weights[i]);
  return ({ rank, sse }) => ({
    measure: 'density',
    logLikelihood: sse > 0 ? (logWeights - n * (Math.log((2 * Math.PI * sse) / n) + 1)) / 2 : NaN,
    parameters: rank + 1,
  });
}

export type Scores = Quality & Criteria;

/** Scores the models of a search, which are never fitted. */
export function scorer(plan: Plan, rows: RowSet): (quality: Quality, jacobian?: number) => Scores {
  const likelihood = normalLikelihood(plan, rows);
  return ({ rank, sse }, jacobian) => ({
    rank,
    sse,
    ...criteriaOf(likelihood({ rank, sse }), rows.length, jacobian),
  });
}
