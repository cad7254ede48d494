import { z } from 'zod';
import { addressSchema } from '../../blocks/address';
import { questionsSchema } from '../../infer/questions/lines';
import { aimsSchema } from '../aims/settings';
import { exploreViewSchema } from '../explore/settings';
import { inferenceSettingsSchema } from '../inference/settings';
import { positionSchema } from '../prediction/settings';
import { searchSettingsSchema } from '../search/settings';
import { journalSchema } from './journal';

/** What the page asked of a result. A view with a spec of its own adds it here. */
export const askedSchema = z.object({
  /** For a block of one of the report's own sections. */
  medium: z.literal('report').optional(),
  from: z.int().min(0).optional(),
  models: z.array(z.int()).optional(),
  explore: exploreViewSchema.optional(),
});

/** The project's choices of what to show, as they stood when an item was added. */
const viewSchema = z.object({
  chosenModel: z.int().nullable(),
  inference: inferenceSettingsSchema,
  questions: questionsSchema.optional(),
  profile: z.array(positionSchema),
  aims: aimsSchema.prefault({}),
  search: searchSettingsSchema,
  journal: journalSchema,
});

const id = z.int().positive();

/** A reference to a table, chart or equation. Its figures are never stored. */
const exhibitSchema = z.object({
  id,
  kind: z.literal('exhibit'),
  address: addressSchema,
  asked: askedSchema,
  view: viewSchema,
  /** Its title when it was added, by which it is known if it is lost. */
  title: z.string(),
  /** Empty for its own title, which follows renames. */
  caption: z.string(),
  comment: z.string(),
});

export const textKindSchema = z.enum(['paragraph', 'heading']);

export const itemSchema = z.discriminatedUnion('kind', [
  exhibitSchema,
  z.object({ id, kind: textKindSchema, text: z.string() }),
]);

export type Item = z.output<typeof itemSchema>;
export type ExhibitItem = z.output<typeof exhibitSchema>;

/** An item's id among the sections, with which it shares one order. */
export const entryId = ({ id }: Pick<Item, 'id'>): string => `item-${id}`;
