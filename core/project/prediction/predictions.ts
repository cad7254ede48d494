import { type NewRows, predictNewRows } from '../../infer/new-rows';
import type { Fit } from '../../model/fit';
import { createMemo } from '../../runtime/memo';
import type { Model } from '../model';
import type { Project } from '../project';
import { fitOf, leaderboard } from '../results';
import { rowsToPredict } from './rows';

/** The fit that was compared and validated: on the rows that the models of its response share, if it can be fitted there. */
export const predictingFit = (project: Project, model: Model): Fit =>
  leaderboard(project)
    .boards.flatMap(({ entries }) => entries)
    .find((entry) => entry.model.id === model.id)?.fit ?? fitOf(project, model);

const remembered = createMemo<NewRows>(3e6, ({ predicted }) => predicted.length + 200_000);

export function predictionsOf(project: Project, fit: Fit): NewRows {
  const { backTransform, confidence } = project;
  const table = rowsToPredict(project, fit.plan);
  return remembered([fit, table, backTransform, confidence], () =>
    predictNewRows(fit, table, backTransform, confidence),
  );
}
