import { z } from 'zod';
import { columnSchema, formulaSchema } from '../design/marks';
import { confidenceSchema } from '../infer/settings';
import { BACK_TRANSFORMS } from '../model/method';

export const STAGE_KINDS = ['boxcox', 'forms', 'stepwise', 'subsets'] as const;
export const DIRECTIONS = ['both', 'forward', 'backward'] as const;
export const CRITERIA = ['aic', 'bic', 'p'] as const;
export const SUBSET_CRITERIA = ['cp', 'aic', 'bic'] as const;
/** The model's own terms; those and every other column; all of these and their products in pairs. */
export const SCOPES = ['model', 'columns', 'two-way'] as const;

/** The kind, or the transform of the response, that a model is sought on. */
const SCALE_NAMES = ['lm', 'log', 'sqrt', 'logistic', 'poisson', 'gamma', 'grouped'] as const;
/**
 * `mean` has no terms, `straight` every predictor as it is, and `given` the starting model's. `sparse` takes only what
 * is beyond doubt, and no interactions. `lean` takes what pays its way, and `whole` adds the other predictors to that.
 */
const TERM_RULES = ['mean', 'straight', 'given', 'sparse', 'lean', 'whole'] as const;
const RECIPE_KINDS = ['ridge', 'lasso', 'robust', 'negbin', 'gamma'] as const;

export const CRITERION_LABELS = { aic: 'AIC', bic: 'BIC', p: 'p-value', cp: 'Mallows’ Cp' } as const;
export const DIRECTION_LABELS = { both: 'Stepwise', forward: 'Forward', backward: 'Backward' } as const;

export const candidateRuleSchema = z.object({
  scope: z.enum(SCOPES).default('model'),
  /** Terms that every model must have, each as a formula would write it. */
  forcedFormulas: z.array(formulaSchema).default([]),
  /** Columns that a wider scope does not bring in. */
  ignoredColumns: z.array(columnSchema).default([]),
});

const level = z.number().gt(0).max(1);

export const stepwiseRuleSchema = z.object({
  direction: z.enum(DIRECTIONS).default('both'),
  criterion: z.enum(CRITERIA).default('aic'),
  /** By p-value, a term enters below `enter` and leaves above `remove`. */
  enter: level.default(0.05),
  remove: level.default(0.1),
});

export const subsetRuleSchema = z.object({
  /** What chooses among the sizes. A number is a size that the user chose. */
  choice: z.union([z.enum(SUBSET_CRITERIA), z.int().min(0)]).default('cp'),
  mostTerms: z.int().min(1).nullable().default(null),
});

const recipeSchema = z.object({
  scale: z.enum(SCALE_NAMES),
  terms: z.enum(TERM_RULES),
  kind: z.enum(RECIPE_KINDS).optional(),
});

export const bestRuleSchema = z.object({
  scope: z.enum(['model', 'columns']).default('columns'),
  ignoredColumns: z.array(columnSchema).default([]),
  backTransform: z.enum(BACK_TRANSFORMS).default(BACK_TRANSFORMS[0]),
  /** Where the user stopped it. */
  steps: z.int().min(1).optional(),
  /** For an alternative: the one Recipe to follow, in place of the choice among them. */
  recipe: recipeSchema.optional(),
});

/** One search. A whole search is several in turn, each starting from what the last one chose. */
export const stageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('boxcox'), confidence: confidenceSchema }),
  z.object({ kind: z.literal('forms') }),
  z.object({ kind: z.literal('stepwise'), ...candidateRuleSchema.shape, ...stepwiseRuleSchema.shape }),
  z.object({ kind: z.literal('subsets'), ...candidateRuleSchema.shape, ...subsetRuleSchema.shape }),
  z.object({ kind: z.literal('best'), ...bestRuleSchema.shape }),
]);

/** Enough to run again the search that found a model. */
export const storedSearchSchema = z.object({
  startFormula: formulaSchema,
  stages: z.array(stageSchema).min(1),
  chosenFormula: formulaSchema,
});

export type StoredSearch = z.output<typeof storedSearchSchema>;
export type StageKind = (typeof STAGE_KINDS)[number];
export type CandidateRule = z.output<typeof candidateRuleSchema>;
export type StepwiseRule = z.output<typeof stepwiseRuleSchema>;
export type SubsetRule = z.output<typeof subsetRuleSchema>;
export type BestRule = z.output<typeof bestRuleSchema>;
/** A way to get a model from any rows. Recipes are what is validated, since a formula has already seen the rows. */
export type Recipe = z.output<typeof recipeSchema>;
export type Stage = z.output<typeof stageSchema>;
export type BestStage = Extract<Stage, { kind: 'best' }>;

export const choosesTerms = (kind: Stage['kind']): boolean => kind !== 'boxcox' && kind !== 'forms';

export function stageName(stage: Stage): string {
  if (stage.kind === 'stepwise')
    return `${DIRECTION_LABELS[stage.direction]} by ${CRITERION_LABELS[stage.criterion]}`;
  return { boxcox: 'Box-Cox', forms: 'Form search', subsets: 'Best subsets', best: 'Find the best model' }[
    stage.kind
  ];
}

/** "Stepwise by AIC, then form search". */
export const searchName = (stages: readonly Stage[]): string =>
  stages
    .map(stageName)
    .map((name, k) => (k && stages[k].kind !== 'boxcox' ? name[0].toLowerCase() + name.slice(1) : name))
    .join(', then ');
