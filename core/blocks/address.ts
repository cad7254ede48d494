import { z } from 'zod';
import { columnSchema, formulaSchema, levelSchema } from '../design/marks';

/** What tells apart the blocks of one id in one result, such as the effect plots of two predictors. */
const subjectSchema = z.object({
  columns: z.array(columnSchema).optional(),
  formulas: z.array(formulaSchema).optional(),
  levels: z.array(z.object({ column: columnSchema, level: levelSchema })).optional(),
});

/** Names a table, chart or equation for good. Stored in a Project, it follows renamed columns and levels. */
export const addressSchema = z.object({
  /** The id of a Result. */
  result: z.string(),
  /** Absent for a block about the data, or about several models. */
  model: z.int().optional(),
  type: z.enum(['table', 'chart', 'equation']),
  block: z.string(),
  about: subjectSchema.optional(),
  /** Only among blocks that nothing else tells apart. If their count changes, none keeps its address. */
  twin: z.object({ place: z.int(), count: z.int() }).optional(),
});

export type Address = z.output<typeof addressSchema>;
export type Subject = z.output<typeof subjectSchema> & { model?: number };

export interface Addressed {
  /** Set by the block's maker, where its result could hold another of the same id. */
  about?: Subject;
  /** Set by `addressed`, on the way to the window or the report. */
  address?: Address;
  /** What the page asked of the result, such as which columns. An item of the report keeps it. */
  asked?: object;
  /** The user added it to the report, and its title is its caption there. */
  isItem?: boolean;
}

/** Equal for equal addresses. */
export function addressKey({ result, model, type, block, about = {}, twin }: Address): string {
  const { columns = [], formulas = [], levels = [] } = about;
  const pairs = levels.map(({ column, level }) => [column, level]);
  return JSON.stringify([result, model, type, block, columns, formulas, pairs, twin?.place, twin?.count]);
}
