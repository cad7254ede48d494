import type { System } from '../../linear/system';
import type { Fit } from '../../model/fit';

export interface RobustFit extends Fit {
  /** Least squares on the same rows, from which it starts. Its (X′WX)⁻¹ gives the errors and the leverages. */
  start: System;
  /** median|√w·e|/0.6745. It is 0 if more than half the rows lie on the fit. */
  scale: number;
  /** A weighted residual up to this size counts in full: k times the scale, or rounding if that is 0. */
  limit: number;
}
