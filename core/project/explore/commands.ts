import { z } from 'zod';
import { markedColumns } from '../marked-values';
import { columnNamed } from '../../table/table';
import { type Command, command } from '../command';
import { startModel } from '../models/edit';
import type { Project } from '../project';
import { changesTo } from '../schemas';
import { workingData } from '../working-data';
import { matchingFormula } from './matching-model';
import { type ExploreSettings, openViewSchemas } from './settings';

type Changes<View extends keyof ExploreSettings> = Partial<ExploreSettings[View]>;

/** A field given as undefined is emptied. */
function changing<View extends keyof ExploreSettings>(
  view: View,
  label: string,
): Command<z.ZodType<Changes<View>, Changes<View>>> {
  const schema: z.ZodObject = openViewSchemas[view];
  return command(
    label,
    changesTo(schema) as z.ZodType<Changes<View>, Changes<View>>,
    (project, changes): Project => {
      for (const name of markedColumns(schema, changes)) columnNamed(project.table, name);
      const settings = schema.parse({ ...project.explore[view], ...changes });
      return { ...project, explore: { ...project.explore, [view]: settings } };
    },
  );
}

export const exploreCommands = {
  exploreChart: changing('chart', 'Change chart'),
  exploreStatistics: changing('statistics', 'Change statistics'),
  exploreCrossTable: changing('crossTable', 'Change cross-table'),
  exploreCorrelations: changing('correlations', 'Change correlations'),
  exploreScatterPlots: changing('scatterPlots', 'Change scatter plots'),
  modelChart: command('Model this', z.object({}), (project) =>
    startModel(project, { formula: matchingFormula(workingData(project), project.explore.chart) }),
  ),
};
