import { z } from 'zod';
import { columnRecordSchema, columnSchema, formulaSchema, levelSchema } from '../../design/marks';
import { AIMS } from '../../infer/optimum/desirability';

const amount = z.number().optional();

/** It serves whichever model of the response is chosen. A limit that is absent comes from the data. */
export const goalSchema = z.object({
  response: formulaSchema,
  aim: z.enum(AIMS),
  low: amount,
  target: amount,
  high: amount,
  weight: amount,
});

/** How the search may set one predictor. What is absent comes from the data. */
export const leewaySchema = columnRecordSchema({
  mode: z.enum(['vary', 'whole', 'lock']).optional(),
  low: amount,
  high: amount,
  value: amount,
  level: levelSchema.optional(),
});

/** An inverse prediction: the value of `column` that gives the `wanted` response. */
export const inverseSchema = z.object({
  response: formulaSchema,
  column: columnSchema.optional(),
  wanted: amount,
});

export const aimsSchema = z.object({
  /** Absent until the user starts to optimize. */
  goals: z.array(goalSchema).optional(),
  leeways: z.array(leewaySchema).default([]),
  /** Across and up, in the overlaid contours. */
  pair: z.array(columnSchema).default([]),
  inverses: z.array(inverseSchema).default([]),
});

export type GoalChoice = z.output<typeof goalSchema>;
export type Leeway = z.output<typeof leewaySchema>;
export type Aims = z.output<typeof aimsSchema>;
