import { columnsIn, type Expression, literal, rewrite } from '../formula/expression';
import { parseExpression } from '../formula/parse';
import { PI } from '../formula/pi';
import { printExpression } from '../formula/print';
import { shiftsIn } from '../formula/shifts';
import { ownRowPart, summariesIn, withOpenEnds } from '../formula/summaries';
import { attempt, InputError, unlessRefused } from '../notice/notice';
import { computeColumn } from './compute-column';
import { withColumn } from './edit';
import { summarizesResponse } from './summaries/leaks';
import { type Column, columnNamed, columnNames, findColumn, type Table } from './table';

/** `pi` is among them even where it is only the number. */
export const inputsOf = ({ formula }: Pick<Column, 'formula'>): string[] =>
  formula === undefined ? [] : columnsIn(withOpenEnds(parseExpression(formula)));

const columnsAmong = (table: Table, names: string[]): string[] =>
  names.filter((name) => name !== PI || findColumn(table, name));

/** Whether it has a mean, a rank or the like in it. */
export const hasSummary = ({ formula }: Pick<Column, 'formula'>): boolean =>
  formula !== undefined && summariesIn(parseExpression(formula)).length > 0;

/** The inputs that a new row must have: not those that are only averaged or summed. */
const newRowInputs = (table: Table, formula: string): string[] =>
  columnsAmong(table, columnsIn(ownRowPart(parseExpression(formula))));

/** Whether it has a lag or a difference in it, and so does not follow from its own row. */
export const readsOtherRows = ({ formula }: Pick<Column, 'formula'>): boolean =>
  formula !== undefined && shiftsIn(parseExpression(formula)).length > 0;

/** The inputs that set a column's value row by row. A lag has none: it is varied, and typed in, on its own. */
export const ownRowInputs = (table: Table, column: Column): string[] =>
  column.formula === undefined || readsOtherRows(column) ? [] : newRowInputs(table, column.formula);

/** With the time and the groups, for a lag or a difference. */
export const everyInput = (table: Table, column: Column): string[] =>
  [
    columnsAmong(table, inputsOf(column)),
    ...(table.timeline && readsOtherRows(column) ? [table.timeline.time, table.timeline.group ?? []] : []),
  ].flat();

/** The names given and what is computed from them in the same row. lag(y) does not give y away, but diff(y) does. */
export function withSameRowDependents(table: Table, names: Iterable<string>): Set<string> {
  const withoutLags = (node: Expression): Expression =>
    node.type === 'call' && node.name === 'lag' ? literal(0) : node;
  const columns = table.columns.map((column) =>
    column.formula && readsOtherRows(column)
      ? { ...column, formula: printExpression(rewrite(parseExpression(column.formula), withoutLags)) }
      : column,
  );
  const given = [...names];
  // A group's mean gives y away even when it is lagged.
  const pooled = columnNames(table).filter((name) =>
    given.some((own) => summarizesResponse(table, name, [own])),
  );
  return withDependents({ ...table, columns }, [...given, ...pooled]);
}

/** The names given, and those of every computed column that follows them, directly or not. */
export function withDependents(table: Table, names: Iterable<string>): Set<string> {
  const found = new Set(names);
  const computed = table.columns.filter(({ formula }) => formula !== undefined);
  for (const name of found)
    for (const column of computed) if (inputsOf(column).includes(name)) found.add(column.name);
  return found;
}

/** Only for tracing what gives what away: a column that was converted to values has its formula back. */
export const withFormerFormulas = (table: Table): Table => ({
  ...table,
  columns: table.columns.map((column) => ({ ...column, formula: column.formula ?? column.formerFormula })),
});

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
    const inputs = everyInput(table, column);
    for (const input of inputs) refresh(findColumn(table, input));
    const isCurrent = inputs.every((input) => findColumn(result, input) === findColumn(before, input));
    const isRetimed = table.timeline !== before.timeline && readsOtherRows(column);
    const isReheld = table.heldIds !== before.heldIds && hasSummary(column);
    if (isCurrent && !isRetimed && !isReheld && table.rowIds === before.rowIds) return;
    const computed = attempt(() => computeColumn(result, name, formula));
    if (computed instanceof InputError)
      throw new InputError(`The computed column ${name} could not follow this change. ${computed.message}`);
    result = withColumn(result, computed);
  };
  table.columns.forEach(refresh);
  return result;
}

/** `columns`, with `column` after the nearest of them that stood before position `at` in the old table. */
export function besideItsNeighbour(
  columns: readonly Column[],
  column: Column,
  old: Table,
  at: number,
): Column[] {
  const places = new Map(columns.map(({ name }, place) => [name, place]));
  const before = old.columns.slice(0, at).flatMap(({ name }) => places.get(name) ?? []);
  return columns.toSpliced((before.at(-1) ?? -1) + 1, 0, column);
}

/**
 * Adds the old table's computed columns, each once its inputs are there. Means, ranks and breaks are those of `data`,
 * or with 'own' those of the fresh rows.
 */
export function withComputed(fresh: Table, old: Table, data: Table | 'own' = old): Table {
  let table = fresh;
  for (let count = -1; count < table.columns.length;) {
    count = table.columns.length;
    old.columns.forEach(({ name, formula }, at) => {
      if (formula === undefined || findColumn(table, name)) return;
      if (!newRowInputs(old, formula).every((input) => findColumn(table, input))) return;
      const column = unlessRefused(() => computeColumn(table, name, formula, data === 'own' ? table : data));
      if (column) table = { ...table, columns: besideItsNeighbour(table.columns, column, old, at) };
    });
  }
  return table;
}

/** With its values as they stand, no longer following its formula. */
export const asValues = (column: Column): Column => ({
  ...column,
  formula: undefined,
  formerFormula: column.formula ?? column.formerFormula,
});

/** A column that the user may change. */
export function storedColumn(table: Table, name: string): Column {
  const column = columnNamed(table, name);
  if (column.formula === undefined) return column;
  throw new InputError(
    `${name} is computed as ${column.formula}. Edit its formula, or convert it to values first.`,
  );
}
