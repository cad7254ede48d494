import { z } from 'zod';
import { ANOVA_TYPES } from '../../infer/settings';

/** What the Model tab's panes and the report show. A choice that does not suit the model on screen gives way to a default. */
export const inferenceSettingsSchema = z.object({
  anovaType: z.literal(ANOVA_TYPES).default(2),
  /** Ids of the models to test against each other. Unset, it is those of the chosen model's response. */
  nestedModels: z.array(z.int()).optional(),
  /** The factor for adjusted means, and for an equation per level when the factors have many combinations. */
  factorColumn: z.string().optional(),
  interactionColumns: z.array(z.string()).max(2).default([]),
  contourColumns: z.array(z.string()).max(2).default([]),
});
