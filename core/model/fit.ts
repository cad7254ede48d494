import type { Encoding } from '../design/encoding';
import type { Plan } from '../design/plan';
import type { RobustErrors } from '../design/spec';
import type { Expression } from '../formula/expression';
import type { LinearValues } from '../linear/along-rows';
import type { Coefficients } from '../linear/coefficients';
import { type WideArray, wideArray } from '../numeric/double-double';
import { packedLength } from '../numeric/symmetric';
import type { Fold, Folds } from '../resample/folds';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import type { Column } from '../table/table';
import type { LinearParts } from './linear-parts';
import type { BackTransform } from './method';
import type { PredictionBlocks, Sums } from './metrics';

/** How the linear predictor z turns into y. */
export interface Link {
  /** z in terms of y, such as log(price), and what it is called. */
  expression: Expression;
  label: string;
  /** The plain inverse. A z beyond its range gives that range's end, which may be infinite. */
  inverse(z: number): number;
  /** Whether some y has this z. */
  reaches(z: number): boolean;
  /** What of y the plain inverse of a fitted z estimates. */
  centre: 'mean' | 'median';
  /** Present where a difference d in z is the ratio exp(d/unit). */
  ratio?: { of: 'geometric mean' | 'mean' | 'odds'; unit: number };
  /** 1 if y rises with z, and −1 if it falls. */
  direction: number;
  /** Whether y is a straight line in z. */
  isLinear: boolean;
  /** The inverse's first two derivatives. Present where z is a link of y's mean, and not the mean of a transformed y. */
  curve?: { slope(z: number): number; bend(z: number): number };
}

/** The coefficients' covariance: `scale` times a packed matrix over the kept, shifted columns. */
export interface Covariance {
  matrix: WideArray;
  /** NaN where there is no covariance. */
  scale: number;
  /** Of the t and F distributions that go with it. */
  df: number;
  /** Of clustered errors. With G clusters, at most G − 1 restrictions can be tested at once. */
  clusters?: number;
  /** Whether it is a difference of matrices, so that a negative variance is no rounding. */
  mayBeNegative?: boolean;
  /**
   * Where each combination has degrees of freedom of its own; `infer/degrees.ts` gives them. `slope` is the
   * derivative of `matrix` in a variance parameter, and `df` takes a variance's relative slope in it.
   */
  satterthwaite?: { slope: WideArray; df(rate: number): number };
}

/** For each row, the variance of the error of predicting its mean or a new observation, with its degrees of freedom. */
export type RowVariances = Record<'mean' | 'observation', { variances: Float64Array; df: Float64Array }>;

export interface Likelihood {
  /** Only likelihoods of one measure can be compared. */
  measure: 'density' | 'probability';
  /** Of the response as the formula has it, at the estimates. */
  logLikelihood: number;
  parameters: number;
  /** The column whose weights repeat each row, which makes it the likelihood of other data. */
  repeatedBy?: string;
}

/** A quicker way to what real refits would give. One that is not exact serves only where refitting would take too long. */
interface Shortcut {
  isExact: boolean;
}

export interface LeaveOneOut extends Shortcut {
  /** Each row's ŷ from the fit without it. */
  blocks(): PredictionBlocks;
}

/** What the fit without a fold makes of that fold's rows. */
export interface FoldPrediction {
  predicted(): Float64Array;
  /** Where they need no row to be read. */
  sums?(): Sums | undefined;
}

export interface FoldShortcut extends Shortcut {
  forRepeat(repeat: number): (fold: Fold) => FoldPrediction;
}

/**
 * A fitted model of any kind. As Data it is its own columns and the rows that it was fitted to.
 * An optional member is absent where the kind does not offer it.
 */
export interface Fit extends Data {
  plan: Plan;
  encoding: Encoding;
  coefficients: Coefficients;
  link: Link;
  /** How many coefficients it spends. Of two models that predict alike, the smaller is preferred. */
  size: number;
  /** Where y is a share: each row's trials, by which it counts in every score. */
  trials?: Column;
  /** It comes back from a transformed response by smearing, weights or none, unless the plain inverse is asked for. */
  smears?: boolean;
  /** It estimates the typical z, which outliers hardly move, and not its mean. */
  aimsAtTypical?: boolean;
  /** z for any rows, offset included, and x′Mx for a covariance's matrix. z is infinite where a prediction is a limit. */
  linear(data: Data, matrix?: WideArray): LinearValues;
  /** ŷ on y's own scale. NaN for a row that cannot be predicted; `whyUnpredictable` says why. */
  predict(data: Data, method: BackTransform): Float64Array;
  /** The same model on other usable rows of its table. All that it learned is learned again. */
  refit(rows: RowSet): Fit;

  /** The kind's ordinary covariance, or a robust one. */
  covariance?(errors?: RobustErrors): Covariance;
  likelihood?(): Likelihood;
  /** The variance of each row's own error in z, for prediction intervals. */
  errorVariances?(data: Data): Float64Array;
  /** In place of that and of x′Vx, where a prediction holds more than the coefficients. */
  rowVariances?(data: Data): RowVariances;
  /** Needed wherever `linear` is more than x′b and the offset. */
  linearParts?(): LinearParts;
  /** The rows that are predicted although their group is not one of the fitting rows'. */
  rowsInNewGroups?(data: Data): RowSet;

  /** Set where a refit without each row would take too long, however few the rows. */
  isSlowToRefit?: boolean;
  /** As `predict` on its own rows. */
  predictOwnRows?(method: BackTransform): PredictionBlocks;
  /** What a refit without the row at `place` predicts for it, where that can be had sooner. */
  predictWithoutRow?(place: number, method: BackTransform): number | undefined;
  leaveOneOut?(method: BackTransform): LeaveOneOut;
  leaveFoldsOut?(folds: Folds, method: BackTransform): FoldShortcut;
}

/** The number of estimable coefficients. */
export const rank = (fit: Fit): number => fit.coefficients.kept.length;

/** Without one of its own, a fit gets a covariance under which no error, test or interval exists. */
export const covarianceFor = (fit: Fit, errors?: RobustErrors): Covariance =>
  fit.covariance?.(errors) ?? { matrix: wideArray(packedLength(rank(fit))), scale: NaN, df: NaN };
