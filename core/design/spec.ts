import { z } from 'zod';
import { columnSchema, formulaSchema, levelSchema } from './marks';

export const CODINGS = ['treatment', 'effect'] as const;
export type Coding = (typeof CODINGS)[number];

export const ROBUST_ERRORS = ['hc0', 'hc1', 'hc2', 'hc3'] as const;
export type RobustErrors = (typeof ROBUST_ERRORS)[number];

const factorChoiceSchema = z.object({
  /** The column that the factor is made from. */
  column: columnSchema,
  reference: levelSchema.optional(),
  coding: z.enum(CODINGS).optional(),
});

export type FactorChoice = z.output<typeof factorChoiceSchema>;

/** A setting added here is saved, renamed, copied to derived models and counted in `specKey`. */
export const specSchema = z.object({
  /** In R's notation. */
  formula: formulaSchema,
  /** A factor without an entry has indicator coding against its first level. */
  factors: z.array(factorChoiceSchema).readonly().optional(),
  /** The column of precisions. */
  weights: columnSchema.optional(),
});

/** A model as the user describes it, before any row has been read. */
export type ModelSpec = z.output<typeof specSchema>;
