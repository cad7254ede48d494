import { z } from 'zod';
import type { Table } from '../table/table';
import type { Clock } from '../table/timeline';
import { columnSchema, formulaSchema, levelSchema } from './marks';

export const CODINGS = ['treatment', 'effect'] as const;
export type Coding = (typeof CODINGS)[number];

export const ROBUST_ERRORS = ['hc0', 'hc1', 'hc2', 'hc3'] as const;
export type WhiteErrors = (typeof ROBUST_ERRORS)[number];

/** A model's errors, where they are not its kind's ordinary ones. */
export const errorsSchema = z.union([
  z.enum(ROBUST_ERRORS),
  z.object({ kind: z.literal('cluster'), columns: z.array(columnSchema).min(1).max(2) }),
  /** Without a lag, it follows from the number of rows. */
  z.object({ kind: z.literal('newey-west'), lag: z.int().nonnegative().optional() }),
]);

export type ErrorsChoice = z.output<typeof errorsSchema>;
type Clustering = { kind: 'cluster' };
type Serial = { kind: 'newey-west' };

/** With a table of the clusters' columns, which a Fit need not have. */
export type ClusteredErrors = Extract<ErrorsChoice, Clustering> & { table: Table };

/** Without a `series`, the rows are in the table's order. */
export type NeweyWestErrors = Extract<ErrorsChoice, Serial> & { series?: Clock };

/** A choice of errors, with the columns that it reads. */
export type RobustErrors = WhiteErrors | ClusteredErrors | NeweyWestErrors;

export const isNeweyWest = <Errors extends ErrorsChoice>(
  errors?: Errors,
): errors is Extract<Errors, Serial> => typeof errors === 'object' && errors.kind === 'newey-west';

export const isClustered = <Errors extends ErrorsChoice>(
  errors?: Errors,
): errors is Extract<Errors, Clustering> => typeof errors === 'object' && errors.kind === 'cluster';

const factorChoiceSchema = z.object({
  /** The column that the factor is made from. */
  column: columnSchema,
  reference: levelSchema.optional(),
  coding: z.enum(CODINGS).optional(),
});

export type FactorChoice = z.output<typeof factorChoiceSchema>;

/** A setting added here is saved, renamed, copied to derived models and counted in `specKey`. */
export const specSchema = z.object({
  /** In R's notation. */
  formula: formulaSchema,
  /** A factor without an entry has indicator coding against its first level. */
  factors: z.array(factorChoiceSchema).readonly().optional(),
  /** The column of precisions. */
  weights: columnSchema.optional(),
});

/** A model as the user describes it, before any row has been read. */
export type ModelSpec = z.output<typeof specSchema>;
