import type { Plan } from '../design/plan';
import { weightsOf } from '../fit/fit';
import { InputError } from '../notice/notice';
import { counted } from '../notice/phrases';
import type { RowSet } from '../table/rows';

export interface Quality {
  rank: number;
  sse: number;
}

export interface Scores extends Quality {
  aic: number;
  bic: number;
}

/** R's AIC() and BIC() for any model of these rows, less twice `logJacobian`. NaN for a perfect fit. */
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

/** Hears what share of a search is done. It may throw, to cancel. */
export type Report = (fraction: number) => void;

/** Rows times pairs of columns: a minute or two. */
const MOST_PASS_WORK = 2e11;

export function checkPassSize(rows: number, columns: number): void {
  if ((rows * columns * columns) / 2 > MOST_PASS_WORK)
    throw new InputError(
      `A search of ${counted(columns, 'column')} on ${counted(rows, 'row')} would take too long. Use fewer candidates, or filter to fewer rows.`,
    );
}
