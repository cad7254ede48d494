import { z } from 'zod';
import { rowsInBars, selectedShares } from '../blocks/marks/bars';
import { attempt, InputError } from '../notice/notice';
import { chartLayout } from '../project/explore/layout';
import { matchingFormula } from '../project/explore/matching-model';
import { type ExploreView, exploreViewSchema } from '../project/explore/settings';
import { idsSchema } from '../project/schemas';
import { workingData } from '../project/working-data';
import { listedColumns } from '../report/sections/explore/explore';
import { shownBlocks } from '../report/shown';
import { projectQuery, query } from './query';

export const exploreQueries = {
  explore: query(exploreViewSchema, (project, explore) => shownBlocks(project, 'explore', { explore })),
  /** The Data tab's tables as whole views, with their columns spelt out. */
  exploreTables: projectQuery((project) => {
    const { statistics, crossTable, correlations, scatterPlots } = project.explore;
    const spelt = <View extends Parameters<typeof listedColumns>[1]>(
      view: View,
    ): View & { columns: { column: string }[] } => ({
      ...view,
      columns: listedColumns(workingData(project), view).map(({ name }) => ({ column: name })),
    });
    return {
      statistics: spelt({ ...statistics, view: 'statistics' }),
      crossTable: { ...crossTable, view: 'crossTable' } satisfies ExploreView,
      correlations: spelt({ ...correlations, view: 'correlations' }),
      scatterPlots: spelt({ ...scatterPlots, view: 'scatterPlots' }),
    };
  }),
  chartBuilder: projectQuery((project) => {
    const data = workingData(project);
    const spec = project.explore.chart;
    const layout = chartLayout(data, spec);
    const formula = attempt(() => matchingFormula(data, spec));
    return {
      spec,
      type: layout?.type,
      types: layout?.types ?? [],
      canLog: { x: layout?.x?.canLog ?? false, y: layout?.y?.canLog ?? false },
      model: formula instanceof InputError ? { fault: formula.message } : { formula },
    };
  }),
  rowsInBars: query(z.object({ bars: z.string(), chosen: z.array(z.int().min(0)) }), (_, { bars, chosen }) =>
    rowsInBars(bars, chosen),
  ),
  selectedShares: query(z.object({ bars: z.array(z.string()), rows: idsSchema }), (_, { bars, rows }) =>
    selectedShares(bars, rows),
  ),
};
