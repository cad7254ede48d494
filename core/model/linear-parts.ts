import type { Coefficients } from '../linear/coefficients';

/** One value for each group of a column, in the order of `groupLabels`. */
export interface GroupEffects {
  name: string;
  /** What the group adds to z. */
  effects: Float64Array;
  /** What it adds to the coefficients' `departureForm`. */
  departures?: Float64Array;
  /** Over all the columns, these add to 0 just where fitting rows link a row's groups. */
  links?: Float64Array;
}

/** What z holds besides x′b and the offset, for working it out elsewhere. */
export interface LinearParts {
  groups?: GroupEffects[];
  /** Under separation z is infinite by the first direction that moves a row by more than `leastMove`, and otherwise is `settled`'s. */
  limits?: { settled: Coefficients; directions: Coefficients[]; leastMove: number };
}
