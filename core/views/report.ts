import { z } from 'zod';
import { inTableStyle, openingBlocks, partBlocks, reportTitle } from '../report/document';
import { itemBody, usualCaption } from '../report/items';
import { outline, partsOf } from '../report/outline';
import { journalChoices } from '../report/sections/comparison/journal';
import { projectQuery, query } from './query';

export const reportQueries = {
  reportOutline: projectQuery((project) => {
    const entries = outline(project);
    return {
      settings: project.report,
      title: reportTitle(project),
      opening: openingBlocks(project),
      entries,
      parts: partsOf(project, entries),
    };
  }),
  /** One at a time, so that a slow section holds up no other. */
  reportSection: query(z.object({ id: z.string(), chosen: z.int().optional() }), (project, { id, chosen }) =>
    inTableStyle(project, partBlocks(project, { id, model: chosen })),
  ),
  reportItem: query(z.object({ id: z.int() }), (project, { id }) =>
    inTableStyle(
      project,
      project.report.items.flatMap((item) => (item.id === id ? itemBody(project, item) : [])),
    ),
  ),
  usualCaption: query(
    z.object({ title: z.string(), model: z.int().optional() }),
    (project, { title, model }) => usualCaption(project, title, model),
  ),
  journalChoices: projectQuery(journalChoices),
};
