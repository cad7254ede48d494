import { z } from 'zod';
import { tableSchema } from '../table-schema';

export const predictionSettingsSchema = z.object({
  /** The rows to predict. */
  rows: tableSchema.optional(),
});
