import type { z } from 'zod';
import type { Plan } from '../design/plan';
import type { Fit } from '../model/fit';
import type { Result } from '../results/result';
import type { SavedColumn } from '../results/saved-columns';
import type { RowSet } from '../table/rows';
import type { Comparing } from './comparing';

/** A kind of model. */
export interface Estimator<
  Own extends Fit = Fit,
  Schema extends z.ZodObject = z.ZodObject,
> extends Comparing<Own> {
  /** As in formulas: `lm(y ~ x)`. */
  name: string;
  /** Set where the formula's grouping chooses it, and not a name around the formula. It is then named after that style. */
  isGrouped?: boolean;
  label: string;
  /** What it is for, in a few words for the Kind menu. */
  hint?: string;
  /** It models y itself through a link, so the builder offers no transform of y. */
  hasLink?: boolean;
  /** The builder offers a column t for `offset(log(t))`. */
  takesExposure?: boolean;
  /** It models a yes or no, or a share whose trials are its weights. */
  takesTrials?: boolean;
  /** The same kind under `family = logistic`, which a yes or no is given. That one has the `family`. */
  logistic?: Estimator;
  family?: 'logistic';
  /** What may follow the formula, as in `kind(y ~ x, setting = value)`. */
  settings: Schema;
  /** Throws an InputError that names the cause unless this kind suits the response on these usable rows. */
  checkResponse(plan: Plan, rows: RowSet): void;
  /** Whether a response that it suits should get it in place of least squares. */
  isFirstChoice?(plan: Plan, rows: RowSet): boolean;
  /** Whether its covariance can be White's or a clustered one. */
  takesRobustErrors?: boolean;
  /** `rows` must be usable ones. Whatever is tuned is tuned in here, so that every fold tunes again. */
  fit(plan: Plan, rows: RowSet, settings: z.output<Schema>): Own;
  /** Its own and those that it takes from `core/results`. The first is a `summaryResult`. */
  results: readonly Result<Own>[];
  savedColumns: readonly SavedColumn<Own>[];
}
