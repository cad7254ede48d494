import type { ModelSpec } from '../../core/design/spec';

/** What a kind of model gives the contract test, as the default export of `kinds/NAME.ts`. */
export interface Entry {
  /** CSV text. A few dozen rows are enough. */
  data: string;
  response: string;
  /** A categorical predictor, whose first level gets renamed. */
  factor: string;
  /** How many digits must agree with R, and between an exact shortcut and real refits. */
  digits: number;
  /** `coefficients` has R's figures, by the keys of that table's columns. */
  cases: { spec: ModelSpec; coefficients: Record<string, number[]> }[];
}
