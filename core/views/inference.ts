import { modelLabel } from '../project/model-name';
import { activeModel } from '../project/results';
import { MOST_NESTED_MODELS, nestedChoice } from '../report/sections/comparison/nested-tests';
import { shownBlocks } from '../report/shown';
import { projectQuery } from './query';

export const inferenceQueries = {
  nestedChoice: projectQuery((project) => {
    const { offered, chosen } = nestedChoice(project);
    return {
      offered: offered.map(({ model }) => ({ id: model.id, label: modelLabel(project.models, model) })),
      chosen: chosen.map(({ model }) => model.id),
      most: MOST_NESTED_MODELS,
      model: activeModel(project)?.id,
    };
  }),
  nestedTests: projectQuery((project) => shownBlocks(project, 'nested-tests')),
};
