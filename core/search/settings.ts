import { z } from 'zod';
import { columnSchema, formulaSchema } from '../design/marks';
import { confidenceSchema } from '../infer/settings';

export const STAGE_KINDS = ['boxcox', 'forms', 'stepwise', 'subsets'] as const;
export const DIRECTIONS = ['both', 'forward', 'backward'] as const;
export const CRITERIA = ['aic', 'bic', 'p'] as const;
export const SUBSET_CRITERIA = ['cp', 'aic', 'bic'] as const;
/** The model's own terms; those and every other column; all of these and their products in pairs. */
export const SCOPES = ['model', 'columns', 'two-way'] as const;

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

/** One search. A whole search is several in turn, each starting from what the last one chose. */
export const stageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('boxcox'), confidence: confidenceSchema }),
  z.object({ kind: z.literal('forms') }),
  z.object({ kind: z.literal('stepwise'), ...candidateRuleSchema.shape, ...stepwiseRuleSchema.shape }),
  z.object({ kind: z.literal('subsets'), ...candidateRuleSchema.shape, ...subsetRuleSchema.shape }),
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
export type Stage = z.output<typeof stageSchema>;

export const choosesTerms = (kind: StageKind): boolean => kind === 'stepwise' || kind === 'subsets';

export function stageName(stage: Stage): string {
  if (stage.kind === 'stepwise')
    return `${DIRECTION_LABELS[stage.direction]} by ${CRITERION_LABELS[stage.criterion]}`;
  return { boxcox: 'Box-Cox', forms: 'Form search', subsets: 'Best subsets' }[stage.kind];
}

/** "Stepwise by AIC, then form search". */
export const searchName = (stages: readonly Stage[]): string =>
  stages
    .map(stageName)
    .map((name, k) => (k && stages[k].kind !== 'boxcox' ? name[0].toLowerCase() + name.slice(1) : name))
    .join(', then ');
