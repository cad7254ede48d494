import type { Estimator } from './estimator';
import { GLMS } from './glm/estimators';
import { absorbed } from './least-squares/absorbed/estimator';
import { leastSquares } from './least-squares/estimator';
import { randomIntercept } from './mixed/estimator';
import { PENALIZED } from './penalized/estimators';
import { robust } from './robust/estimator';

/** Every kind of model. */
export const ESTIMATORS: readonly Estimator[] = [
  leastSquares,
  absorbed,
  robust,
  ...GLMS,
  ...PENALIZED,
  randomIntercept,
];

/** Those that a formula can name, as in `logistic(y ~ x)`. */
export const NAMED_ESTIMATORS = ESTIMATORS.filter(({ isGrouped }) => !isGrouped);
