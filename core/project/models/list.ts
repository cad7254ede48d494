import type { ModelSpec } from '../../design/spec';
import { isSameModel } from '../../model/key';
import { type Model, modelWithId } from '../model';
import type { Project } from '../project';

type NewModel = Omit<Model, 'id'>;

export const findModel = (models: readonly Model[], spec: ModelSpec): Model | undefined =>
  models.find((model) => isSameModel(model.spec, spec));

/** Adds a model, even one that is there already, and shows it. */
export function appendModel(project: Project, model: NewModel): Project {
  const id = Math.max(project.highestDeletedModel, ...project.models.map((other) => other.id)) + 1;
  return { ...project, models: [...project.models, { ...model, id }], activeModel: id };
}

/** Adds those that the project does not have yet. The model on screen stays, if there is one. */
export function addModels(project: Project, models: readonly NewModel[]): Project {
  let next = project;
  for (const model of models) if (!findModel(next.models, model.spec)) next = appendModel(next, model);
  return next === project ? project : { ...next, activeModel: project.activeModel ?? next.models[0].id };
}

export function changeModel(project: Project, id: number, changes: Partial<NewModel>): Project {
  const before = modelWithId(project.models, id);
  const after = { ...before, ...changes };
  if (JSON.stringify(after) === JSON.stringify(before)) return project;
  return { ...project, models: project.models.map((model) => (model === before ? after : model)) };
}

export function deleteModels(project: Project, ids: readonly number[]): Project {
  const models = project.models.filter(({ id }) => !ids.includes(id));
  const active = models.find(({ id }) => id === project.activeModel) ?? models.at(-1);
  const deleted = project.models.filter(({ id }) => ids.includes(id));
  const highestDeletedModel = Math.max(project.highestDeletedModel, ...deleted.map(({ id }) => id));
  return { ...project, models, highestDeletedModel, activeModel: active?.id ?? null };
}
