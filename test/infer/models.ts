import { createProject } from '../../core/project/project';
import { dataFromText } from '../fit/support';
import { SMALL } from './small-project';

export const small = dataFromText(SMALL);

/** A project and its first model. Each model is a formula, or a spec with any `standardErrors` beside its fields. */
export function projectWith({ table }, ...specs) {
  const models = specs.map((each, k) => {
    const { standardErrors, ...spec } = typeof each === 'string' ? { formula: each } : each;
    return { id: k + 1, spec, standardErrors };
  });
  return [{ ...createProject('Test', table), models, activeModel: 1 }, models[0]];
}

export const rowsOf = (blocks, id) => blocks.filter((block) => block.id === id).flatMap(({ rows }) => rows);
