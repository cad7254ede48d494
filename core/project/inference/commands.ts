import { z } from 'zod';
import { ladderFormulas } from '../../infer/ladder';
import { command } from '../command';
import { modelWithId } from '../model';
import { addModels, findModel } from '../models/list';
import { fitOf } from '../results';
import { changesTo } from '../schemas';
import { questionCommands } from './question-commands';
import { inferenceSettingsSchema } from './settings';

export const inferenceCommands = {
  ...questionCommands,
  changeInference: command(null, changesTo(inferenceSettingsSchema), (project, changes) => ({
    ...project,
    inference: inferenceSettingsSchema.parse({ ...project.inference, ...changes }),
  })),
  /** Adds the ladder in a model's variables, and chooses its models for the nested tests. */
  addLadder: command('Build ladder', z.object({ model: z.int() }), (project, { model: id }) => {
    const model = modelWithId(project.models, id);
    const specs = ladderFormulas(fitOf(project, model)).map((formula) => ({ ...model.spec, formula }));
    const next = addModels(
      project,
      specs.map((spec) => ({ spec, standardErrors: model.standardErrors })),
    );
    const nestedModels = specs.flatMap((spec) => findModel(next.models, spec)?.id ?? []);
    return { ...next, inference: { ...next.inference, nestedModels } };
  }),
};
