import { z } from 'zod';
import { isFitted } from '../estimators/fit-model';
import { unlessRefused } from '../notice/notice';
import type { Model } from '../project/model';
import type { Project } from '../project/project';
import { workingData } from '../project/working-data';

/** With fewer rows, the stages would only flicker. */
export const LEAST_STAGED_ROWS = 200_000;

/** The ids of the models that the last stage had. Without it, the whole answer is given at once. */
export const stageArgs = z.object({ had: z.array(z.int()).optional() });
type StageArgs = z.output<typeof stageArgs>;

interface Stage {
  /** With only the models that this stage has. */
  project: Project;
  /** What to ask next, unless it has them all. */
  next?: StageArgs;
}

/** An answer about many models on a long table comes a model at a time. Those that are already fitted come at once. */
export function stageOf(project: Project, { had }: StageArgs): Stage {
  const data = workingData(project);
  if (!had || data.rows.length < LEAST_STAGED_ROWS) return { project };
  const isNew = ({ id }: Model): boolean => !had.includes(id);
  const ready = project.models.filter(
    (model) => !isNew(model) || (unlessRefused(() => isFitted(model.spec, data)) ?? true),
  );
  const further = ready.some(isNew) ? undefined : project.models.find(isNew);
  const models = project.models.filter((model) => ready.includes(model) || model === further);
  if (models.length === project.models.length) return { project };
  return { project: { ...project, models }, next: { had: models.map(({ id }) => id) } };
}
