import { z } from 'zod';
import { type Model, modelWithId } from '../project/model';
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

const noArgs = z.object({});
const modelArgs = z.object({ model: z.int() });

/** A query that needs nothing but the Project. */
export const projectQuery = <Result>(run: (project: Project) => Result): Query<typeof noArgs, Result> =>
  query(noArgs, (project) => run(project));

/** A query about the model with the given id. */
export const modelQuery = <Result>(
  run: (project: Project, model: Model) => Result,
): Query<typeof modelArgs, Result> =>
  query(modelArgs, (project, { model }) => run(project, modelWithId(project.models, model)));
