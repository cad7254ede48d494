import { type NewRows, predictNewRows } from '../../infer/new-rows';
import type { Fit } from '../../model/fit';
import { remember } from '../../runtime/remember';
import type { Project } from '../project';
import { rowsToPredict } from './rows';

export function predictionsOf(project: Project, fit: Fit): NewRows {
  const { backTransform, confidence } = project;
  const table = rowsToPredict(project, fit.plan);
  return remember(predictionsOf, [fit, table, backTransform, confidence], () =>
    predictNewRows(fit, table, backTransform, confidence),
  );
}
