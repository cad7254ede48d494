import { z } from 'zod';
import { columnSchema, marked } from '../design/marks';
import { spellingSchema } from '../import/settings';
import type { Table } from '../table/table';

export const isTable = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && 'rowIds' in value && value.rowIds instanceof Uint32Array;

/** A Table anywhere in a Project. The file format stores and checks its columns apart from the settings. */
export const tableSchema = marked('table', z.custom<Table>(isTable));

/** Row ids anywhere in a Project. */
export const idsSchema = z.custom<Uint32Array>((value) => value instanceof Uint32Array);

/** A stored fix names its column in `column`. Any other name in it is the file's. */
const argumentsSchema = z.union([z.looseObject({ column: columnSchema }), z.unknown()]);

export const noticeSchema = marked(
  'notice',
  z.object({
    code: z.string(),
    message: z.string(),
    tone: z.enum(['info', 'warning', 'error', 'good']).optional(),
    rows: z.array(z.int()).optional(),
    fixes: z.array(z.object({ label: z.string(), command: z.string(), args: argumentsSchema })).optional(),
    doubt: z
      .object({
        chosen: z.string(),
        isOpen: z.boolean(),
        column: columnSchema.optional(),
        rowsLeftOut: z.int().optional(),
        spelling: spellingSchema.optional(),
      })
      .optional(),
  }),
);

/** Some of the settings. Their defaults are dropped, since those would reset whatever a change leaves out. */
export function changesTo<Settings extends z.ZodObject>({
  shape,
}: Settings): z.ZodType<Partial<z.output<Settings>>, Partial<z.output<Settings>>> {
  const fields = Object.entries<z.ZodType>(shape).map(([key, field]) => [
    key,
    field instanceof z.ZodDefault ? field.unwrap() : field,
  ]);
  return z.object(Object.fromEntries(fields)).partial() as never;
}
