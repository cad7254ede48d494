import { z } from 'zod';
import { addressed } from '../blocks/addressed';
import { DEFAULT_DIGITS } from '../blocks/format';
import { rowsInBox } from '../blocks/marks/cloud';
import { withRowNames } from '../blocks/named-rows';
import { type Model, modelWithId } from '../project/model';
import type { Project } from '../project/project';
import { activeModel } from '../project/results';
import { visibleTable } from '../project/validation/visible-table';
import type { ProjectResult } from '../report/project-result';
import { resultsFor } from '../report/results';
import { formsOf } from '../report/sections/comparison/forms';
import { shownBlocks } from '../report/shown';
import { namedRows } from '../table/row-names';
import { query } from './query';
import { stageArgs, stageOf } from './stages';

export interface Pane {
  name: string;
  /** Those without a view stand above the views. */
  results: { id: string; view?: string; hasMore: boolean }[];
}

export function panesOf(project: Project, model: Model): Pane[] {
  const panes = new Map<string, Pane>();
  for (const { id, pane: name, view, appliesTo, more } of resultsFor(project, model)) {
    if (!name || appliesTo?.(project) === false) continue;
    if (!panes.has(name)) panes.set(name, { name, results: [] });
    panes.get(name)?.results.push({ id, view, hasMore: more !== undefined });
  }
  return [...panes.values()];
}

/** Results are of the chosen model, so the page can ask for them before it knows which that is, or whether they apply. */
function resultsAsked(project: Project, ids: readonly string[]): { model?: Model; results: ProjectResult[] } {
  const model = activeModel(project);
  const results = resultsFor(project, model).filter(
    ({ id, appliesTo }) => ids.includes(id) && appliesTo?.(project) !== false,
  );
  return { model, results };
}

const range = z.object({ min: z.number(), max: z.number() });

export const resultsQueries = {
  resultControls: query(z.object({ ids: z.array(z.string()) }), (project, { ids }) => {
    const { model, results } = resultsAsked(project, ids);
    return {
      controls: results.flatMap(({ controls }) => controls?.(project, { medium: 'window', model }) ?? []),
      pages: results.map(({ pages }) => pages?.(project)).find(Boolean),
    };
  }),
  result: query(
    z.object({
      id: z.string(),
      part: z.enum(['blocks', 'more']).default('blocks'),
      from: z.int().min(0).optional(),
      /** For a result about some of the models. */
      models: z.array(z.int()).optional(),
    }),
    (project, { id, part, ...asked }) => shownBlocks(project, id, asked, [part]),
  ),
  modelForms: query(stageArgs.extend({ model: z.int() }), (project, args) => {
    const model = modelWithId(project.models, args.model);
    const stage = stageOf(project, args);
    const forms = formsOf(project, model, DEFAULT_DIGITS, stage.project);
    return {
      ...forms,
      nextStage: stage.next,
      blocks: addressed(withRowNames(forms.blocks, visibleTable(project)), {
        result: 'forms',
        model: model.id,
      }),
    };
  }),
  namedRows: query(z.object({ rows: z.array(z.int().min(0)) }), (project, { rows }) =>
    namedRows(
      visibleTable(project),
      rows.filter((row) => row < project.table.rowCount),
    ),
  ),
  rowsInBox: query(z.object({ cloud: z.string(), x: range, y: range }), (_, { cloud, x, y }) =>
    rowsInBox(cloud, x, y),
  ),
};
