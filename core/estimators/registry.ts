import type { Estimator } from './estimator';
import { GLMS } from './glm/estimators';
import { leastSquares } from './least-squares/estimator';

/** Every kind of model. */
export const ESTIMATORS: readonly Estimator[] = [leastSquares, ...GLMS];
