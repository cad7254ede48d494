import type { Estimate } from '../infer/estimates';
import { perUnits, trendUnitsIn } from '../infer/trends';
import type { Fit } from '../model/fit';

/** One estimate for each design column, with those of dates in the units that `trendLabel` names. */
export const asTrends = (fit: Fit, estimates: readonly Estimate[]): Estimate[] =>
  estimates.map((estimate, j) => perUnits(estimate, trendUnitsIn(fit, fit.encoding.columns[j])));
