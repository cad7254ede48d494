import type { RobustErrors } from '../design/spec';
import type { WaldTest } from '../infer/wald';
import type { Fit } from '../model/fit';
import type { Folds } from '../resample/folds';
import type { RowSet } from '../table/rows';

/** On the model's own scale, and so not comparable across transforms. */
export interface OwnScale {
  r2: number;
  adjustedR2: number;
  /** Where factors are absorbed. */
  withinR2?: number;
  residualSquares: number;
}

/** An F test or a likelihood ratio. */
export type NestedTest = { df: number; p: number; robust?: WaldTest } & (
  { f: number; residualDf: number; squares: number } | { chiSquared: number }
);

/** What a kind may offer the leaderboard, the report and the R script. Where it lacks one, they go without. */
export interface Comparing<Own extends Fit> {
  ownScale?(fit: Own): OwnScale;
  /** The rows that each fix a coefficient alone, and so cannot be predicted when left out. */
  irreplaceableRows?(fit: Own): RowSet | undefined;
  /** Of two models of this kind on the same rows, the smaller first. A reason follows "No test between them:". */
  nestedTest?(reduced: Own, full: Own, errors?: RobustErrors): NestedTest | { reason: string };
  /** What that test is called, such as "F test". */
  nestedTestName?: string;
  /** For the report's Methods: how such models are fitted. `isAmongOthers` if other kinds are described beside it. */
  methods?(isAmongOthers: boolean): string;
  /** R text for a list like `least_squares` in the script's scoring.R: `call(formula)` and `predict(fit, data)`. */
  rKind?(fit: Own): string | undefined;
  /** The folds that the fit was tuned on, which the script gives its model as `folds`. */
  tuningFolds?(fit: Own): Folds | undefined;
  /** R code that `rKind` needs. A script has it once, and only if it has such a model. */
  rDefinitions?: string;
}
