import type { DesignColumn } from '../design/encoding';
import type { Estimate } from '../infer/estimates';
import { perUnits, trendUnitsIn } from '../infer/trends';
import type { Fit } from '../model/fit';

/** "Date (per year)", for a column that holds a date. `unit` names another unit than the one that suits the data. */
export function trendLabel(fit: Fit, column: DesignColumn, unit?: 'day'): string {
  const nouns = trendUnitsIn(fit, column).map(({ noun }) => `per ${unit ?? noun}`);
  return nouns.length ? `${column.label} (${nouns.join(' ')})` : column.label;
}

/** One estimate for each design column, with those of dates in the units that `trendLabel` names. */
export const asTrends = (fit: Fit, estimates: readonly Estimate[]): Estimate[] =>
  estimates.map((estimate, j) => perUnits(estimate, trendUnitsIn(fit, fit.encoding.columns[j])));
