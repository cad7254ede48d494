import { type Block, noticeBlocks } from '../blocks/block';
import { DEFAULT_DIGITS } from '../blocks/format';
import { planModel } from '../design/plan';
import { estimatorOf } from '../estimators/fit-model';
import { ESTIMATORS } from '../estimators/registry';
import type { Fit } from '../model/fit';
import { unlessRefused } from '../notice/notice';
import { contextOf } from '../project/context';
import type { Model } from '../project/model';
import type { Project } from '../project/project';
import { fitOf } from '../project/results';
import type { Context, Request, Result } from '../results/result';
import type { ProjectResult } from './project-result';
import { inverseBlocks, inverseTables } from './sections/aims/inverse';
import { confirmationTables, optimumSection, optimumTables } from './sections/aims/optimum';
import { formsBlocks, formsOf } from './sections/comparison/forms';
import { journalBlocks } from './sections/comparison/journal';
import {
  furtherScoresBlocks,
  leaderboardBlocks,
  leaderboardNotices,
  leaderboardTables,
} from './sections/comparison/leaderboard';
import { hasLevelModels, levelBlocks, levelTestTables } from './sections/comparison/levels';
import { neighbourTests, nestedTestsSection } from './sections/comparison/nested-tests';
import { comparisonTables, jackknifeTables, perBoard } from './sections/comparison/scores';
import { predictedCharts, sideBySideTable } from './sections/comparison/side-by-side';
import { verdictBlocks } from './sections/comparison/verdict';
import { columnsTable } from './sections/data/columns';
import { dataBlocks } from './sections/data/data';
import { exclusionBlocks } from './sections/data/exclusions';
import { methodsBlocks } from './sections/methods';
import { predictionsSection, predictionTables } from './sections/prediction/predictions';
import { bestTables } from './sections/search/best';
import { nestedChoiceTables, nestedValidationSection } from './sections/search/nested-validation';
import { searchSection, searchTables } from './sections/search/search';
import { crossValidationBlocks, crossValidationTables } from './sections/validation/cross-validation';
import { recordBlocks } from './sections/validation/hold-out-record';
import { jackknifeBlocks } from './sections/validation/jackknife';
import {
  holdOutScores,
  holdOutTables,
  newDataBlocks,
  newDataTables,
  validationBlocks,
} from './sections/validation/validation';
import { VIEWS } from './views';

type Make = ProjectResult['blocks'];

/** The digits for figures in words. */
const digitsFor = ({ report }: Project, { medium }: Request): number =>
  medium === 'report' ? report.digits : DEFAULT_DIGITS;

const ofProject =
  (blocks: (project: Project, digits: number) => Block[]): Make =>
  (project, request) =>
    blocks(project, digitsFor(project, request));

const ofModel =
  (blocks: (project: Project, model: Model, digits: number) => Block[]): Make =>
  (project, request) =>
    request.model ? blocks(project, request.model, digitsFor(project, request)) : [];

const forms: Make = (project, request) =>
  ofModel(request.medium === 'window' ? (...args) => formsOf(...args).blocks : formsBlocks)(project, request);

const sideBySide: Make = (project, { models, medium }) =>
  sideBySideTable(project, models, medium === 'tables');

const journal: Make = (project, { models }) => journalBlocks(project, models);

const BEFORE_THE_MODEL: readonly ProjectResult[] = [
  { id: 'verdict', title: 'Verdict', section: 'usual', blocks: ofProject(verdictBlocks) },
  {
    id: 'data',
    title: 'Data',
    section: 'usual',
    blocks: dataBlocks,
    tables: { columns: (project) => columnsTable(project) },
  },
  {
    id: 'leaderboard',
    title: 'Leaderboard',
    section: 'usual',
    blocks: leaderboardBlocks,
    tables: { comparison: comparisonTables, jackknife: jackknifeTables, leaderboard: leaderboardTables },
  },
  { id: 'further-scores', title: 'Further scores', section: 'optional', blocks: furtherScoresBlocks },
  { id: 'forms', title: 'Functional forms', section: 'usual', isOfModel: true, blocks: forms },
  {
    id: 'side-by-side',
    title: 'Models side by side',
    section: 'optional',
    blocks: sideBySide,
    tables: { side_by_side: sideBySide },
  },
  { id: 'journal', title: 'Journal table', blocks: journal, tables: { journal } },
  {
    id: 'predicted-charts',
    title: 'Observed against predicted',
    blocks: (project, { models }) => predictedCharts(project, models),
  },
  {
    id: 'leaderboard-notices',
    title: 'Why figures are missing',
    blocks: (project) => perBoard(project, (board) => noticeBlocks(leaderboardNotices(project, board))),
  },
  {
    id: 'nested',
    title: 'Nested models',
    section: 'usual',
    isOfModel: true,
    blocks: ofProject(nestedTestsSection),
    tables: { nested: neighbourTests },
  },
];

