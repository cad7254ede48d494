import { z } from 'zod';

export const PAPERS = ['A4', 'Letter'] as const;
export type Paper = (typeof PAPERS)[number];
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
  /** For CSV files, and for tables copied to a spreadsheet. */
  decimalMark: z.enum(['.', ',']).default('.'),
  /** The user's order and choice. A section that is not listed keeps its default. */
  sections: z.array(z.object({ id: z.string(), included: z.boolean() })).default([]),
});

export type ReportSettings = z.output<typeof reportSettingsSchema>;
