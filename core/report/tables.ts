import { type Block, heading, noticeBlocks } from '../blocks/block';
import { MOST_CONDITION_COLUMNS } from '../estimators/least-squares/checks/collinearity';
import { everyAnova, lackOfFitBlocks } from '../estimators/least-squares/results/anova';
import {
  conditionTable,
  inflationTable,
  observationsTable,
  testsTable,
} from '../estimators/least-squares/results/checks/tables';
import { standardizedTable } from '../estimators/least-squares/results/standardized';
import {
  coefficientsTable,
  modelNotices,
  residualQuartilesTable,
  summaryTable,
} from '../estimators/least-squares/results/summary';
import { InputError } from '../notice/notice';
import { suggestion } from '../notice/phrases';
import type { Model } from '../project/model';
import { specText } from '../project/model-name';
import type { Project } from '../project/project';
import { meansTables } from '../results/effects/means';
import { meaningsTable } from '../results/equation/meanings';
import { leaderboardTables } from './sections/comparison/leaderboard';
import { neighbourTests } from './sections/comparison/nested-tests';
import { comparisonTables, jackknifeTables } from './sections/comparison/scores';
import { sideBySideTable } from './sections/comparison/side-by-side';
import { columnsTable } from './sections/data/columns';
import { predictionTables } from './sections/prediction/predictions';
import { nestedValidationSection } from './sections/search/nested-validation';
import { searchTables } from './sections/search/search';
import { crossValidationTables } from './sections/validation/cross-validation';
import { holdOutTables, newDataTables } from './sections/validation/validation';

export interface TableOptions {
  /** The factor whose adjusted means are wanted. */
  means?: string;
}

type Blocks = Block | Block[];

/** Tables about one model. A maker may add notices; only the tables with its id are taken. */
const MODEL_TABLES: Record<string, (project: Project, model: Model, options: TableOptions) => Blocks> = {
  summary: summaryTable,
  coefficients: coefficientsTable,
  residual_quartiles: residualQuartilesTable,
  anova: everyAnova,
  lack_of_fit: lackOfFitBlocks,
  means: meansTables,
  pairs: meansTables,
  standardized: standardizedTable,
  meanings: meaningsTable,
  observations: observationsTable,
  vif: inflationTable,
  condition_indices: conditionTable,
  tests: testsTable,
  boxcox: searchTables('boxcox'),
  boxcox_powers: searchTables('boxcox'),
  form_search: searchTables('forms'),
  stepwise: searchTables('stepwise'),
  stepwise_path: searchTables('stepwise'),
  subsets: searchTables('subsets'),
  nested_crossvalidation: nestedValidationSection,
  nested_choices: nestedValidationSection,
};

/** Tables about the data, or about the models together. */
const PROJECT_TABLES: Record<string, (project: Project, options: TableOptions) => Blocks> = {
  columns: (project) => columnsTable(project),
  comparison: comparisonTables,
  jackknife: jackknifeTables,
  nested: neighbourTests,
  leaderboard: leaderboardTables,
  side_by_side: (project) => sideBySideTable(project),
  crossvalidation: crossValidationTables,
  new_data: newDataTables,
  holdout: holdOutTables,
  predictions: predictionTables,
};

export const TABLE_IDS = [...Object.keys(MODEL_TABLES), ...Object.keys(PROJECT_TABLES)];

export const defaultTables = ({ models }: Project): string[] =>
  models.length ? ['summary', 'coefficients', 'comparison', 'jackknife'] : ['columns'];

/** For the tables that can lack rows with no notice of their own to say so. */
const WHY_EMPTY: Record<string, string> = {
  vif: 'the model has no terms',
  standardized: 'every coefficient of the model is a mean',
  condition_indices: `it needs from 1 to ${MOST_CONDITION_COLUMNS} estimable columns besides the intercept`,
  nested_choices: 'the search chose no terms, or no fold could be predicted',
};

function pick(id: string, blocks: Blocks): Block[] {
  const picked = [blocks]
    .flat()
    .filter((block) => block.type === 'notice' || (block.type === 'table' && block.id === id));
  if (!(id in WHY_EMPTY) || picked.some((block) => block.type === 'table' && block.rows.length))
    return picked;
  const message = `The table ${id} is empty: ${WHY_EMPTY[id]}.`;
  return [...picked, ...noticeBlocks([{ code: 'empty-table', tone: 'info', message }])];
}

function saidOnce(blocks: readonly Block[]): Block[] {
  const said = new Set<string>();
  return blocks.filter((block) => block.type !== 'notice' || said.size < said.add(block.message).size);
}

function modelBlocks(project: Project, model: Model, ids: readonly string[], options: TableOptions): Block[] {
  const blocks = [
    ...noticeBlocks(modelNotices(project, model)),
    ...saidOnce(
      ids.flatMap((id) => (id in MODEL_TABLES ? pick(id, MODEL_TABLES[id](project, model, options)) : [])),
    ),
  ].map((block) => (block.type === 'notice' ? { ...block, model: model.id } : block));
  return blocks.length ? [heading(2, `Model ${model.id}: ${specText(model.spec)}`), ...blocks] : [];
}

/** The named tables and their notices, computing nothing else. Throws InputError if a model cannot be fitted. */
export function tableBlocks(project: Project, ids: readonly string[], options: TableOptions = {}): Block[] {
  const unknown = ids.find((id) => !TABLE_IDS.includes(id));
  if (unknown !== undefined)
    throw new InputError(
      `There is no table named ${unknown}.${suggestion(unknown, TABLE_IDS)} The tables are ${TABLE_IDS.join(', ')}.`,
    );
  const needsModel = ids.find((id) => id !== 'columns');
  if (needsModel && !project.models.length)
    throw new InputError(`The table ${needsModel} needs a model, such as --model "y ~ x".`);
  const perModel = project.models.flatMap((model) => modelBlocks(project, model, ids, options));
  const together = ids.flatMap((id) =>
    id in PROJECT_TABLES ? pick(id, PROJECT_TABLES[id](project, options)) : [],
  );
  return [
    ...perModel,
    ...(perModel.length && together.length ? [heading(2, 'All models')] : []),
    ...saidOnce(together),
  ];
}
