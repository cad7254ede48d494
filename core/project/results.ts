import { type Leaderboard, leaderboardOf } from '../compare/leaderboard';
import { fitModel } from '../estimators/fit-model';
import type { LeastSquaresFit } from '../estimators/least-squares/fit';
import type { Model } from './model';
import type { Project } from './project';
import { workingData } from './working-data';

/** A model on all the rows that it can use. Throws InputError if it cannot be fitted. */
export const fitOf = (project: Project, model: Model): LeastSquaresFit =>
  fitModel(model.spec, workingData(project)) as LeastSquaresFit;

/** Every model, grouped by response and fitted to the rows that its group shares. */
export const leaderboard = (project: Project): Leaderboard<Model> =>
  leaderboardOf(project.models, workingData(project));

/** The model on screen, which is also the report's chosen model. */
export const activeModel = ({ models, activeModel: id }: Project): Model | undefined =>
  models.find((model) => model.id === id) ?? models[0];
