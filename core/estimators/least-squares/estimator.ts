import { z } from 'zod';
import { factorSource } from '../../design/factor';
import type { Plan } from '../../design/plan';
import { PLAIN_KIND } from '../../formula/kind';
import { variableLabel } from '../../formula/label';
import { InputError } from '../../notice/notice';
import type { Estimator } from '../estimator';
import { COMPARING } from './comparing';
import type { LeastSquaresFit } from './fit';
import { fitRows } from './fitting';
import { LEAST_SQUARES_RESULTS } from './results/list';
import { SAVED_COLUMNS } from './results/saved-columns';

function checkResponse({ formula: { response }, table }: Plan): void {
  if (factorSource(response, table))
    throw new InputError(
      `The response ${variableLabel(response)} holds categories, not numbers. Choose a numeric column.`,
      response.span,
    );
}

export const leastSquares: Estimator<LeastSquaresFit> = {
  name: PLAIN_KIND,
  label: 'Least squares',
  settings: z.object({}),
  checkResponse,
  fit: (plan, rows) => fitRows(plan, rows),
  results: LEAST_SQUARES_RESULTS,
  savedColumns: SAVED_COLUMNS,
  ...COMPARING,
};
