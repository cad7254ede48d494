import type { z } from 'zod';
import type { Project } from '../project/project';

/** A question that the window asks about a Project. The answer must survive structured cloning. */
export interface Query<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  schema: Schema;
  run(project: Project, args: z.output<Schema>): Result;
}

export function query<Schema extends z.ZodType, Result>(
  schema: Schema,
  run: (project: Project, args: z.output<Schema>) => Result,
): Query<Schema, Result> {
  return { schema, run };
}
