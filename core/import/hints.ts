import type { DateOrder, Decimal, Precedent } from './settings';

/** What the rest of the file says about a column whose own cells could be read two ways. */
export interface Hints {
  decimal?: Decimal;
  dateOrder?: DateOrder;
  /** Semicolons between fields usually mean commas in numbers. */
  leansToComma?: boolean;
  /** Some column has decimal points. */
  isPointShown?: boolean;
  precedent?: Precedent;
  /** The columns of a workbook's percent cells, which store 0.25 for 25%. */
  percentColumns?: ReadonlySet<string>;
}
