import { applyCommand } from '../../core/project/commands';
import { createProject } from '../../core/project/project';
import { runStage } from '../../core/search/run';
import { stageSchema } from '../../core/search/settings';

/** `model` is a formula or a spec. */
export const search = (model, stage, data) =>
  runStage(
    typeof model === 'string' ? { formula: model } : model,
    stageSchema.parse({ confidence: 0.95, ...stage }),
    data,
  );

export function searchProject({ table }, formula, settings = {}) {
  const project = applyCommand(createProject('test', table), 'setFormula', { id: null, formula });
  return applyCommand(project, 'changeSearch', settings);
}
