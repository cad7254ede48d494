import { z } from 'zod';
import { columnSchema, levelSchema } from '../../design/marks';
import { specSchema } from '../../design/spec';
import { MOST_REPEATS } from '../../resample/limits';
import { idsSchema, noticeSchema, tableSchema } from '../schemas';

export const momentSchema = z.iso.datetime();
export const seedSchema = z.int().min(0);

/** Stands for the column of a fold method that waits for one. No column has this name. */
export const NO_COLUMN_YET = '';

const share = z.number().gt(0).lt(1);

/** How a hold-out's rows were chosen. */
export const holdOutRuleSchema = z.discriminatedUnion('method', [
  z.object({ method: z.literal('random'), share, seed: seedSchema }),
  z.object({ method: z.literal('stratified'), share, seed: seedSchema, column: columnSchema }),
  z.object({ method: z.literal('last'), share }),
  z.object({ method: z.literal('column'), column: columnSchema, levels: z.array(levelSchema).min(1) }),
]);

const openingSchema = z.object({
  at: momentSchema,
  /** The models as they were then. Only these were made without sight of the held-out responses. */
  specs: z.array(specSchema),
  /** Whether any other model has been made since, even if it is gone again. */
  modelsChanged: z.boolean().default(false),
  /** Likewise for cells, filters, exclusions and the back-transformation. */
  dataChanged: z.boolean().default(false),
});

const holdOutSchema = z.object({
  ids: idsSchema,
  rule: holdOutRuleSchema,
  /** The columns hidden from the start. */
  responses: z.array(columnSchema),
  /** Columns that became responses later, and were on view until then. */
  laterColumns: z.array(columnSchema).default([]),
  sealedAt: momentSchema,
  /** Whether any model had been fitted to these rows. */
  hadModels: z.boolean(),
  opened: openingSchema.optional(),
});

export const validationSettingsSchema = z.object({
  folds: z.int().min(2).default(10),
  repeats: z.int().min(1).max(MOST_REPEATS).default(1),
  /** A column whose values are the folds. At most one of these three is set. */
  foldColumn: columnSchema.optional(),
  groupColumn: columnSchema.optional(),
  strataColumn: columnSchema.optional(),
  seed: z.int().default(1),
  newData: z
    .object({ name: z.string(), table: tableSchema, notices: z.array(noticeSchema).optional() })
    .optional(),
  /** Residuals and fitted values that were saved as columns. They give the response away. */
  fitColumns: z.array(columnSchema).default([]),
  holdOut: holdOutSchema.optional(),
  /** Hold-outs that were removed, or whose sealing was undone. Their rows have been on view since. */
  earlier: z.array(z.object({ sealedAt: momentSchema, opened: openingSchema.optional() })).default([]),
  /** Set once the last model goes, so that deleting models does not hide that there were some. */
  hadModels: z.boolean().default(false),
});

export type ValidationSettings = z.output<typeof validationSettingsSchema>;
export type HoldOut = z.output<typeof holdOutSchema>;
export type Opening = z.output<typeof openingSchema>;
