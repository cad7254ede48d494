import { z } from 'zod';
import { ANOVA_TYPES } from '../infer/settings';

/** What a model's results show. A choice that does not suit the model on screen gives way to a default. */
export const choicesSchema = z.object({
  anovaType: z.literal(ANOVA_TYPES).default(2),
  /** The factor for adjusted means, and for an equation per level when the factors have many combinations. */
  factorColumn: z.string().optional(),
  interactionColumns: z.array(z.string()).max(2).default([]),
  contourColumns: z.array(z.string()).max(2).default([]),
});

export type Choices = z.output<typeof choicesSchema>;
