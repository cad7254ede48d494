import type { Estimator } from './estimator';
import { leastSquares } from './least-squares/estimator';

/** Every kind of model. A formula that names none gets the first. */
export const ESTIMATORS: readonly Estimator[] = [leastSquares];
