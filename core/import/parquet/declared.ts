import { type DataType, tableFromIPC, Type } from '@uwdata/flechette';
import type { FileMetaData, SchemaElement } from 'hyparquet';
import { z } from 'zod';
import { DAY_MS } from '../../table/cell-text';

/** What a file says of a column, beyond how its values are stored. */
export interface Declared {
  /** A factor, whose dictionary lists its levels in order. */
  isFactor: boolean;
  /** For times of day and durations. */
  ticksPerSecond?: number;
  /** For pandas' periods, such as M or Q-DEC. */
  frequency?: string;
}

const rangeSchema = z.object({ name: z.string().nullable(), start: z.number(), step: z.number() });
const pandasSchema = z.object({
  index_columns: z.array(z.union([z.string(), rangeSchema.catch({ name: null, start: 0, step: 1 })])),
  columns: z.array(
    z.object({ field_name: z.string().nullish(), pandas_type: z.string(), numpy_type: z.string() }),
  ),
});

type Pandas = z.infer<typeof pandasSchema>;

const TICKS: Record<string, number> = {
  s: 1,
  ms: 1e3,
  us: 1e6,
  ns: 1e9,
  MILLIS: 1e3,
  MICROS: 1e6,
  NANOS: 1e9,
};

const entry = (metadata: FileMetaData, name: string): string | undefined =>
  metadata.key_value_metadata?.find(({ key }) => key === name)?.value;

function pandasOf(metadata: FileMetaData): Pandas | undefined {
  const text = entry(metadata, 'pandas');
  return text ? pandasSchema.safeParse(JSON.parse(text)).data : undefined;
}

/** Written by pyarrow, R's arrow and Polars: one for each top-level field. */
function arrowTypes(metadata: FileMetaData): DataType[] {
  const text = entry(metadata, 'ARROW:schema');
  if (!text) return [];
  try {
    const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    return tableFromIPC(bytes).schema.fields.map(({ type }) => type);
  } catch {
    // Arrow gains types over time, and Parquet's own schema is enough to read the values.
    return [];
  }
}

function ticksOf({ logical_type: logical, converted_type: converted }: SchemaElement): number | undefined {
  return TICKS[logical?.type === 'TIME' ? logical.unit : (converted?.replace(/^TIME_/, '') ?? '')];
}

export function declarations(metadata: FileMetaData, elements: readonly SchemaElement[]): Declared[] {
  const types = arrowTypes(metadata);
  const described = new Map(pandasOf(metadata)?.columns.map((column) => [column.field_name, column]));
  return elements.map((element, position) => {
    const type = types.at(position);
    const pandas = described.get(element.name);
    const [, kind, unit] = /^(period|timedelta64)\[(.+)\]$/.exec(pandas?.numpy_type ?? '') ?? [];
    const duration = kind === 'timedelta64' ? TICKS[unit] : undefined;
    return {
      isFactor: pandas?.pandas_type === 'categorical' || type?.typeId === Type.Dictionary,
      ticksPerSecond: ticksOf(element) ?? (type?.typeId === Type.Duration ? 1000 ** type.unit : duration),
      frequency: kind === 'period' ? unit : undefined,
    };
  });
}

/** pandas keeps an evenly spaced index, such as years, in the metadata alone. */
export function namedRanges(metadata: FileMetaData): { name: string; start: number; step: number }[] {
  return (pandasOf(metadata)?.index_columns ?? []).flatMap((index) =>
    typeof index === 'string' || index.name === null ? [] : [{ ...index, name: index.name }],
  );
}

const MONTHS = ['JAN', 'FEB', 'MAR', 'APR', 'MAY', 'JUN', 'JUL', 'AUG', 'SEP', 'OCT', 'NOV', 'DEC'];
const WEEKDAYS = ['THU', 'FRI', 'SAT', 'SUN', 'MON', 'TUE', 'WED'];
const MONTHS_IN: Record<string, number> = { Y: 12, A: 12, Q: 3, M: 1 };
const PER_DAY: Record<string, number> = { D: 1, H: 24, T: 1440, MIN: 1440, S: 86_400, MS: 864e5, L: 864e5 };

/** From a period's ordinal to its first day since 1970. The anchor names the last month or day of a period. */
export function periodStart(frequency: string): ((ordinal: number) => number) | undefined {
  const [unit, anchor] = frequency.replace(/^\d+/, '').toUpperCase().split('-');
  if (unit in PER_DAY) return (ordinal) => ordinal / PER_DAY[unit];
  if (unit === 'W') return (ordinal) => 7 * ordinal - 13 + WEEKDAYS.indexOf(anchor ?? 'SUN');
  if (!(unit in MONTHS_IN)) return;
  const shift = MONTHS.indexOf(anchor ?? 'DEC') - 11;
  return (ordinal) => Date.UTC(1970, MONTHS_IN[unit] * ordinal + shift) / DAY_MS;
}
