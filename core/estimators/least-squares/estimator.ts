import { z } from 'zod';
import { PLAIN_KIND } from '../../formula/kind';
import type { Estimator } from '../estimator';
import { checkNumberOrYesNo } from '../responses';
import { COMPARING } from './comparing';
import type { LeastSquaresFit } from './fit';
import { fitRows } from './fitting';
import { LEAST_SQUARES_RESULTS } from './results/list';
import { SAVED_COLUMNS } from './results/saved-columns';

export const leastSquares: Estimator<LeastSquaresFit> = {
  name: PLAIN_KIND,
  label: 'Least squares',
  hint: 'a measurement',
  settings: z.object({}),
  checkResponse: checkNumberOrYesNo,
  takesRobustErrors: true,
  fit: (plan, rows) => fitRows(plan, rows),
  results: LEAST_SQUARES_RESULTS,
  savedColumns: SAVED_COLUMNS,
  ...COMPARING,
};
