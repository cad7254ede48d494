import { z } from 'zod';
import { planModel } from '../../design/plan';
import { searchName, stageSchema } from '../../search/settings';
import { command } from '../command';
import { derivedModel, modelWithId } from '../model';
import { appendModel, findModel } from '../models/list';
import { changesTo } from '../schemas';
import { bestSearchFrom, withBestModels } from './best';
import { extendedSearch } from './searches';
import { searchSettingsSchema } from './settings';

export const searchCommands = {
  changeSearch: command('Change search', changesTo(searchSettingsSchema), (project, changes) => ({
    ...project,
    search: searchSettingsSchema.parse({ ...project.search, ...changes }),
  })),
  /** `steps` is where the user stopped the search. */
  addBestModels: command(
    'Find the best model',
    z.object({ from: z.int(), steps: z.int().min(1).optional() }),
    (project, { from, steps }) =>
      withBestModels(project, bestSearchFrom(project, modelWithId(project.models, from), 'columns', steps)),
  ),
  /** Adds and chooses a model that `stages` found, starting from the model `from`, whose other settings it keeps. */
  addFoundModel: command(
    'Add model',
    z.object({ from: z.int(), stages: z.array(stageSchema).min(1), formula: z.string() }),
    (project, { from, stages, formula }) => {
      const start = modelWithId(project.models, from);
      const spec = { ...start.spec, formula };
      planModel(spec, project.table);
      const search = extendedSearch(start, stages, formula);
      return findModel(project.models, spec)
        ? project
        : appendModel(project, { ...derivedModel(start, spec), foundBy: searchName(search.stages), search });
    },
  ),
};
