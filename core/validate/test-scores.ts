import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { type Errors, MAE, type Metric, MSE, overAllRows, R_SQUARED, RMSE } from '../model/metrics';
import { comparable } from '../model/scores';
import type { Data } from '../table/data';
import { testErrors } from './test-rows';

export interface TestScores extends Record<'count' | 'r2' | 'mse' | 'rmse' | 'mae', number> {
  /** Comparable R² on the fitting rows. */
  fittedR2: number;
  errors?: Errors;
}

/** Without `data`, as when the table does not suit the fit, only `fittedR2` exists. */
export function testScores(fit: Fit, data: Data | undefined, method: BackTransform): TestScores {
  const errors = data && testErrors(fit, data, method);
  const score = (metric: Metric<Errors>): number => (errors ? overAllRows(metric, errors) : NaN);
  return {
    count: data?.rows.length ?? NaN,
    r2: score(R_SQUARED),
    mse: score(MSE),
    rmse: score(RMSE),
    mae: score(MAE),
    fittedR2: comparable(fit, method).r2,
    errors,
  };
}
