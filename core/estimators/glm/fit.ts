import type { Fit } from '../../model/fit';
import type { Family } from './family';
import type { Maximum } from './maximize';
import type { Point } from './newton';
import type { Problem } from './problem';

/** A Fit with its working storage, which only this folder may see. It always has converged. */
export interface GlmFit extends Fit {
  family: Family;
  problem: Problem;
  maximum: Maximum;
  /** At the estimates, under the expected information, on the rows that are not separated. */
  expected: Point;
}
