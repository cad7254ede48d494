import { z } from 'zod';
import { factorSource } from '../../design/factor';
import type { Plan } from '../../design/plan';
import { variableLabel } from '../../formula/label';
import { InputError } from '../../notice/notice';
import { withoutLearning } from '../../design/learn';
import { evaluate } from '../../table/evaluate';
import type { RowSet } from '../../table/rows';
import type { Estimator } from '../estimator';
import type { RobustFit } from './fit';
import { fitRows } from './fitting';
import { ROBUST_RESULTS, SAVED_COLUMNS } from './results/list';
import script from './script.R?raw';

/** Of a yes or no, every row of the rarer answer would pass for an outlier. */
function checkResponse({ formula: { response }, table }: Plan, rows: RowSet): void {
  const refusal = (what: string): InputError =>
    new InputError(
      `${variableLabel(response)} ${what}, and a robust fit needs a measurement. For a yes or no, use a logistic model.`,
      response.span,
    );
  if (factorSource(response, table)) throw refusal('holds categories');
  const values = evaluate(withoutLearning(response), table, rows);
  if (values.includes(0) && values.includes(1) && values.every((y) => y === 0 || y === 1))
    throw refusal('is only ever 0 or 1');
}

export const robust: Estimator<RobustFit> = {
  name: 'robust',
  label: 'Robust',
  hint: 'a measurement with outliers',
  settings: z.object({}),
  checkResponse,
  fit: (plan, rows) => fitRows(plan, rows),
  results: ROBUST_RESULTS,
  savedColumns: SAVED_COLUMNS,
  methods: () =>
    'Robust models are Huber’s M-estimates with k = 1.345, by iteratively reweighted least squares with the scale median|residual|/0.6745 taken afresh at each step. They aim at the typical response, not its mean. Their standard errors are Huber’s, with t and F on n − p degrees of freedom, and they have no likelihood.',
  rKind: () => 'robust_model',
  rDefinitions: script,
};
