import type { Fit, Likelihood } from '../../model/fit';
import type { Groups } from '../../resample/groups';
import type { Problem } from './problem';
import type { Point } from './profile';

/** A Fit with one random intercept. Its coefficients are the fixed effects. */
export interface MixedFit extends Fit {
  /** The name of the groups' column, and the groups of the fitting rows. */
  groupedBy: string;
  groups: Groups;
  problem: Problem;
  /** At the REML estimate. */
  point: Point;
  /** Of a row of weight 1, and of the groups' effects. */
  residualVariance: number;
  groupVariance: number;
  likelihood(): Likelihood;
}
