import { type NewRows, predictNewRows } from '../../infer/new-rows';
import type { Fit } from '../../model/fit';
import { createMemo } from '../../runtime/memo';
import type { Project } from '../project';
import { rowsToPredict } from './rows';

const remembered = createMemo<NewRows>(3e6, ({ predicted }) => predicted.length + 200_000);

export function predictionsOf(project: Project, fit: Fit): NewRows {
  const { backTransform, confidence } = project;
  const table = rowsToPredict(project, fit.plan);
  return remembered([fit, table, backTransform, confidence], () =>
    predictNewRows(fit, table, backTransform, confidence),
  );
}
