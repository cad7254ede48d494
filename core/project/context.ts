import type { Context, Request } from '../results/result';
import { openDoubts } from './data/import-notices';
import { errorsOfModel, takesErrors } from './errors';
import type { Model } from './model';
import { modelName } from './model-name';
import type { Project } from './project';
import { fitOf, rowsOnLeaderboard } from './results';
import { workingData } from './working-data';

/** What a model's results may know of the project. */
export function contextOf(project: Project, model: Model, request: Request): Context {
  const { confidence, backTransform, inference, report } = project;
  return {
    ...request,
    modelId: model.id,
    name: modelName(project.models, model),
    foundBy: model.foundBy,
    standardErrors: errorsOfModel(project, model),
    idleErrors: takesErrors(project, model) ? undefined : model.standardErrors,
    takesErrors: takesErrors(project, model),
    confidence,
    backTransform,
    digits: report.digits,
    choices: inference,
    questions: model.questions ?? {},
    data: workingData(project),
    experiment: project.experiment,
    doubts: () => openDoubts(project, fitOf(project, model).plan.table),
    sharedRows: () => rowsOnLeaderboard(project, model),
  };
}
