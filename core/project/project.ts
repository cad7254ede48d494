import { z } from 'zod';
import { experimentSchema } from '../design/experiment/request';
import { spellingSchema } from '../import/settings';
import { confidenceSchema } from '../infer/settings';
import { BACK_TRANSFORMS } from '../model/method';
import type { Table } from '../table/table';
import { aimsSchema } from './aims/settings';
import { editedChartSchema } from './charts/settings';
import { dataSettingsSchema } from './data/settings';
import { exploreSettingsSchema } from './explore/settings';
import { inferenceSettingsSchema } from './inference/settings';
import { modelSchema } from './model';
import { predictionSettingsSchema } from './prediction/settings';
import { reportSettingsSchema } from './report/settings';
import { idsSchema, tableSchema } from './schemas';
import { searchSettingsSchema } from './search/settings';
import { validationSettingsSchema } from './validation/settings';

export const projectSchema = z.object({
  name: z.string(),
  table: tableSchema,
  data: dataSettingsSchema.prefault({}),
  experiment: experimentSchema.optional(),
  /** For typing, where it differs from the data's. */
  chosenSpelling: spellingSchema.optional(),
  /** Ids of the rows that the user has excluded from every model. */
  excluded: idsSchema.default(() => new Uint32Array()),
  models: z.array(modelSchema).default([]),
  /** The highest id of any deleted model. New ids start above it, so that a handle is never reused. */
  highestDeletedModel: z.int().min(0).default(0),
  /** The id of the model on screen. */
  activeModel: z.int().nullable().default(null),
  /** The ids of those that were on screen before it, latest first. */
  modelsLeft: z.array(z.int()).default([]),
  confidence: confidenceSchema.default(0.95),
  backTransform: z.enum(BACK_TRANSFORMS).default('forecast'),
  explore: exploreSettingsSchema.prefault({}),
  inference: inferenceSettingsSchema.prefault({}),
  search: searchSettingsSchema.prefault({}),
  validation: validationSettingsSchema.prefault({}),
  prediction: predictionSettingsSchema.prefault({}),
  aims: aimsSchema.prefault({}),
  report: reportSettingsSchema.prefault({}),
  editedCharts: z.array(editedChartSchema).default([]),
});

/** All of the user's work. Results are never stored, but computed from it. */
export type Project = Readonly<z.output<typeof projectSchema>>;

export function createProject(name: string, table: Table): Project {
  return projectSchema.parse({ name, table });
}
