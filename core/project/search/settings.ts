import { z } from 'zod';
import {
  candidateRuleSchema,
  STAGE_KINDS,
  stepwiseRuleSchema,
  subsetRuleSchema,
} from '../../search/settings';

export const searchSettingsSchema = z.object({
  /** The searches to run, each from what the one before it chose. */
  kinds: z.array(z.enum(STAGE_KINDS)).min(1).max(4).default(['stepwise']),
  ...candidateRuleSchema.shape,
  ...stepwiseRuleSchema.shape,
  ...subsetRuleSchema.shape,
});

export type SearchSettings = z.output<typeof searchSettingsSchema>;
