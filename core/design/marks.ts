import { z } from 'zod';

/** What a stored value says about the table. A marked setting follows renames and deletions by itself. */
export type Mark = 'column' | 'formula' | 'level' | 'table' | 'notice' | 'column-record';

export const marks = z.registry<{ mark: Mark }>();

export function marked<Schema extends z.ZodType>(mark: Mark, schema: Schema): Schema {
  marks.add(schema, { mark });
  return schema;
}

export const columnSchema = marked('column', z.string());

/** A model's formula, a term or an expression. */
export const formulaSchema = marked('formula', z.string());

/** A level of the column that the same record names in its field `column`. */
export const levelSchema = marked('level', z.string());

/** A record that goes when its column is deleted. It must be optional, or in a list. */
export const columnRecordSchema = <Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<{ column: typeof columnSchema } & Shape> =>
  marked('column-record', z.object({ column: columnSchema, ...shape }));
