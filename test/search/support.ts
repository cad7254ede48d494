import { seededRandom } from '../../core/numeric/random';
import { applyCommand } from '../../core/project/commands';
import { createProject } from '../../core/project/project';
import { tableBlocks } from '../../core/report/tables';
import { runStage } from '../../core/search/run';
import { stageSchema } from '../../core/search/settings';
import { dataOf } from '../fit/support';

/** `model` is a formula or a spec. */
export const search = (model, stage, data) =>
  runStage(
    typeof model === 'string' ? { formula: model } : model,
    stageSchema.parse({ confidence: 0.95, ...stage }),
    data,
  );

export function projectOf({ table }, formula, settings = {}) {
  const project = applyCommand(createProject('test', table), 'setFormula', { id: null, formula });
  return applyCommand(project, 'changeSearch', settings);
}

export const tableRows = (project, id) =>
  tableBlocks(project, [id]).flatMap((block) => (block.type === 'table' ? block.rows : []));

/** y and x1, x2, … all independent and standard normal. */
export function noise(rows, predictors, seed) {
  const random = seededRandom(seed);
  const names = ['y', ...Array.from({ length: predictors }, (_, j) => `x${j + 1}`)];
  return Object.fromEntries(names.map((name) => [name, Array.from({ length: rows }, random.normal)]));
}

export const SMALL = dataOf({
  x: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
  z: [14, 11, 17, 12, 19, 13, 20, 15, 18, 22, 16, 21],
  g: [...'aabcabcabcba'],
  y: [5, 6, 12, 11, 15, 14, 25, 17, 24, 34, 25, 31],
});
