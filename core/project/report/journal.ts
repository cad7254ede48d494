import { z } from 'zod';
import { formulaSchema } from '../../design/marks';

/** How the journal table is laid out. */
export const journalSchema = z.object({
  /** Ids, from left to right. Unset, it is the first few. */
  models: z.array(z.int()).optional(),
  heads: z.enum(['numbers', 'names']).default('numbers'),
  /** `stars` begin at p < 0.05, and `wide-stars` at p < 0.1. */
  significance: z.enum(['stars', 'wide-stars', 'p', 'none']).default('stars'),
  spread: z.enum(['errors', 'intervals']).default('errors'),
  /** Terms that get a row of Yes and No in place of their coefficients. */
  hidden: z.array(formulaSchema).default([]),
});

export type Journal = z.output<typeof journalSchema>;
