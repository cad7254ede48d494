import { z } from 'zod';
import { tableSchema } from '../table-schema';

export const validationSettingsSchema = z.object({
  folds: z.int().min(2).default(10),
  /** A column whose values are the folds. */
  foldColumn: z.string().optional(),
  seed: z.int().default(1),
  newData: z.object({ name: z.string(), table: tableSchema }).optional(),
});
