import { z } from 'zod';
import { rowsInBox } from '../blocks/marks/cloud';
import { type Model, modelWithId } from '../project/model';
import type { Project } from '../project/project';
import { activeModel } from '../project/results';
import { type ProjectResult, resultsFor } from '../report/results';
import { formsOf } from '../report/sections/comparison/forms';
import { modelQuery, query } from './query';

export interface Pane {
  name: string;
  /** Those without a view stand above the views. */
  results: { id: string; view?: string; hasMore: boolean }[];
}

function panesOf(project: Project, model: Model): Pane[] {
  const panes = new Map<string, Pane>();
  for (const { id, pane: name, view, appliesTo, more } of resultsFor(project, model)) {
    if (!name || appliesTo?.(project) === false) continue;
    if (!panes.has(name)) panes.set(name, { name, results: [] });
    panes.get(name)?.results.push({ id, view, hasMore: more !== undefined });
  }
  return [...panes.values()];
}

/** Without a model's id, it is the chosen model. */
const onModel = z.object({ model: z.int().optional() });

function resultsAsked(
  project: Project,
  id: number | undefined,
  ids: readonly string[],
): {
  model?: Model;
  results: ProjectResult[];
} {
  const model = id === undefined ? activeModel(project) : modelWithId(project.models, id);
  return { model, results: resultsFor(project, model).filter((result) => ids.includes(result.id)) };
}

const range = z.object({ min: z.number(), max: z.number() });

export const resultsQueries = {
  modelPanes: modelQuery(panesOf),
  resultControls: query(onModel.extend({ ids: z.array(z.string()) }), (project, args) => {
    const { model, results } = resultsAsked(project, args.model, args.ids);
    return {
      controls: results.flatMap(({ controls }) => controls?.(project, { medium: 'window', model }) ?? []),
      pages: results.map(({ pages }) => pages?.(project)).find(Boolean),
    };
  }),
  result: query(
    onModel.extend({
      id: z.string(),
      part: z.enum(['blocks', 'more']).default('blocks'),
      from: z.int().min(0).optional(),
    }),
    (project, { id, part, from, ...args }) => {
      const { model, results } = resultsAsked(project, args.model, [id]);
      return results.flatMap((result) => result[part]?.(project, { medium: 'window', from, model }) ?? []);
    },
  ),
  modelForms: modelQuery(formsOf),
  rowsInBox: query(z.object({ cloud: z.string(), x: range, y: range }), (_, { cloud, x, y }) =>
    rowsInBox(cloud, x, y),
  ),
};
