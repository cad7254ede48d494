import { z } from 'zod';
import { columnSchema } from '../design/marks';
import { ANOVA_TYPES } from '../infer/settings';

/** What a model's results show. A choice that does not suit the model on screen gives way to a default. */
export const choicesSchema = z.object({
  anovaType: z.literal(ANOVA_TYPES).default(2),
  /** The factor for adjusted means, and for an equation per level when the factors have many combinations. */
  factorColumn: columnSchema.optional(),
  /** The least probability at which a row is called the event. */
  threshold: z.number().min(0).max(1).default(0.5),
  interactionColumns: z.array(columnSchema).max(2).default([]),
  contourColumns: z.array(columnSchema).max(2).default([]),
});

export type Choices = z.output<typeof choicesSchema>;
