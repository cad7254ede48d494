import type { z } from 'zod';
import type { ProjectWindow } from '../app/project-window';

/** Work of the main process that a page or a menu asks for. It may throw InputError or Cancelled. */
export interface Action<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  /** Never takes a path: files come from `app/dialogs.ts`, so that the page can reach only what the user chose. */
  schema: Schema;
  run(window: ProjectWindow, args: z.output<Schema>): Result | Promise<Result>;
}

export function action<Schema extends z.ZodType, Result>(
  schema: Schema,
  run: (window: ProjectWindow, args: z.output<Schema>) => Result | Promise<Result>,
): Action<Schema, Result> {
  return { schema, run };
}
