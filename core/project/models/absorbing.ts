import { z } from 'zod';
import { addTerms, withAbsorbed } from '../../formula/edit/terms';
import { call, columnRef, type Expression } from '../../formula/expression';
import { groupingWithout } from '../../formula/grouping';
import { columnNamed } from '../../table/table';
import { command } from '../command';
import { editFormula, onModel } from './edit';

const onColumns = onModel.extend({ columns: z.array(z.string()).min(1) });

export const absorbingCommands = {
  absorbColumns: command('Absorb', onColumns, (project, { id, columns }) =>
    editFormula(project, id, (formula) => withAbsorbed(formula, columns)),
  ),
  /** With `asFactors`, they come back as ordinary terms. */
  releaseColumns: command(
    'Stop absorbing',
    onColumns.extend({ asFactors: z.boolean().optional() }),
    (project, { id, columns, asFactors }) =>
      editFormula(project, id, (formula) => {
        const asFactor = (name: string): Expression =>
          columnNamed(project.table, name).kind === 'categorical'
            ? columnRef(name)
            : call('factor', columnRef(name));
        const terms = asFactors ? columns.map((name) => [asFactor(name)]) : [];
        return addTerms({ ...formula, grouping: groupingWithout(formula.grouping, columns) }, terms);
      }),
  ),
};
