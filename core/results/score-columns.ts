import type { Format, TableColumn } from '../blocks/block';

const COLUMNS = {
  name: ['Model', 'text', undefined],
  n: ['Rows', 'count', 'The rows that every model of this response can use.'],
  rank: ['Size', 'count', 'The number of coefficients estimated, the intercept included.'],
  r2_comparable: [
    'Comparable R²',
    'proportion',
    'R² of the predictions on the response’s own scale, so it compares across transforms.',
  ],
  sse: ['SSE', 'number', 'The sum of squared errors, on the response’s own scale.'],
  rmse_y: ['RMSE', 'number', 'The root of the mean squared error of the fit, on the response’s own scale.'],
  mae_y: ['MAE', 'number', 'The mean absolute error of the fit, on the response’s own scale.'],
  aic_y: [
    'AIC on y',
    'statistic',
    'Fit with a penalty for size, moved to the response’s own scale. Lower is better.',
  ],
  bic_y: [
    'BIC on y',
    'statistic',
    'Like AIC on y, with a penalty that grows with the rows. Lower is better.',
  ],
  measure: [
    'Likelihood',
    'text',
    'Whether AIC and BIC come from densities or from probabilities. They compare only within one of these.',
  ],
  auc: [
    'AUC',
    'proportion',
    'The chance that a row with the event gets a higher prediction than one without. 0.5 is guessing.',
  ],
  log_loss: [
    'Log loss',
    'proportion',
    'The mean of −log of the probability given to what happened. Lower is better. A straight line has none.',
  ],
  auc_kfold: [
    'k-fold AUC',
    'proportion',
    'AUC when each fold is predicted from the others. 0.5 is guessing.',
  ],
  log_loss_kfold: [
    'k-fold log loss',
    'proportion',
    'Log loss when each fold is predicted from the others. Lower is better. A straight line has none.',
  ],
  press: ['PRESS', 'number', 'The sum of squared errors when each row is predicted from the others.'],
  r2_jackknife: [
    'Jackknife R²',
    'proportion',
    'R² when each row is predicted from the others. Below 0, the mean predicts better.',
  ],
  p2: ['P²', 'proportion', 'Jackknife R², measured against the mean of the other rows.'],
  r2_kfold: [
    'k-fold R²',
    'proportion',
    'R² when each fold is predicted from the others, against their mean.',
  ],
  r2_holdout: [
    'Hold-out R²',
    'proportion',
    'R² of the predictions for the held-out rows, against the fitting rows’ mean.',
  ],
  r2_new_data: [
    'New data R²',
    'proportion',
    'R² of the predictions for the second file, against the fitting rows’ mean.',
  ],
  r2: [
    'Own R²*',
    'proportion',
    'R² on the model’s own scale, such as log(y), or the share of the deviance explained. Not comparable across transforms or kinds.',
  ],
  adj_r2: [
    'Own adjusted R²*',
    'proportion',
    'Own R² with a penalty for size. Not comparable across transforms or kinds.',
  ],
  m_predicted: ['Rows predicted', 'count', 'The rows for which this model has a prediction.'],
  r2_predicted: [
    'R² on those',
    'proportion',
    'The same R² over those rows only. It does not compare with a figure over other rows.',
  ],
} as const satisfies Record<string, [label: string, format: Format, help: string | undefined]>;

export type ScoreKey = keyof typeof COLUMNS;

export const SCORE_COLUMNS = Object.fromEntries(
  Object.entries(COLUMNS).map(([key, [label, format, help]]): [string, TableColumn] => [
    key,
    { key, label, format, help },
  ]),
) as Record<ScoreKey, TableColumn>;
