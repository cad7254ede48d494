import { planModel } from '../design/plan';
import type { ResponseScale } from '../design/response';
import { unlessRefused } from '../notice/notice';
import type { Model } from './model';
import type { Project } from './project';
import { activeModel } from './results';

export const responseOf = ({ table }: Project, { spec }: Model): ResponseScale | undefined =>
  unlessRefused(() => planModel(spec, table).scale);

/** Notes which model a command has left, since it stays the chosen one of its own response. */
export function notingModelLeft(before: Project, after: Project): Project {
  const left = before.activeModel;
  if (left === null || left === after.activeModel) return after;
  const ids = new Set(after.models.map(({ id }) => id));
  return { ...after, modelsLeft: [...new Set([left, ...after.modelsLeft])].filter((id) => ids.has(id)) };
}

/** For each response, in the order of their first models: the one that was last on screen, or else the first. */
export function chosenModels(project: Project): Model[] {
  const { models, modelsLeft } = project;
  const active = activeModel(project);
  const recent = [active?.id, ...modelsLeft];
  const age = ({ id }: Model): number => (recent.includes(id) ? recent.indexOf(id) : Infinity);
  const chosen = new Map<string | undefined, Model>();
  for (const model of models) {
    const key = responseOf(project, model)?.key;
    const rival = chosen.get(key);
    // A formula that cannot be read has no response, and counts only while it is on screen.
    if (key === undefined && model !== active) continue;
    if (!rival || age(model) < age(rival)) chosen.set(key, model);
  }
  return [...chosen.values()];
}

/** The project as it would be with this model on screen. */
export const showing = (project: Project, id: number | null): Project =>
  id === project.activeModel ? project : { ...project, activeModel: id };
