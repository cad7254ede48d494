import { groupColumns } from '../formula/grouping';
import { type Groups, groupsOf } from '../resample/groups';
import { remember } from '../runtime/remember';
import { cellText } from '../table/cell-text';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import { type Column, columnNamed } from '../table/table';
import type { Fit } from './fit';

/** Models and errors that group the same rows by one column share these. */
export const sharedGroups = (column: Column, rows: RowSet): Groups =>
  remember(sharedGroups, [column, rows], () => groupsOf(column, rows));

/** One row of each group. */
export function groupRows({ count, codes }: Groups, rows: RowSet): Uint32Array {
  const found = new Uint32Array(count);
  for (let i = 0; i < codes.length; i++) found[codes[i]] = rows[i];
  return found;
}

export const groupLabels = (column: Column, rows: RowSet): string[] =>
  Array.from(groupRows(sharedGroups(column, rows), rows), (row) => cellText(column, row));

/** Each row's group among those of the fitting rows, or −1. They match by their text, so `data` may be another table. */
export function fittedGroups(fit: Data, name: string, { table, rows }: Data): Int32Array {
  const own = columnNamed(fit.table, name);
  const known = remember(
    fittedGroups,
    [own, fit.rows],
    () => new Map(groupLabels(own, fit.rows).map((label, group) => [label, group])),
  );
  const column = columnNamed(table, name);
  const matches = groupLabels(column, rows).map((label) => known.get(label) ?? -1);
  return sharedGroups(column, rows).codes.map((code) => matches[code]);
}

export const absorbedColumns = ({ plan: { formula } }: Pick<Fit, 'plan'>): readonly string[] =>
  formula.grouping?.style === 'absorbed' ? groupColumns(formula) : [];

/** Whether a design column has a coefficient to show. With absorbed factors the intercept is only their average. */
export const isShownColumn = (fit: Fit, { term }: { term: number }): boolean =>
  term >= 0 || !absorbedColumns(fit).length;

/** Whether some term is lost in the absorbed factors, so that no setting of the predictors has a fitted value in the average group. */
export const hasAbsorbedTerm = (fit: Fit): boolean =>
  absorbedColumns(fit).length > 0 && fit.coefficients.aliased.length > 0;
