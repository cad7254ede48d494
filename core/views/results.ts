import { z } from 'zod';
import { rowsInBox } from '../blocks/marks/cloud';
import { fitOf } from '../project/results';
import { formsOf } from '../report/sections/comparison/forms';
import { fittingBlocks, summaryBlocks } from '../report/sections/model/model';
import { designBlocks } from '../results/design/design';
import { modelQuery, query } from './query';

const range = z.object({ min: z.number(), max: z.number() });

export const resultsQueries = {
  modelSummary: modelQuery(summaryBlocks),
  modelFitting: modelQuery(fittingBlocks),
  modelDesign: modelQuery((project, model) => designBlocks(fitOf(project, model), project.table)),
  modelForms: modelQuery(formsOf),
  rowsInBox: query(z.object({ cloud: z.string(), x: range, y: range }), (_, { cloud, x, y }) =>
    rowsInBox(cloud, x, y),
  ),
};
