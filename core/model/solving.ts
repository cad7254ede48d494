import { type Encoding, learnEncoding } from '../design/encoding';
import type { Distortion } from '../design/learn';
import { constantResponse } from '../design/outcome';
import type { Plan } from '../design/plan';
import { binary, type Expression } from '../formula/expression';
import { variableLabel } from '../formula/label';
import { centredProduct, type Moments, uncentredSquares } from '../linear/moments';
import { checkSquares, solveRows, type System } from '../linear/system';
import type { RowSet } from '../table/rows';
import { weightsOf } from './observed';

function checkMoments(moments: Moments, plan: Plan, encoding: Encoding): void {
  const labels = [...encoding.columns.map(({ label }) => label), variableLabel(plan.formula.response)];
  checkSquares(moments, labels);
  const response = labels.length - 1;
  if (centredProduct(moments, response, response) <= 2 ** -104 * uncentredSquares(moments, response))
    throw constantResponse(plan);
}

/** What the design has to explain. */
export const targetOf = ({ offset }: Plan, { response }: Encoding): Expression =>
  offset ? binary(response, '-', offset) : response;

/** Least squares on the model's own scale. `rows` must be usable ones. */
export function solveModel(plan: Plan, rows: RowSet, distort?: Distortion): System {
  const data = { table: plan.table, rows };
  const encoding = learnEncoding(plan, rows, distort);
  return solveRows(encoding, data, targetOf(plan, encoding), weightsOf(plan, data), (moments) =>
    checkMoments(moments, plan, encoding),
  );
}
