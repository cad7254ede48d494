import type { Plan } from '../design/plan';
import type { Fit } from '../model/fit';
import type { RowSet } from '../table/rows';

/** A kind of model. */
export interface Estimator<Own extends Fit = Fit> {
  /** As in formulas: `lm(y ~ x)`. */
  name: string;
  label: string;
  /** Throws InputError unless this kind can model the plan's response. */
  checkResponse(plan: Plan): void;
  /** `rows` must be usable ones. Whatever is tuned is tuned in here, so that every fold tunes again. */
  fit(plan: Plan, rows: RowSet): Own;
}
