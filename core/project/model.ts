import { z } from 'zod';
import { errorsSchema, type ModelSpec, specSchema } from '../design/spec';
import { columnsIn } from '../formula/expression';
import { parseFormula } from '../formula/parse';
import { questionsSchema } from '../infer/questions/lines';
import { InputError, unlessRefused } from '../notice/notice';
import { storedSearchSchema } from '../search/settings';

export const modelSchema = z.object({
  /** Counts from 1. */
  id: z.int().positive(),
  /** The user's own name for it. Without one it goes by its handle. */
  name: z.string().optional(),
  spec: specSchema,
  standardErrors: errorsSchema.optional(),
  /** The search that chose it, such as "Stepwise by AIC". Its p-values are then optimistic. */
  foundBy: z.string().optional(),
  questions: questionsSchema.optional(),
  search: storedSearchSchema.optional(),
});

export type Model = z.infer<typeof modelSchema>;

/** A model with another spec, and all of this one's other settings. It has no name or questions, and no search found it. */
export function derivedModel(model: Model, spec: ModelSpec): Omit<Model, 'id'> {
  const {
    id: _id,
    name: _name,
    foundBy: _foundBy,
    search: _search,
    questions: _questions,
    ...settings
  } = model;
  return { ...settings, spec };
}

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
