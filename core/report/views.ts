import type { Block } from '../blocks/block';
import type { Model } from '../project/model';
import { profileOf } from '../project/prediction/profile';
import type { Project } from '../project/project';
import { stagesOf, withUsefulScope } from '../project/search/searches';
import { pageOf } from '../results/result';
import type { ProjectResult } from './project-result';
import { nestedBlocks } from './sections/comparison/nested-tests';
import { exploreBlocks } from './sections/explore/explore';
import { PANELS_PER_PAGE, profileCharts, profileFigures } from './sections/prediction/profiler';
import { nestedOfModel, nestedOfSettings } from './sections/search/nested-validation';
import { stageResults } from './sections/search/search';

const ofModel = (
  id: string,
  title: string,
  blocks: (project: Project, model: Model, from?: number) => Block[],
): ProjectResult => ({
  id,
  title,
  isOfModel: true,
  blocks: (project, { model, from }) => (model ? blocks(project, model, from) : []),
});

/** What only the window shows. They are results so that their blocks have addresses, and can be added to the report. */
export const VIEWS: readonly ProjectResult[] = [
  {
    id: 'explore',
    title: 'A look at the data',
    blocks: (project, { explore, medium }) => (explore ? exploreBlocks(project, explore, medium) : []),
  },
  ofModel('nested-tests', 'Nested tests', (project) => nestedBlocks(project)),
  ofModel('search-stages', 'Search', (project, model) => {
    const scoped = withUsefulScope(project, model);
    return stageResults(scoped, model, stagesOf(scoped)).flatMap(({ blocks }) => blocks);
  }),
  ofModel('nested-of-settings', 'Nested cross-validation', (project, model) =>
    nestedOfSettings(withUsefulScope(project, model), model),
  ),
  ofModel('nested-of-model', 'Nested cross-validation', nestedOfModel),
  ofModel('profiler', 'Profiler', (project, model, from) => {
    const profile = profileOf(project, model);
    const shown = pageOf(profile.predictors, PANELS_PER_PAGE, from);
    return [...profileFigures(project, profile), ...profileCharts(project, profile, shown)];
  }),
];
