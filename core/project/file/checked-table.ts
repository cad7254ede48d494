import { z } from 'zod';
import { checkShape } from '../../import/limits';
import {
  type Column,
  extentOf,
  type FactorColumn,
  lengthOf,
  type NumberColumn,
  type Table,
} from '../../table/table';
import { idsSchema } from '../schemas';
import { parseKnown } from './unknown-content';

/** A field that is added to a Column does not compile until it is stored too. */
type Shape<Value> = Record<Exclude<keyof Value, 'extent' | 'implied'>, z.ZodType>;

const text = z.string().optional();
const base = {
  name: z.string(),
  formula: text,
  formerFormula: text,
  label: text,
  unit: text,
  namesRows: z.boolean().optional(),
};
const numbers = { ...base, kind: z.enum(['numeric', 'date']), values: z.instanceof(Float64Array) };
const factor = {
  ...base,
  kind: z.literal('categorical'),
  codes: z.instanceof(Int32Array),
  // Not copied, since a part is known by its identity.
  levels: z.custom<readonly string[]>(Array.isArray),
};

export const storedTableSchema = z.object({
  rowCount: z.int().nonnegative(),
  rowIds: idsSchema,
  columns: z.array(
    z.discriminatedUnion('kind', [
      z.object(numbers satisfies Shape<NumberColumn>),
      z.object(factor satisfies Shape<FactorColumn>),
    ]),
  ),
  heldIds: idsSchema.optional(),
  timeline: z
    .object({ time: z.string(), group: z.string().optional(), heldIds: idsSchema.optional() })
    .optional(),
} satisfies Shape<Omit<Table, 'folding'>>);

const hasRepeats = (texts: readonly string[]): boolean => new Set(texts).size < texts.length;

function isRising(ids: Uint32Array): boolean {
  for (let i = 1; i < ids.length; i++) if (ids[i] <= ids[i - 1]) return false;
  return true;
}

function faultOf(column: Column, rowCount: number): string | undefined {
  if (lengthOf(column) !== rowCount) return 'has the wrong number of rows';
  if (column.kind !== 'categorical')
    return column.extent.min === -Infinity || column.extent.max === Infinity
      ? 'has an infinite value'
      : undefined;
  const { codes, levels } = column;
  if (levels.some((level) => typeof level !== 'string')) return 'has a level that is not text';
  if (hasRepeats(levels)) return 'has two levels of the same name';
  for (let row = 0; row < rowCount; row++)
    if (codes[row] < -1 || codes[row] >= levels.length) return 'has a value that is none of its levels';
  return undefined;
}

/** A stored table, once it is seen to keep every promise of `Table`. Extents are worked out afresh. */
export function checkedTable(stored: unknown): Table {
  const table = parseKnown(storedTableSchema, stored);
  const { rowCount, rowIds } = table;
  checkShape(rowCount, table.columns.length);
  if (rowIds.length !== rowCount) throw new Error('the row ids do not match the rows');
  if (!isRising(rowIds) && !isRising(rowIds.toSorted())) throw new Error('two rows have the same id');
  if (hasRepeats(table.columns.map(({ name }) => name))) throw new Error('two columns have the same name');
  const columns = table.columns.map((column): Column =>
    column.kind === 'categorical' ? column : { ...column, extent: extentOf(column.values) },
  );
  for (const column of columns) {
    const fault = faultOf(column, rowCount);
    if (fault) throw new Error(`column ${column.name} ${fault}`);
  }
  return { ...table, columns };
}
