import { z } from 'zod';
import { addressSchema } from '../../blocks/address';
import { chartEditsSchema } from '../../blocks/chart-edits';
import { columnSchema, formulaSchema } from '../../design/marks';

/** An automatic title with its columns set apart, so that it is still known when they are renamed or labelled. */
const wordingSchema = z.array(z.union([z.string(), z.object({ column: columnSchema })]));
export type Wording = z.output<typeof wordingSchema>;

/** A chart's edits, and what the chart showed when they were made. */
export const editedChartSchema = z.object({
  address: addressSchema,
  edits: chartEditsSchema,
  response: formulaSchema.optional(),
  was: z.object({ title: wordingSchema, x: wordingSchema, y: wordingSchema }),
});
