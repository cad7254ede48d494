import { columnsIn } from '../../formula/expression';
import type { Fit } from '../../model/fit';
import { InputError } from '../../notice/notice';
import { type FoldMethod, type Folds, foldsFor } from '../../resample/folds';
import { forwardFolds } from '../../resample/forward-folds';
import { remember } from '../../runtime/remember';
import { evaluate } from '../../table/evaluate';
import type { RowSet } from '../../table/rows';
import { type Column, columnNamed, findColumn, numberColumn, type NumberColumn } from '../../table/table';
import { clockOf } from '../../table/timeline';
import type { Project } from '../project';
import { NO_COLUMN_YET, type ValidationSettings } from './settings';

export function foldChoice(settings: ValidationSettings): { method: FoldMethod; column?: string } {
  const { foldColumn, groupColumn, strataColumn } = settings;
  if (foldColumn !== undefined) return { method: 'given', column: foldColumn };
  if (groupColumn !== undefined) return { method: 'grouped', column: groupColumn };
  return strataColumn === undefined ? { method: 'random' } : { method: 'stratified', column: strataColumn };
}

/** With a time column the folds go forwards, unless the user has chosen a column for them. */
export const forwardTime = ({
  table,
  validation,
}: Pick<Project, 'table' | 'validation'>): NumberColumn | undefined =>
  foldChoice(validation).method === 'random' ? clockOf(table)?.time : undefined;

/** A yes/no response as a column. Its own serves if it has one, so that switching the event moves no row. */
function outcomeColumn({ encoding: { scale }, plan: { table } }: Fit): Column {
  const [first, ...others] = columnsIn(scale.base).map((name) => columnNamed(table, name));
  if (first.name === scale.label) return first;
  return remember(outcomeColumn, [scale.key, first, ...others], () =>
    numberColumn(scale.label, evaluate(scale.base, table)),
  );
}

/** The project's folds for models on shared rows. Random ones are stratified by a yes/no response. Throws InputError if there can be none. */
export function foldsOf(
  { table, validation }: Project,
  { rows, entries }: { rows: RowSet; entries: readonly { fit: Fit }[] },
): Folds {
  const { method, column: name } = foldChoice(validation);
  const column = name === undefined ? undefined : findColumn(table, name);
  if (name !== undefined && !column)
    throw new InputError(
      name === NO_COLUMN_YET
        ? `The folds are to be ${method} by a column. Choose it on the Validate tab.`
        : `The folds are ${method} by ${name}, which is gone. Choose another column on the Validate tab.`,
    );
  const { folds: count, repeats, seed } = validation;
  const time = forwardTime({ table, validation });
  if (time) return forwardFolds(rows, time, count);
  const yesNo = method === 'random' && entries.find(({ fit }) => fit.encoding.outcome);
  if (yesNo)
    return foldsFor(rows, { method: 'stratified', column: outcomeColumn(yesNo.fit), count, repeats, seed });
  return foldsFor(rows, { method, column, count, repeats, seed });
}
