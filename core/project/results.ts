import { type Leaderboard, leaderboardOf } from '../compare/leaderboard';
import { planModel } from '../design/plan';
import { usableRows } from '../design/usable-rows';
import { fitModel } from '../estimators/fit-model';
import type { Fit } from '../model/fit';
import { unlessRefused } from '../notice/notice';
import type { RowSet } from '../table/rows';
import type { Model } from './model';
import type { Project } from './project';
import { workingData } from './working-data';

/** A model on all the rows that it can use. Throws InputError if it cannot be fitted. */
export const fitOf = (project: Project, model: Model): Fit => fitModel(model.spec, workingData(project));

/** Every model, grouped by response and fitted to the rows that its group shares. */
export const leaderboard = (project: Project): Leaderboard<Model> =>
  leaderboardOf(project.models, workingData(project));

/** The rows on which the leaderboard scores a model. No rival is fitted to find out, unless one lacks some of its rows. */
export function rowsOnLeaderboard(project: Project, model: Model): RowSet {
  const { plan, rows } = fitOf(project, model);
  const { table } = workingData(project);
  const lacksRows = ({ spec }: Model): boolean => {
    const rival = planModel(spec, table);
    return rival.scale.key === plan.scale.key && usableRows(rival, rows).rows.length < rows.length;
  };
  if (!project.models.some((other) => other !== model && unlessRefused(() => lacksRows(other)))) return rows;
  const { boards } = leaderboard(project);
  return boards.find(({ entries }) => entries.some((entry) => entry.model === model))?.rows ?? rows;
}

/** The model on screen, which is also the report's chosen model. */
export const activeModel = ({ models, activeModel: id }: Project): Model | undefined =>
  models.find((model) => model.id === id) ?? models[0];
