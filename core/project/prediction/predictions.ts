import { type NewRows, predictNewRows } from '../../infer/new-rows';
import type { Fit } from '../../model/fit';
import { remember } from '../../runtime/remember';
import { errorsOfPredictions } from '../errors';
import type { Model } from '../model';
import type { Project } from '../project';
import { rowsToPredict } from './rows';

export function predictionsOf(project: Project, model: Model, fit: Fit): NewRows {
  const { backTransform, confidence } = project;
  const table = rowsToPredict(project, fit.plan);
  const errors = errorsOfPredictions(project, model);
  return remember(predictionsOf, [fit, table, backTransform, confidence, errors], () =>
    predictNewRows(fit, table, backTransform, confidence, errors),
  );
}
