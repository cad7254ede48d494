import { z } from 'zod';
import type { Estimator } from '../estimator';
import { BINOMIAL, checkNumberOrYesNo, checkResponse } from '../responses';
import type { PenalizedFit, Settings } from './fit';
import { fitRows } from './fitting';
import { PENALIZED_RESULTS, SAVED_COLUMNS } from './results/list';

const SHARED_SETTINGS = z.object({
  lambda: z
    .number('It must be a number')
    .positive('It must be above 0; without a penalty, use lm() or logistic()')
    .optional(),
  rule: z.enum(['least', 'one_se'], 'Choose least or one_se').default('least'),
  family: z.enum(['gaussian', 'logistic'], 'Choose gaussian or logistic').default('gaussian'),
});

const BETWEEN = 'It must be from 0, for ridge, to 1, for the lasso';

const penalized = (name: string, label: string, hint: string, alpha: number): Estimator<PenalizedFit> => ({
  name,
  label,
  hint,
  settings: SHARED_SETTINGS,
  checkResponse: checkNumberOrYesNo,
  fit(plan, rows, given) {
    const settings = { alpha, ...given } as Settings;
    if (settings.family === 'logistic') checkResponse(BINOMIAL, plan, rows);
    return fitRows(plan, rows, settings);
  },
  results: PENALIZED_RESULTS,
  savedColumns: SAVED_COLUMNS,
});

export const PENALIZED: readonly Estimator<PenalizedFit>[] = [
  penalized('lasso', 'Lasso', 'many terms; drops the weak', 1),
  penalized('ridge', 'Ridge', 'overlapping terms; shrinks all', 0),
  {
    ...penalized('elastic', 'Elastic net', 'between lasso and ridge', 0.5),
    settings: SHARED_SETTINGS.extend({
      alpha: z.number(BETWEEN).min(0, BETWEEN).max(1, BETWEEN).default(0.5),
    }),
  },
];
