import { z } from 'zod';
import { openingBlocks, outline, reportTitle, sectionBlocks, sectionsOf } from '../report/document';
import { projectQuery, query } from './query';

export const reportQueries = {
  reportOutline: projectQuery((project) => ({
    settings: project.report,
    title: reportTitle(project),
    opening: openingBlocks(project),
    sections: outline(project).map(({ section: { id, title }, included }) => ({ id, title, included })),
  })),
  /** One at a time, so that a slow section holds up no other. */
  reportSection: query(z.object({ id: z.string() }), (project, { id }) =>
    sectionsOf(project)
      .filter((section) => section.id === id)
      .flatMap((section) => sectionBlocks(project, section)),
  ),
};
