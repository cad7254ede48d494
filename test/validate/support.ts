import { importText } from '../../core/import/import';
import { applyCommand } from '../../core/project/commands';
import { createProject } from '../../core/project/project';
import { sentenceText } from '../../core/report/block';
import { tableBlocks } from '../../core/report/tables';
import { dataOf } from '../fit/support';

export const NOON = '2026-03-14T12:00:00.000Z';
export const LATER = '2026-03-15T09:30:00.000Z';

/** `data` is CSV text or arrays by name; `specs` are formulas or whole specs. */
export function projectOf(data, specs = [], settings = {}) {
  const { table } = typeof data === 'string' ? importText(data) : dataOf(data);
  const models = specs.map((spec, k) => ({ id: k + 1, spec: spec.formula ? spec : { formula: spec } }));
  return { ...createProject('Test', table), models, activeModel: models.length ? 1 : null, ...settings };
}

/** Each step is a command's name and its arguments. */
export const after = (project, ...steps) =>
  steps.reduce((now, [name, args = {}]) => applyCommand(now, name, args), project);

export const rowsOf = (project, id) =>
  tableBlocks(project, [id]).flatMap((block) => (block.type === 'table' ? block.rows : []));

/** The sentences and notices. */
export const textOf = (blocks) =>
  blocks
    .flatMap((block) => (block.type === 'sentence' ? [sentenceText(block)] : (block.message ?? [])))
    .join('\n');

export const series = (count, value) => Array.from({ length: count }, (_, i) => value(i));
