import { z } from 'zod';
import { choicesSchema } from '../../results/choices';

export const inferenceSettingsSchema = choicesSchema.extend({
  /** Ids of the models to test against each other. Unset, it is those of the chosen model's response. */
  nestedModels: z.array(z.int()).optional(),
});
