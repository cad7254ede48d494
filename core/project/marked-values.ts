import { z } from 'zod';
import { marks } from '../design/marks';
import type { Notice } from '../notice/notice';
import type { Table } from '../table/table';

type Fields = Record<string, unknown>;

/** What becomes of each kind of marked value. */
interface Rewrites {
  column?: (name: string) => string;
  formula?: (text: string) => string;
  /** Several names, the one to keep first. */
  level?: (level: string, column: string) => string[];
  table?: (table: Table) => Table;
  /** Before its own marked parts are rewritten. */
  notice?: (notice: Notice) => Notice;
  /** Whether it stays. */
  'column-record'?: (record: { column: string }) => boolean;
}

/** `fresh`, or `old` itself if they hold the same, so that what was computed from it is still remembered. */
export function shared<Value extends object>(old: Value, fresh: Value): Value {
  const entries = Object.entries(fresh);
  const isSame =
    entries.length === Object.keys(old).length &&
    entries.every(([key, part]) => part === (old as Fields)[key]);
  return isSame ? old : fresh;
}

function rewriteParts(schema: z.core.$ZodType, value: unknown, rewrites: Rewrites, owner: Fields): unknown {
  if (schema instanceof z.ZodArray) {
    const items = (value as unknown[]).flatMap((item) => replacements(schema.element, item, rewrites, owner));
    const isLevels = marks.get(schema.element)?.mark === 'level';
    return shared(value as unknown[], isLevels ? [...new Set(items)] : items);
  }
  if (schema instanceof z.ZodObject) {
    const record = value as Fields;
    const fields = Object.entries<z.ZodType>(schema.shape)
      .filter(([key]) => key in record)
      .map(([key, field]) => [key, replacements(field, record[key], rewrites, record)[0]] as const);
    return shared(record, { ...record, ...Object.fromEntries(fields) });
  }
  if (schema instanceof z.ZodUnion) {
    const option = schema.options.find((other) => z.safeParse(other, value).success);
    return option ? replacements(option, value, rewrites, owner)[0] : value;
  }
  const { innerType } = schema._zod.def as { innerType?: z.ZodType };
  return innerType ? replacements(innerType, value, rewrites, owner)[0] : value;
}

/** A list takes all of these in place of the value, and a field takes the first. */
function replacements(schema: z.core.$ZodType, value: unknown, rewrites: Rewrites, owner: Fields): unknown[] {
  if (value === undefined || value === null) return [value];
  const mark = marks.get(schema)?.mark;
  if (mark === 'column' || mark === 'formula') return [rewrites[mark]?.(value as string) ?? value];
  if (mark === 'level') return rewrites.level?.(value as string, owner.column as string) ?? [value];
  if (mark === 'table') return [rewrites.table?.(value as Table) ?? value];
  if (mark === 'column-record' && rewrites[mark]?.(value as { column: string }) === false) return [];
  const whole = mark === 'notice' ? (rewrites.notice?.(value as Notice) ?? value) : value;
  return [rewriteParts(schema, whole, rewrites, owner)];
}

/** Rewrites every value that `schema` marks, and shares whatever stays the same. */
export const rewriteMarked = <Value>(schema: z.ZodType, value: Value, rewrites: Rewrites): Value =>
  replacements(schema, value, rewrites, {})[0] as Value;

/** The columns that settings name. Those inside formulas are not among them. */
export function markedColumns(schema: z.ZodType, value: unknown): string[] {
  const names: string[] = [];
  rewriteMarked(schema, value, {
    column(name) {
      names.push(name);
      return name;
    },
  });
  return names;
}
