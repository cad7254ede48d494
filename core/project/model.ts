import { z } from 'zod';
import { CODINGS, ROBUST_ERRORS } from '../design/spec';
import { columnsIn } from '../formula/expression';
import { parseFormula } from '../formula/parse';
import { InputError, unlessRefused } from '../notice/notice';
import { storedSearchSchema } from '../search/settings';

export const specSchema = z.object({
  formula: z.string(),
  factors: z
    .array(
      z.object({ column: z.string(), reference: z.string().optional(), coding: z.enum(CODINGS).optional() }),
    )
    .readonly()
    .optional(),
  weights: z.string().optional(),
});

export const modelSchema = z.object({
  /** Counts from 1. */
  id: z.int().positive(),
  /** The user's own name for it. Without one it is named after its formula. */
  name: z.string().optional(),
  spec: specSchema,
  standardErrors: z.enum(ROBUST_ERRORS).optional(),
  /** The search that chose it, such as "Stepwise by AIC". Its p-values are then optimistic. */
  foundBy: z.string().optional(),
  search: storedSearchSchema.optional(),
});

export type Model = z.infer<typeof modelSchema>;

export function modelWithId(models: readonly Model[], id: number): Model {
  const model = models.find((other) => other.id === id);
  if (!model) throw new InputError('That model has been deleted.');
  return model;
}

/** The columns that a model's response reads. None if its formula does not parse. */
export function responseInputs({ spec }: Model): string[] {
  const formula = unlessRefused(() => parseFormula(spec.formula));
  return formula ? columnsIn(formula.response) : [];
}
