import type { Fit } from '../../model/fit';
import type { Folds } from '../../resample/folds';
import type { Problem, Solution } from './problem';
import type { Tuning } from './tuning';

export interface Settings {
  alpha: number;
  /** Without one, it is tuned by the `rule`. */
  lambda?: number;
  rule: keyof Tuning['chosen'];
  family: 'gaussian' | 'logistic';
}

/** All that does not depend on which penalty is chosen. What is not needed to fit is computed when asked for. */
export interface Course {
  problem: Problem;
  grid: number[];
  folds(): Folds;
  tuning(): Tuning;
  /** At each penalty of the grid. */
  path(): Solution[];
}

/** A Fit with its working storage, which only this folder may see. */
export interface PenalizedFit extends Fit {
  settings: Settings;
  course: Course;
  lambda: number;
  slopes: Float64Array;
}
