export const CODINGS = ['treatment', 'effect'] as const;
export type Coding = (typeof CODINGS)[number];

export const ROBUST_ERRORS = ['hc0', 'hc1', 'hc2', 'hc3'] as const;
export type RobustErrors = (typeof ROBUST_ERRORS)[number];

export interface FactorChoice {
  /** The column that the factor is made from. */
  column: string;
  reference?: string;
  coding?: Coding;
}

/** A model as the user describes it, before any row has been read. */
export interface ModelSpec {
  /** In R's notation. */
  formula: string;
  /** A factor without an entry has indicator coding against its first level. */
  factors?: readonly FactorChoice[];
  /** The column of precisions. */
  weights?: string;
}
