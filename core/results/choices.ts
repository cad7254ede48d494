import { z } from 'zod';
import { columnRecordSchema, columnSchema, levelSchema } from '../design/marks';
import { ANOVA_TYPES } from '../infer/settings';

export const MOST_SLOPE_VALUES = 30;

/** What a slope depends on, and for a number, the values of it to show. */
export const slopeAtSchema = columnRecordSchema({ values: z.array(z.number()).max(MOST_SLOPE_VALUES) });

/** What a model's results show. A choice that does not suit the model on screen gives way to a default. */
export const choicesSchema = z.object({
  anovaType: z.literal(ANOVA_TYPES).default(2),
  /** The factor for adjusted means, and for an equation per level when the factors have many combinations. */
  factorColumn: columnSchema.optional(),
  /** The least probability at which a row is called the event. */
  threshold: z.number().min(0).max(1).default(0.5),
  /** A second factor, at each level of which the first one's levels are compared. */
  withinColumn: columnSchema.optional(),
  /** Unset, it is every pair. */
  comparison: z.enum(['pairs', 'control', 'contrasts']).optional(),
  control: columnRecordSchema({ level: levelSchema }).optional(),
  slopeColumn: columnSchema.optional(),
  slopeAt: slopeAtSchema.optional(),
  interactionColumns: z.array(columnSchema).max(2).default([]),
  contourColumns: z.array(columnSchema).max(2).default([]),
});

export type Choices = z.output<typeof choicesSchema>;
