import { type Block, heading, noticeBlocks } from '../blocks/block';
import { withRowNames } from '../blocks/named-rows';
import { InputError } from '../notice/notice';
import { modelHandle, suggestion } from '../notice/phrases';
import { contextOf } from '../project/context';
import type { Model } from '../project/model';
import type { Project } from '../project/project';
import { fitOf } from '../project/results';
import { visibleTable } from '../project/validation/visible-table';
import { modelNotices } from '../results/fit-notices';
import type { Request } from '../results/result';
import { specText } from '../results/wording';
import { EVERY_RESULT, resultsFor } from './results';

export type TableOptions = Pick<Request, 'means' | 'within'>;

const tableNames = (results: typeof EVERY_RESULT): string[] => [
  ...new Set(results.flatMap(({ tables = {} }) => Object.keys(tables))),
];
const MODEL_TABLES = tableNames(EVERY_RESULT.filter(({ isPerModel }) => isPerModel));

export const TABLE_IDS = [
  ...MODEL_TABLES,
  ...tableNames(EVERY_RESULT.filter(({ isPerModel }) => !isPerModel)),
];

export const defaultTables = ({ models }: Project): string[] =>
  models.length ? ['summary', 'coefficients', 'comparison', 'jackknife'] : ['columns'];

/** One table with its notices. */
function tableNamed(id: string, project: Project, options: TableOptions, model?: Model): Block[] {
  const make = resultsFor(project, model).find(({ tables }) => tables?.[id])?.tables?.[id];
  if (!make)
    return noticeBlocks([
      { code: 'no-such-table', tone: 'info', message: `This kind of model has no table ${id}.` },
    ]);
  const blocks = [make(project, { ...options, medium: 'tables', model })].flat();
  return withRowNames(blocks, visibleTable(project), { keepsNumbers: true }).filter(
    (block) => block.type === 'notice' || (block.type === 'table' && block.id === id),
  );
}

function saidOnce(blocks: readonly Block[]): Block[] {
  const said = new Set<string>();
  return blocks.filter((block) => block.type !== 'notice' || said.size < said.add(block.message).size);
}

function modelBlocks(project: Project, model: Model, ids: readonly string[], options: TableOptions): Block[] {
  const blocks = [
    ...noticeBlocks(modelNotices(fitOf(project, model), contextOf(project, model, { medium: 'tables' }))),
    ...saidOnce(
      ids.flatMap((id) => (MODEL_TABLES.includes(id) ? tableNamed(id, project, options, model) : [])),
    ),
  ].map((block) => (block.type === 'notice' ? { ...block, model: model.id } : block));
  return blocks.length ? [heading(2, `${modelHandle(model.id)}: ${specText(model.spec)}`), ...blocks] : [];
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
  const together = ids.flatMap((id) => (MODEL_TABLES.includes(id) ? [] : tableNamed(id, project, options)));
  return [
    ...perModel,
    ...(perModel.length && together.length ? [heading(2, 'All models')] : []),
    ...saidOnce(together),
  ];
}
