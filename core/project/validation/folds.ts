import { InputError } from '../../notice/notice';
import { type FoldMethod, type Folds, foldsFor } from '../../resample/folds';
import type { RowSet } from '../../table/rows';
import { findColumn } from '../../table/table';
import type { Project } from '../project';
import { NO_COLUMN_YET, type ValidationSettings } from './settings';

export function foldChoice(settings: ValidationSettings): { method: FoldMethod; column?: string } {
  const { foldColumn, groupColumn, strataColumn } = settings;
  if (foldColumn !== undefined) return { method: 'given', column: foldColumn };
  if (groupColumn !== undefined) return { method: 'grouped', column: groupColumn };
  return strataColumn === undefined ? { method: 'random' } : { method: 'stratified', column: strataColumn };
}

/** The project's folds over `rows`, which are usually a board's. Throws InputError if there can be none. */
export function foldsOf({ table, validation }: Project, rows: RowSet): Folds {
  const { method, column: name } = foldChoice(validation);
  const column = name === undefined ? undefined : findColumn(table, name);
  if (name !== undefined && !column)
    throw new InputError(
      name === NO_COLUMN_YET
        ? `The folds are to be ${method} by a column. Choose it on the Validate tab.`
        : `The folds are ${method} by ${name}, which is gone. Choose another column on the Validate tab.`,
    );
  const { folds: count, repeats, seed } = validation;
  return foldsFor(rows, { method, column, count, repeats, seed });
}
