import { z } from 'zod';
import type { Fix } from '../notice/notice';

/** `whitespace` is any run of spaces and tabs, `aligned` is columns of fixed width, and `none` makes each line one cell. */
export const DELIMITERS = ['tab', 'semicolon', 'comma', 'bar', 'whitespace', 'aligned', 'none'] as const;
export const DECIMALS = ['point', 'comma'] as const;
export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export const KINDS = ['numeric', 'categorical', 'date'] as const;

export type Delimiter = Exclude<(typeof DELIMITERS)[number], 'aligned'>;
export type Decimal = (typeof DECIMALS)[number];
export type DateOrder = (typeof DATE_ORDERS)[number];
export type Kind = (typeof KINDS)[number];

/** How a table's numbers and dates are written. Each is absent where nothing has settled it. */
export const spellingSchema = z.object({
  decimal: z.enum(DECIMALS).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
});

export type Spelling = z.infer<typeof spellingSchema>;

const columnChoiceSchema = z.object({
  name: z.string(),
  kind: z.enum(KINDS).optional(),
  ...spellingSchema.shape,
  /** Reads NA and its kin as ordinary levels. */
  keepMarks: z.boolean().optional(),
  /** Texts that mean "missing" in this column alone. Once given, even as none, no code is guessed. */
  missing: z.array(z.string()).optional(),
  /** The first of the hundred years that two-digit years fall in. */
  firstYear: z.int().optional(),
  /** Reads 24-01-31 as a year, a month and a day. */
  isYearFirst: z.boolean().optional(),
  /** Keeps the dates in which a spreadsheet seems to have exchanged day and month. */
  keepSwapped: z.boolean().optional(),
  /** Whether 25% is 0.25, or 25. */
  isShare: z.boolean().optional(),
  /** Reads the accounting format's dash as missing, and not as 0. */
  isDashMissing: z.boolean().optional(),
  /** Reads a declared time of day or duration as hours, and not as seconds. */
  isInHours: z.boolean().optional(),
});

/** How a column of an earlier file was read. A later file follows it, unless its own cells prove otherwise. */
export const precedentSchema = columnChoiceSchema.omit({ keepMarks: true, keepSwapped: true }).extend({
  /** It had true negative values. */
  isSigned: z.boolean().optional(),
  /** Its levels are labels, and its file holds a number for each. */
  hasCodes: z.boolean().optional(),
});

export type ColumnPrecedent = z.infer<typeof precedentSchema>;
export type Precedent = Partial<ColumnPrecedent>;

export const importSettingsSchema = z.object({
  sheet: z.string().optional(),
  /** Such as A5:F15. */
  range: z.string().optional(),
  encoding: z.string().optional(),
  delimiter: z.enum(DELIMITERS).optional(),
  /** Rows above the table, empty ones included. */
  skip: z.int().min(0).optional(),
  /** Whether the table's first row holds the column names. */
  header: z.boolean().optional(),
  /** How many rows the column names take. */
  headerRows: z.int().min(1).optional(),
  /** If false, a header that is one name short lacks its last name, and pandas' index is a column. */
  rowNames: z.boolean().optional(),
  /** Reads rows with too many fields as they stand. */
  keepLongRows: z.boolean().optional(),
  /** Lets quotes join lines that look like rows. */
  trustQuotes: z.boolean().optional(),
  /** If false, a number that is merged down rows goes to the first alone. */
  fillMerged: z.boolean().optional(),
  /** Reads the zeros that a workbook stores for formulas that were never calculated. */
  keepUncalculated: z.boolean().optional(),
  /** Keeps rows that look like units, totals or footnotes. */
  keepNotes: z.boolean().optional(),
  ...spellingSchema.shape,
  /** Texts that mean "missing", besides the usual ones. */
  missing: z.array(z.string()).optional(),
  columns: z.array(columnChoiceSchema).optional(),
  precedent: spellingSchema.extend({ columns: z.array(precedentSchema).optional() }).optional(),
});

/** Each setting overrides one guess. */
export type ImportSettings = z.infer<typeof importSettingsSchema>;
export type ColumnChoice = z.infer<typeof columnChoiceSchema>;

/** No project command: whoever holds the source reads it again, with the fix's `args` merged into its settings. */
export const REREAD = 'reread';

export const rereadFix = (label: string, args: ImportSettings): Fix => ({ label, command: REREAD, args });

export function mergeSettings(settings: ImportSettings, changes: ImportSettings): ImportSettings {
  const columns = new Map(settings.columns?.map((choice) => [choice.name, choice]));
  for (const choice of changes.columns ?? [])
    columns.set(choice.name, { ...columns.get(choice.name), ...choice });
  return { ...settings, ...changes, ...(columns.size && { columns: [...columns.values()] }) };
}

export function choiceFor(name: string, { decimal, dateOrder, columns }: ImportSettings): ColumnChoice {
  const own = columns?.find((choice) => choice.name === name);
  return { ...own, name, decimal: own?.decimal ?? decimal, dateOrder: own?.dateOrder ?? dateOrder };
}
