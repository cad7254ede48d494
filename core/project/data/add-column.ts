import { PI } from '../../formula/pi';
import { checkShape } from '../../import/limits';
import { InputError } from '../../notice/notice';
import { sharedFloats } from '../../runtime/shared';
import { computeColumn } from '../../table/compute-column';
import { inputsOf, readsOtherRows, withDependents } from '../../table/computed';
import { blankColumn, withColumn } from '../../table/edit';
import { cleanName, defaultName, freeName } from '../../table/names';
import type { RowSet } from '../../table/rows';
import { type Column, columnNamed, findColumn, numberColumn, type Table } from '../../table/table';
import { checkTimesDiffer } from '../../table/timeline';
import type { Project } from '../project';
import { checkedName, withTable } from './change';
import { applyStep } from './steps';

/** A name that is taken gets a number. */
export function insertColumn(table: Table, column: Column, at = table.columns.length): Table {
  checkShape(table.rowCount, table.columns.length + 1);
  const name = freeName(cleanName(column.name), (other) => findColumn(table, other) !== undefined);
  return { ...table, columns: table.columns.toSpliced(at, 0, { ...column, name }) };
}

export const insertBlankColumn = (table: Table, at = table.columns.length, name = defaultName(at)): Table =>
  insertColumn(table, blankColumn(name, table.rowCount), at);

/** Saves results such as residuals as a new last column: `values[i]` belongs to `rows[i]`, and other rows are missing. */
export function addColumn(project: Project, name: string, rows: RowSet, values: ArrayLike<number>): Project {
  const cells = sharedFloats(project.table.rowCount).fill(NaN);
  for (let i = 0; i < rows.length; i++) if (Number.isFinite(values[i])) cells[rows[i]] = values[i];
  return withTable(project, insertColumn(project.table, numberColumn(name, cells)));
}

interface Definition {
  name: string;
  formula: string;
  /** The computed column that it replaces. */
  column?: string;
}

export function definedColumn(table: Table, { name, formula, column }: Definition): Column {
  const dependents = withDependents(table, column === undefined ? [] : [column]);
  const loop = inputsOf({ formula }).find((input) => dependents.has(input));
  if (name === PI && inputsOf({ formula }).includes(PI))
    throw new InputError('A column that uses the number pi needs another name.');
  if (loop)
    throw new InputError(
      `${column} cannot be computed from ${loop === column ? 'itself' : `${loop}, which follows it`}.`,
    );
  if (readsOtherRows({ formula })) {
    const { time, group } = table.timeline ?? {};
    if ([time, group].some((own) => own !== undefined && dependents.has(own)))
      throw new InputError(`${column} sets the order in time, so it cannot hold a lag or a difference.`);
    checkTimesDiffer(table);
  }
  return computeColumn(table, name, formula);
}

export function defineColumn(project: Project, definition: Definition): Project {
  const { table } = project;
  const { column: old } = definition;
  const name = checkedName(table, definition.name, old);
  const column = definedColumn(table, { ...definition, name: old ?? name });
  if (old === undefined) return withTable(project, insertColumn(table, column));
  const filters = project.data.filters.filter(
    (filter) => filter.column !== old || columnNamed(table, old).kind === column.kind,
  );
  const changed = withTable(project, withColumn(table, column), { filters });
  return name === old ? changed : applyStep(changed, { step: 'renameColumn', column: old, to: name });
}
