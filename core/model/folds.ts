import { columnsIn } from '../formula/expression';
import { variableLabel } from '../formula/label';
import { InputError } from '../notice/notice';
import { type Folds, foldsFor } from '../resample/folds';
import { forwardFolds } from '../resample/forward-folds';
import { remember } from '../runtime/remember';
import { evaluate } from '../table/evaluate';
import type { RowSet } from '../table/rows';
import { type Column, columnNamed, type Folding, numberColumn, type NumberColumn } from '../table/table';
import type { Fit } from './fit';

type Modelled = Pick<Fit, 'encoding' | 'plan'>;

/** A yes/no response as a column. Its own serves if it has one, so that switching the event moves no row. */
function outcomeColumn({ encoding: { scale }, plan: { table } }: Modelled): Column {
  const [first, ...others] = columnsIn(scale.base).map((name) => columnNamed(table, name));
  if (first.name === variableLabel(scale.base)) return first;
  return remember(outcomeColumn, [scale.key, first, ...others], () =>
    numberColumn(scale.label, evaluate(scale.base, table)),
  );
}

/** Random folds go forwards if there is a `time`, and are stratified by a yes/no response. Throws InputError if there can be none. */
export function projectFolds(
  folding: Folding,
  time: NumberColumn | undefined,
  rows: RowSet,
  model?: Modelled,
): Folds {
  const { method, name, column } = folding;
  if (method !== 'random' && !column)
    throw new InputError(
      name
        ? `The folds are ${method} by ${name}, which is gone. Choose another column on the Validate tab.`
        : `The folds are to be ${method} by a column. Choose it on the Validate tab.`,
    );
  if (method !== 'random') return foldsFor(rows, folding);
  if (time) return forwardFolds(rows, time, folding.count);
  if (!model?.encoding.outcome) return foldsFor(rows, folding);
  return foldsFor(rows, { ...folding, method: 'stratified', column: outcomeColumn(model) });
}
