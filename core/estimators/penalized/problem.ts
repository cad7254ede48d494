import type { Encoding } from '../../design/encoding';
import type { Layout } from '../../design/layout';
import type { Plan } from '../../design/plan';
import type { Moments } from '../../linear/moments';
import type { Folds } from '../../resample/folds';
import type { Data } from '../../table/data';

/** A model's columns on some rows. Slope j belongs to design column j + 1, after the intercept. */
export interface Design extends Data {
  plan: Plan;
  encoding: Encoding;
  layout: Layout;
  weights?: Float64Array;
}

/** In the columns' own units. The intercept is that of the shifted columns and response. */
export interface Solution {
  intercept: number;
  slopes: Float64Array;
}

/** A fold's total weight, and its summed loss at each penalty when it is left out. */
export interface FoldLosses {
  weight: number;
  losses: Float64Array;
}

/** A loss to minimize under penalties, which are given in falling order. */
export interface Problem {
  /** Of the design columns, the response and the constant. */
  moments: Moments;
  path(lambdas: readonly number[], alpha: number): Solution[];
  /** Every fold of every repeat that can be fitted without. */
  leftOut(lambdas: readonly number[], alpha: number): Iterable<FoldLosses>;
}

/** The folds are drawn only if they are needed. `willTune` says that they will be. */
export type ProblemMaker = (design: Design, folds: () => Folds, willTune: boolean) => Problem;