const AFTER_THE_MODEL: readonly ProjectResult[] = [
  {
    id: 'levels',
    title: 'One model per level',
    pane: 'By level',
    section: 'usual',
    appliesTo: hasLevelModels,
    isOfModel: true,
    blocks: ofModel(levelBlocks),
    tables: { level_test: levelTestTables },
  },
  { id: 'exclusions', title: 'Excluded rows', pane: 'Residuals', blocks: exclusionBlocks },
  {
    id: 'search',
    title: 'Model search',
    section: 'optional',
    blocks: ofModel(searchSection),
    isPerModel: true,
    tables: {
      best: ofModel(bestTables('best', true)),
      best_choice: ofModel(bestTables('best_choice', false)),
      boxcox: ofModel(searchTables('boxcox')),
      boxcox_powers: ofModel(searchTables('boxcox')),
      form_search: ofModel(searchTables('forms')),
      stepwise: ofModel(searchTables('stepwise')),
      stepwise_path: ofModel(searchTables('stepwise')),
      subsets: ofModel(searchTables('subsets')),
    },
  },
  {
    id: 'validation',
    title: 'Validation',
    section: 'usual',
    blocks: ofProject(validationBlocks),
    tables: { crossvalidation: crossValidationTables, new_data: newDataTables, holdout: holdOutTables },
  },
  {
    id: 'cross-validation',
    title: 'Cross-validation',
    blocks: (project) => perBoard(project, (board) => crossValidationBlocks(project, board, true)),
  },
  {
    id: 'jackknife',
    title: 'Jackknife',
    blocks: (project) => perBoard(project, (board) => jackknifeBlocks(project, board, true)),
  },
  { id: 'new-data', title: 'New data', blocks: (project) => newDataBlocks(project) },
  { id: 'hold-out', title: 'Hold-out', blocks: (project) => holdOutScores(project) },
  { id: 'hold-out-record', title: 'The hold-out’s record', blocks: (project) => recordBlocks(project) },
  {
    id: 'nested-validation',
    title: 'Nested cross-validation',
    section: 'optional',
    blocks: ofModel(nestedValidationSection),
    isPerModel: true,
    tables: {
      nested_crossvalidation: ofModel(nestedValidationSection),
      nested_choices: ofModel(nestedChoiceTables),
    },
  },
  {
    id: 'predictions',
    title: 'Predictions',
    section: 'usual',
    isOfModel: true,
    blocks: ofModel(predictionsSection),
    tables: { predictions: predictionTables },
  },
  {
    id: 'inverse',
    title: 'Inverse prediction',
    section: 'usual',
    isPerModel: true,
    blocks: ofModel(inverseBlocks),
    tables: { inverse: ofModel(inverseTables) },
  },
  {
    id: 'optimum',
    title: 'Best settings',
    section: 'usual',
    blocks: ofProject(optimumSection),
    tables: { optimum: optimumTables, confirmation: confirmationTables },
  },
  { id: 'methods', title: 'Methods', section: 'usual', blocks: methodsBlocks },
];

/** A kind's own result, which gets the model's fit and context in place of the project. */
function bound(result: Result, model: Model | undefined): ProjectResult {
  const { appliesTo, controls, pages, blocks, more, tables = {} } = result;
  const bind =
    <Made>(make: (fit: Fit, context: Context) => Made) =>
    (project: Project, request: Request): Made | [] =>
      model ? make(fitOf(project, model), contextOf(project, model, request)) : [];
  const fitIn = (project: Project): Fit | undefined => model && unlessRefused(() => fitOf(project, model));
  return {
    ...result,
    isPerModel: true,
    // A model that cannot be fitted keeps its results, which say why.
    appliesTo(project) {
      const fit = appliesTo && fitIn(project);
      return !fit || !model || appliesTo(fit, contextOf(project, model, { medium: 'window' }));
    },
    controls: controls && bind(controls),
    pages(project) {
      const fit = pages && fitIn(project);
      return fit && pages(fit);
    },
    blocks: bind(blocks),
    more: more && bind(more),
    tables: Object.fromEntries(Object.entries(tables).map(([name, make]) => [name, bind(make)])),
  };
}

/** The one list behind the panes, the report and `--tables`, with the results of this model's kind in the middle. */
export function resultsFor(project: Project, model: Model | undefined): ProjectResult[] {
  const kind = model && unlessRefused(() => estimatorOf(planModel(model.spec, project.table)));
  const own = (kind ?? ESTIMATORS[0]).results.map((result) => bound(result, model));
  return [...BEFORE_THE_MODEL, ...own, ...AFTER_THE_MODEL, ...VIEWS];
}

/** Those of every kind. */
export const EVERY_RESULT: readonly Pick<ProjectResult, 'id' | 'section' | 'isPerModel' | 'tables'>[] = [
  ...ESTIMATORS.flatMap(({ results }) => results.map((result) => bound(result, undefined))),
  ...BEFORE_THE_MODEL,
  ...AFTER_THE_MODEL,
];

export const SECTION_IDS = [...new Set(EVERY_RESULT.flatMap(({ id, section }) => (section ? [id] : [])))];
