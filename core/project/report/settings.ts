import { z } from 'zod';
import { itemSchema } from './items';
import { journalSchema } from './journal';
import { PAPERS, TABLE_STYLES } from './page';

export type DecimalMark = '.' | ',';

export const reportSettingsSchema = z.object({
  /** Empty for the project's name. */
  title: z.string().default(''),
  notes: z.string().default(''),
  /** Where an example's data came from. */
  credit: z.string().optional(),
  /** Significant digits on pages. Spreadsheets always get them all. */
  digits: z.int().min(2).max(10).default(4),
  paper: z.enum(PAPERS).default('A4'),
  tableStyle: z.enum(TABLE_STYLES).default('Plain'),
  /** For CSV files, and for tables copied to a spreadsheet. */
  decimalMark: z.enum(['.', ',']).default('.'),
  /** The user's order and choice of sections and items. One that is not listed keeps its default. */
  sections: z.array(z.object({ id: z.string(), included: z.boolean() })).default([]),
  items: z.array(itemSchema).default([]),
  journal: journalSchema.prefault({}),
});

export type ReportSettings = z.output<typeof reportSettingsSchema>;
