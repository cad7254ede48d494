import { z } from 'zod';
import { modelWithId } from '../project/model';
import { fitOf } from '../project/results';
import { modelQuery, projectQuery, query } from './query';
import * as checks from '../estimators/least-squares/results/checks/checks';

const chartPageArgs = z.object({ model: z.int(), of: z.enum(['predictors', 'added']), from: z.int().min(0) });

export const checksQueries = {
  exclusions: projectQuery(checks.exclusionBlocks),
  modelChecklist: modelQuery((project, model) => checks.checklistOf(fitOf(project, model), model)),
  modelResiduals: modelQuery((project, model) => [
    ...checks.mainCharts(fitOf(project, model)),
    ...checks.testBlocks(project, model),
  ]),
  modelInfluence: modelQuery((project, model) => checks.influenceBlocks(fitOf(project, model), model)),
  modelCollinearity: modelQuery(checks.collinearityBlocks),
  modelChartPage: query(chartPageArgs, (project, { model, of, from }) => {
    const page = of === 'added' ? checks.addedVariablePage : checks.predictorPage;
    return {
      ...page(fitOf(project, modelWithId(project.models, model)), from),
      size: checks.CHARTS_PER_PAGE,
    };
  }),
};
