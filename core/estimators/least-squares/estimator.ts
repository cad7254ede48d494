import { z } from 'zod';
import { factorSource } from '../../design/factor';
import { twoLevels } from '../../design/outcome';
import type { Plan } from '../../design/plan';
import { PLAIN_KIND } from '../../formula/kind';
import type { RowSet } from '../../table/rows';
import type { Estimator } from '../estimator';
import { COMPARING } from './comparing';
import type { LeastSquaresFit } from './fit';
import { fitRows } from './fitting';
import { LEAST_SQUARES_RESULTS } from './results/list';
import { SAVED_COLUMNS } from './results/saved-columns';

function checkResponse(plan: Plan, rows: RowSet): void {
  const source = factorSource(plan.formula.response, plan.table);
  if (source) twoLevels(plan, source, { table: plan.table, rows });
}

export const leastSquares: Estimator<LeastSquaresFit> = {
  name: PLAIN_KIND,
  label: 'Least squares',
  hint: 'a measurement',
  settings: z.object({}),
  checkResponse,
  takesRobustErrors: true,
  fit: (plan, rows) => fitRows(plan, rows),
  results: LEAST_SQUARES_RESULTS,
  savedColumns: SAVED_COLUMNS,
  ...COMPARING,
};
