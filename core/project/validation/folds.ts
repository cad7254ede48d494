import type { Fit } from '../../model/fit';
import { projectFolds } from '../../model/folds';
import type { FoldMethod, Folds } from '../../resample/folds';
import { remember } from '../../runtime/remember';
import type { RowSet } from '../../table/rows';
import { findColumn, type Folding, type NumberColumn, type Table, USUAL_FOLDING } from '../../table/table';
import { clockOf } from '../../table/timeline';
import type { Project } from '../project';
import type { ValidationSettings } from './settings';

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

function foldingOf(table: Table, validation: ValidationSettings): Folding {
  const { method, column: name } = foldChoice(validation);
  const column = name === undefined ? undefined : findColumn(table, name);
  const { folds: count, repeats, seed } = validation;
  const folding = { method, name, count, repeats, seed };
  const key = JSON.stringify(folding);
  if (key === JSON.stringify(USUAL_FOLDING)) return USUAL_FOLDING;
  return remember(foldingOf, [key, column], () => ({ ...folding, column }));
}

/** The table, from which a model that tunes can learn how the folds are drawn. */
export function withFolding(table: Table, validation: ValidationSettings): Table {
  const folding = foldingOf(table, validation);
  return folding === USUAL_FOLDING
    ? table
    : remember(withFolding, [table, folding], () => ({ ...table, folding }));
}

/** The project's folds for models on shared rows. Throws InputError if there can be none. */
export const foldsOf = (
  { table, validation }: Project,
  { rows, entries }: { rows: RowSet; entries: readonly { fit: Fit }[] },
): Folds =>
  projectFolds(
    foldingOf(table, validation),
    clockOf(table)?.time,
    rows,
    entries.find(({ fit }) => fit.encoding.outcome)?.fit,
  );
