import { z } from 'zod';
import { importSettingsSchema } from '../../import/settings';

const noticeSchema = z.object({
  code: z.string(),
  message: z.string(),
  tone: z.enum(['info', 'warning', 'error', 'good']).optional(),
  rows: z.array(z.int()).optional(),
  fixes: z.array(z.object({ label: z.string(), command: z.string(), args: z.unknown() })).optional(),
});

const sourceSchema = z.object({ path: z.string(), settings: importSettingsSchema });

export const COMPARISONS = ['=', '≠', '<', '≤', '>', '≥'] as const;

/** A row passes if its cell is missing and `missing` is set, or if it is there and meets the rest. */
export const filterSchema = z.object({
  column: z.string(),
  /** For categories: the levels that stay. */
  levels: z.array(z.string()).optional(),
  /** For numbers and dates: all must hold. */
  bounds: z.array(z.object({ comparison: z.enum(COMPARISONS), value: z.number() })).optional(),
  missing: z.boolean().default(false),
});

export const sortSchema = z.object({ column: z.string(), descending: z.boolean() });

export const dataSettingsSchema = z.object({
  /** The file that the table came from. */
  source: sourceSchema.optional(),
  /** What the latest import or paste had to say. */
  notices: z.array(noticeSchema).default([]),
  filters: z.array(filterSchema).default([]),
  /** The grid's order. No model depends on it. */
  sort: sortSchema.optional(),
});

export type Source = z.infer<typeof sourceSchema>;
export type Filter = z.infer<typeof filterSchema>;
export type Sort = z.infer<typeof sortSchema>;
