import { z } from 'zod';
import { USUAL_FOLDING } from '../../table/table';
import type { Estimator } from '../estimator';
import { BINOMIAL, checkNumberOrYesNo, checkResponse } from '../responses';
import type { PenalizedFit, Settings } from './fit';
import { fitRows } from './fitting';
import { PENALIZED_RESULTS, SAVED_COLUMNS } from './results/list';
import script from './script.R?raw';

const SHARED_SETTINGS = z.object({
  lambda: z
    .number('It must be a number')
    .positive('It must be above 0; for no penalty, choose another kind')
    .optional(),
  rule: z.enum(['least', 'one_se'], 'Choose least or one_se').default('least'),
  family: z.enum(['gaussian', 'logistic'], 'Choose gaussian or logistic').default('gaussian'),
});

const BETWEEN = 'It must be from 0, for ridge, to 1, for the lasso';
const WITH_ALPHA = SHARED_SETTINGS.extend({
  alpha: z.number(BETWEEN).min(0, BETWEEN).max(1, BETWEEN).default(0.5),
});

const METHODS =
  'Penalized models minimize SSE/2n + λ(α‖β‖₁ + (1 − α)‖β‖²/2s), where α is 1 for the lasso and 0 for ridge, the design columns are scaled to SD 1, s is the response’s SD and the intercept is free; a logistic one has the deviance for SSE, and s = 1. Unless the formula gives λ, it is the one of 100 with the least cross-validated error, or under rule = one_se the largest within one standard error of that, and every fold of a validation tunes it again. The estimates have no standard errors or p-values.';

function rKind({ settings: { alpha, lambda, rule, family }, table, plan }: PenalizedFit): string {
  const { method, count } = table.folding ?? USUAL_FOLDING;
  const options = [
    `alpha = ${alpha}`,
    lambda === undefined ? `count = ${count}` : `lambda = ${lambda}`,
    rule === 'one_se' && 'one_se = TRUE',
    family === 'logistic' && 'is_binomial = TRUE',
    method === 'random' && plan.clock && 'forwards = TRUE',
  ];
  return `penalized_model(${options.filter(Boolean).join(', ')})`;
}

/** Without an `alpha` of its own, it takes one as a setting. */
function penalized(name: string, label: string, hint: string, alpha?: number): Estimator<PenalizedFit> {
  const plain: Estimator<PenalizedFit> = {
    name,
    label,
    hint,
    settings: alpha === undefined ? WITH_ALPHA : SHARED_SETTINGS,
    checkResponse: checkNumberOrYesNo,
    fit: (plan, rows, given) => fitRows(plan, rows, { alpha, ...given } as Settings),
    results: PENALIZED_RESULTS,
    savedColumns: SAVED_COLUMNS,
    methods: () => METHODS,
    rKind,
    rDefinitions: script,
    tuningFolds: ({ settings, course }) => (settings.lambda === undefined ? course.folds() : undefined),
  };
  const logistic: Estimator<PenalizedFit> = {
    ...plain,
    family: 'logistic',
    hasLink: true,
    takesTrials: true,
    checkResponse: (plan, rows) => checkResponse(BINOMIAL, plan, rows),
  };
  return { ...plain, logistic };
}

export const PENALIZED: readonly Estimator<PenalizedFit>[] = [
  penalized('lasso', 'Lasso', 'many terms; drops the weak', 1),
  penalized('ridge', 'Ridge', 'overlapping terms; shrinks all', 0),
  penalized('elastic', 'Elastic net', 'between lasso and ridge'),
];
