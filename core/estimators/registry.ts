import type { Estimator } from './estimator';
import { GLMS } from './glm/estimators';
import { leastSquares } from './least-squares/estimator';

/** Every kind of model. */
export const ESTIMATORS: readonly Estimator[] = [leastSquares, ...GLMS];

/** Those that a formula can name, as in `logistic(y ~ x)`. */
export const NAMED_ESTIMATORS = ESTIMATORS.filter(({ isGrouped }) => !isGrouped);
