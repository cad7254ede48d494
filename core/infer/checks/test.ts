/** NaN where the test does not exist. */
export interface Test {
  statistic: number;
  p: number;
  /** The degrees of freedom of its χ² or F. */
  df: number[];
}

export const NO_TEST: Test = { statistic: NaN, p: NaN, df: [] };
