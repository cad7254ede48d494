import { z } from 'zod';
import { columnRecordSchema, columnSchema, levelSchema } from '../../design/marks';
import { importSettingsSchema, KINDS, precedentSchema, spellingSchema } from '../../import/settings';
import { idsSchema, noticeSchema, tableSchema } from '../schemas';

const sourceSchema = z.object({ path: z.string(), settings: importSettingsSchema });

export const COMPARISONS = ['=', '≠', '<', '≤', '>', '≥'] as const;

/** A row passes if its cell is missing and `missing` is set, or if it is there and meets the rest. */
export const filterSchema = columnRecordSchema({
  /** For categories: the levels that stay. */
  levels: z.array(levelSchema).optional(),
  /** For numbers and dates: all must hold. */
  bounds: z.array(z.object({ comparison: z.enum(COMPARISONS), value: z.number() })).optional(),
  missing: z.boolean().default(false),
});

export const sortSchema = columnRecordSchema({ descending: z.boolean() });

/** Unmarked: steps are a history, and keep the names that columns had then. */
const column = z.string();
export const stepSchemas = {
  renameColumn: z.object({ column, to: z.string() }),
  deleteColumns: z.object({ columns: z.array(column) }),
  changeKind: z.object({ column, kind: z.enum(KINDS) }),
  declareMissing: z.object({ column, codes: z.array(z.string()) }),
  renameLevels: z.object({ column, renames: z.array(z.object({ from: z.string(), to: z.string() })) }),
  orderLevels: z.object({ column, levels: z.array(z.string()) }),
  stackColumns: z.object({ columns: z.array(column), names: column, values: column, id: column }),
};

/** A change to whole columns. */
const stepSchema = z.union([
  stepSchemas.renameColumn.extend({ step: z.literal('renameColumn') }),
  stepSchemas.deleteColumns.extend({ step: z.literal('deleteColumns') }),
  stepSchemas.changeKind.extend({ step: z.literal('changeKind') }),
  stepSchemas.declareMissing.extend({ step: z.literal('declareMissing') }),
  stepSchemas.renameLevels.extend({ step: z.literal('renameLevels') }),
  stepSchemas.orderLevels.extend({ step: z.literal('orderLevels') }),
  stepSchemas.stackColumns.extend({ step: z.literal('stackColumns') }),
]);

const fileSchema = z.object({
  rowCount: z.int().min(0),
  columns: z.array(columnSchema),
  /** The workbook's sheet that was read, whether it was chosen or found. */
  sheet: z.string().optional(),
  /** What it held under edits and in deleted rows, as a table for each column. Format 1 did not record this. */
  originals: z.array(tableSchema).default([]),
});

export const dataSettingsSchema = z.object({
  /** The file that the table came from. */
  source: sourceSchema.optional(),
  /** What the import settled. Later files follow it, and so does typing by default. */
  spelling: spellingSchema.prefault({}),
  /** How each of the file's columns was read, under its name there. Later files follow it. */
  precedents: z.array(precedentSchema).default([]),
  /** What the import had to say. */
  notices: z.array(noticeSchema).default([]),
  /** The notices are hidden above the table. Open doubts still stand beside the results. */
  areNoticesDismissed: z.boolean().default(false),
  /** The choices of the import that the user has agreed to, in their own words. A reload keeps them. */
  settled: z.array(z.string()).default([]),
  /** What the latest edit had to say. */
  editNotices: z.array(noticeSchema).default([]),
  /** Changes to whole columns since the import, which a reload makes again. */
  steps: z.array(stepSchema).default([]),
  /** Cells or rows have been changed since the import. */
  hasCellEdits: z.boolean().default(false),
  /** What the file had. Its rows are the ids below `rowCount`; any other row or column was added here. */
  file: fileSchema.optional(),
  /** The cells that were typed, pasted or cleared, which a reload keeps. */
  edited: z.array(columnRecordSchema({ ids: idsSchema })).default([]),
  /** Each declared code, with the rows that held it, so that withdrawing it brings their value back. */
  missingCodes: z.array(columnRecordSchema({ code: z.string(), ids: idsSchema })).default([]),
  /** Ids are never used twice, so that a new row inherits no exclusion or hold-out. */
  nextRowId: z.int().min(0).default(0),
  filters: z.array(filterSchema).default([]),
  /** The grid's order. No model depends on it. */
  sort: sortSchema.optional(),
  /** The ids of the grid's rows from top to bottom, while an entry that would move them is being made. */
  heldRows: idsSchema.optional(),
});

export type Source = z.infer<typeof sourceSchema>;
export type FileRecord = z.infer<typeof fileSchema>;
export type Filter = z.infer<typeof filterSchema>;
export type Step = z.infer<typeof stepSchema>;
export type StackStep = Extract<Step, { step: 'stackColumns' }>;
export type DataSettings = z.infer<typeof dataSettingsSchema>;
export type Bound = NonNullable<Filter['bounds']>[number];

/** The name that a column had before these steps. */
export const nameBefore = (steps: readonly Step[], name: string): string =>
  steps.reduceRight(
    (later, step) => (step.step === 'renameColumn' && step.to === later ? step.column : later),
    name,
  );

/** The columns that a column's cells were in before these steps: several, if it was stacked. */
export const namesBefore = (steps: readonly Step[], name: string): string[] =>
  steps.reduceRight(
    (names, step) =>
      names.flatMap((later) =>
        step.step === 'stackColumns' && step.values === later ? step.columns : nameBefore([step], later),
      ),
    [name],
  );
