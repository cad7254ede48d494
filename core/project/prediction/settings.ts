import { z } from 'zod';
import { columnRecordSchema, levelSchema } from '../../design/marks';
import { noticeSchema, tableSchema } from '../schemas';

/** Where the profiler holds one predictor: at a number, or at a level. */
export const positionSchema = columnRecordSchema({
  value: z.number().optional(),
  level: levelSchema.optional(),
});

export type Position = z.output<typeof positionSchema>;

export const predictionSettingsSchema = z.object({
  /** The rows to predict. */
  rows: tableSchema.optional(),
  /** About how the last entry or file was read. */
  notices: z.array(noticeSchema).default([]),
  /** A predictor without an entry is at its mean or its commonest level. */
  profile: z.array(positionSchema).default([]),
});
