import { allRows, type RowSet } from '../../table/rows';
import type { Project } from '../project';

/** The hold-out's rows, sealed or opened. No model is fitted to them. */
export function heldOutRows(_project: Project): RowSet {
  return allRows(0);
}

/** The rows whose responses must not be shown: the hold-out's, until it is opened. */
export function sealedRows(_project: Project): RowSet {
  return allRows(0);
}

/** The names of the columns whose cells are hidden in `sealedRows`. Columns computed from them are hidden too. */
export function sealedColumns(_project: Project): readonly string[] {
  return [];
}
