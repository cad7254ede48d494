import type { Block } from '../blocks/block';
import { listText } from '../notice/phrases';
import type { Model } from '../project/model';
import { jointProfiles, slidersOf } from '../project/prediction/profile';
import type { Project } from '../project/project';
import { activeModel } from '../project/results';
import { stagesOf, withUsefulScope } from '../project/search/searches';
import { pageOf } from '../results/result';
import { noteOf } from '../results/wording';
import type { ProjectResult } from './project-result';
import { nestedBlocks } from './sections/comparison/nested-tests';
import { exploreBlocks } from './sections/explore/explore';
import { jointBlocks, PANELS_PER_PAGE } from './sections/prediction/profiler';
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

/** Away from its sliders, the prediction must say where they stand. */
function profilerBlocks(project: Project, model: Model, from?: number): Block[] {
  const profiles = jointProfiles(project, model);
  const sliders = slidersOf(profiles);
  const settings = sliders.map(({ predictor, text }) => `${predictor.name} at ${text}`);
  const where = settings.length > 0 && `With ${listText(settings, settings.length)}.`;
  const shown = pageOf(sliders, PANELS_PER_PAGE, from).map(({ predictor }) => predictor.name);
  const { figures, charts } = jointBlocks(project, profiles, shown);
  return [
    ...figures.map((block) =>
      block.type === 'table' ? { ...block, note: noteOf(where, block.note) } : block,
    ),
    ...charts,
  ];
}

/** What only the window shows. They are results so that their blocks have addresses, and can be added to the report. */
export const VIEWS: readonly ProjectResult[] = [
  {
    id: 'explore',
    title: 'A look at the data',
    blocks: (project, { explore }) => (explore ? exploreBlocks(project, explore) : []),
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
  {
    ...ofModel('profiler', 'Profiler', profilerBlocks),
    pages(project) {
      const model = activeModel(project);
      return (
        model && {
          names: slidersOf(jointProfiles(project, model)).map(({ predictor }) => predictor.name),
          size: PANELS_PER_PAGE,
        }
      );
    },
  },
];
