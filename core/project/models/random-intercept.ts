import { z } from 'zod';
import { removeTerms } from '../../formula/edit/terms';
import { columnsIn } from '../../formula/expression';
import { InputError } from '../../notice/notice';
import { command } from '../command';
import { editFormula, onModel } from './edit';

export const randomInterceptCommands = {
  /** The column's own main effect goes, as the random intercept takes its place. Null removes the random intercept. */
  setRandomIntercept: command(
    'Change random intercept',
    onModel.extend({ column: z.string().nullable() }),
    (project, { id, column }) =>
      editFormula(project, id, (formula) => {
        if (
          formula.grouping?.style === 'absorbed' &&
          formula.grouping.columns.some((name) => name !== column)
        )
          throw new InputError('Absorbed factors together with a random intercept are not offered.');
        if (column === null) return { ...formula, grouping: undefined };
        return {
          ...removeTerms(formula, (term) => columnsIn(...term).every((name) => name === column)),
          grouping: { style: 'mixed', columns: [column] },
        };
      }),
  ),
};
