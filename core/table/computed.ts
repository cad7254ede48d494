import { columnsIn } from '../formula/expression';
import { parseExpression } from '../formula/parse';
import { attempt, InputError, unlessRefused } from '../notice/notice';
import { computeColumn } from './compute-column';
import { withColumn } from './edit';
import { type Column, columnNamed, findColumn, type Table } from './table';

export const inputsOf = ({ formula }: Pick<Column, 'formula'>): string[] =>
  formula === undefined ? [] : columnsIn(parseExpression(formula));

/** The names given, and those of every computed column that follows them, directly or not. */
export function withDependents(table: Table, names: Iterable<string>): Set<string> {
  const found = new Set(names);
  const computed = table.columns.filter(({ formula }) => formula !== undefined);
  for (const name of found)
    for (const column of computed) if (inputsOf(column).includes(name)) found.add(column.name);
  return found;
}

/** The names given and, for computed columns, those that they are computed from: y gives log(y) away. */
export function withSources(table: Table, names: Iterable<string>): string[] {
  const found = new Set(names);
  for (const name of found) for (const input of inputsOf(findColumn(table, name) ?? {})) found.add(input);
  return [...found].filter((name) => findColumn(table, name));
}

/** Computes again, inputs first, each column of `table` whose inputs are not those that `before` had. */
export function refreshComputed(table: Table, before: Table): Table {
  let result = table;
  const seen = new Set<string>();
  const refresh = (column: Column | undefined): void => {
    if (column?.formula === undefined || seen.has(column.name)) return;
    const { name, formula } = column;
    seen.add(name);
    const inputs = inputsOf(column);
    for (const input of inputs) refresh(findColumn(table, input));
    const isCurrent = inputs.every((input) => findColumn(result, input) === findColumn(before, input));
    if (isCurrent && table.rowIds === before.rowIds) return;
    const computed = attempt(() => computeColumn(result, name, formula));
    if (computed instanceof InputError)
      throw new InputError(`The computed column ${name} could not follow this change. ${computed.message}`);
    result = withColumn(result, computed);
  };
  table.columns.forEach(refresh);
  return result;
}

/** Adds the old table's computed columns, each once its inputs are there. */
export function withComputed(fresh: Table, old: Table): Table {
  let table = fresh;
  for (let count = -1; count < table.columns.length;) {
    count = table.columns.length;
    old.columns.forEach(({ name, formula }, at) => {
      if (formula === undefined || findColumn(table, name)) return;
      if (!inputsOf({ formula }).every((input) => findColumn(table, input))) return;
      const column = unlessRefused(() => computeColumn(table, name, formula));
      if (column) table = { ...table, columns: table.columns.toSpliced(at, 0, column) };
    });
  }
  return table;
}

/** A column that the user may change. */
export function storedColumn(table: Table, name: string): Column {
  const column = columnNamed(table, name);
  if (column.formula === undefined) return column;
  throw new InputError(
    `${name} is computed as ${column.formula}. Edit its formula, or convert it to values first.`,
  );
}
