import { z } from 'zod';
import { treatmentOf, usesOf, withTreatment } from '../../formula/edit/stand-ins';
import { printFormula } from '../../formula/print-formula';
import { expandFormula, type Formula } from '../../formula/terms';
import { InputError } from '../../notice/notice';
import { columnNamed } from '../../table/table';
import { command } from '../command';
import { modelWithId } from '../model';
import { changeSpec, onModel } from './edit';

const schema = onModel.extend({
  columns: z.array(z.string()).min(1),
  fills: z.boolean().optional(),
  least: z.int().nonnegative().optional(),
});

export const standInCommands = {
  setStandIns: command('Treat gaps and rare levels', schema, (project, { id, columns, ...change }) => {
    const treat = (formula: Formula, column: string): Formula => {
      if (!usesOf(formula, column).length)
        throw new InputError(`${column} is not one of this model’s own terms. Add it first.`);
      const { fills, least } = treatmentOf(formula, column);
      const treatment = { fills: change.fills ?? fills, least: change.least ?? least };
      return withTreatment(
        formula,
        column,
        treatment,
        columnNamed(project.table, column).kind === 'categorical',
      );
    };
    const formula = columns.reduce<Formula>(
      treat,
      expandFormula(modelWithId(project.models, id).spec.formula),
    );
    return changeSpec(project, id, { formula: printFormula(formula) });
  }),
};
