import type { z } from 'zod';
import type { Project } from './project';

/** The only way that a Project changes. `apply` returns a new one, or throws InputError and changes nothing. */
export interface Command<Schema extends z.ZodType = z.ZodType> {
  /** Follows "Undo" in the menu. Null for a change of view, which is no undo step. */
  label: string | null;
  schema: Schema;
  apply(project: Project, args: z.output<Schema>): Project;
}

export function command<Schema extends z.ZodType>(
  label: string | null,
  schema: Schema,
  apply: (project: Project, args: z.output<Schema>) => Project,
): Command<Schema> {
  return { label, schema, apply };
}
