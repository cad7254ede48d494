import { z } from 'zod';
import { estimatorOf } from '../../estimators/fit-model';
import { InputError } from '../../notice/notice';
import { command } from '../command';
import { addColumn } from '../data/add-column';
import { modelWithId } from '../model';
import { fitOf } from '../results';
import { withValidation } from '../validation/record';

export const checksCommands = {
  /** Plain values, which do not follow later changes to the model. Rows that the model did not use stay blank. */
  saveFitColumns: command(
    'Save as columns',
    z.object({ id: z.int(), values: z.array(z.string()).min(1) }),
    (project, { id, values }) => {
      const fit = fitOf(project, modelWithId(project.models, id));
      return values.reduce((next, value) => {
        const column = estimatorOf(fit.plan).savedColumns.find((other) => other.id === value);
        if (!column) throw new InputError('This kind of model has no such column to save.');
        const added = addColumn(next, column.name(fit), fit.rows, column.values(fit, project.backTransform));
        const saved = added.table.columns.slice(-1).map((column) => column.name);
        return withValidation(added, { fitColumns: [...added.validation.fitColumns, ...saved] });
      }, project);
    },
  ),
};
