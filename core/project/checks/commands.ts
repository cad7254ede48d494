import { z } from 'zod';
import { cooksDistances, studentizedResiduals } from '../../estimators/least-squares/checks/influence';
import { fittedValues, leverages, residuals } from '../../estimators/least-squares/per-row';
import { variableLabel } from '../../formula/label';
import type { LeastSquaresFit as Fit } from '../../estimators/least-squares/fit';
import { predictedValues } from '../../model/own-predictions';
import { command } from '../command';
import { addColumn } from '../data/add-column';
import { modelWithId } from '../model';
import type { Project } from '../project';
import { fitOf } from '../results';
import { withValidation } from '../validation/record';

const SAVED_VALUES = ['fitted', 'residual', 'predicted', 'studentized', 'leverage', 'cooks'] as const;
export type SavedValue = (typeof SAVED_VALUES)[number];

function savedColumn(project: Project, fit: Fit, value: SavedValue): [name: string, values: Float64Array] {
  const z = variableLabel(fit.plan.formula.response);
  switch (value) {
    case 'fitted':
      return [`Fitted ${z}`, fittedValues(fit)];
    case 'residual':
      return [`Residual ${z}`, residuals(fit)];
    case 'predicted':
      return [`Predicted ${fit.encoding.scale.label}`, predictedValues(fit, project.backTransform)];
    case 'studentized':
      return [`Studentized residual ${z}`, studentizedResiduals(fit)];
    case 'leverage':
      return ['Leverage', leverages(fit)];
    case 'cooks':
      return ['Cook’s distance', cooksDistances(fit)];
  }
}

export const checksCommands = {
  /** Plain values, which do not follow later changes to the model. Rows that the model did not use stay blank. */
  saveFitColumns: command(
    'Save as columns',
    z.object({ id: z.int(), values: z.array(z.enum(SAVED_VALUES)).min(1) }),
    (project, { id, values }) => {
      const fit = fitOf(project, modelWithId(project.models, id));
      return values.reduce((next, value) => {
        const [name, cells] = savedColumn(project, fit, value);
        const added = addColumn(next, name, fit.rows, cells);
        const saved = added.table.columns.slice(-1).map((column) => column.name);
        return withValidation(added, { fitColumns: [...added.validation.fitColumns, ...saved] });
      }, project);
    },
  ),
};
