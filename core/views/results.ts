import { z } from 'zod';
import { type Model, modelWithId } from '../project/model';
import type { Project } from '../project/project';
import { rowsInBox } from '../report/marks/cloud';
import { fittingBlocks, summaryBlocks } from '../report/sections/model/model';
import { query, type Query } from './query';

const range = z.object({ min: z.number(), max: z.number() });
const modelArgs = z.object({ model: z.int() });

/** A query about the model with the given id. */
export const modelQuery = <Result>(
  run: (project: Project, model: Model) => Result,
): Query<typeof modelArgs, Result> =>
  query(modelArgs, (project, { model }) => run(project, modelWithId(project.models, model)));

export const resultsQueries = {
  modelSummary: modelQuery(summaryBlocks),
  modelFitting: modelQuery(fittingBlocks),
  rowsInBox: query(z.object({ cloud: z.string(), x: range, y: range }), (_, { cloud, x, y }) =>
    rowsInBox(cloud, x, y),
  ),
};
