import type { Kind } from '../formula/kind';
import {
  binary,
  call,
  childrenOf,
  columnRef,
  columnsIn,
  type Expression,
  literal,
  nodesOf,
} from '../formula/expression';
import { groupColumns } from '../formula/grouping';
import { variableLabel } from '../formula/label';
import { printExpression } from '../formula/print';
import { filledColumns, learnsFill, withoutLearnedFills } from '../formula/stand-ins';
import { subsetOf } from '../formula/subset';
import { InputError } from '../notice/notice';
import { firstRowsText } from '../notice/phrases';
import { remember } from '../runtime/remember';
import { boundsOf } from '../table/bounds';
import { hasSummary } from '../table/computed';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { allRows, filterRows, intersectRows, type RowSet, subtractRows } from '../table/rows';
import { columnNamed, type Table } from '../table/table';
import type { FactorVariable } from './encoding';
import { factorSource } from './factor';
import { isScaling, learnsScaling } from './learn';
import type { Plan } from './plan';
import { readBasis } from './bases/bases';
import { rowsWhere } from './subset';

/** Why a row cannot be fitted or predicted. */
export type GapCause =
  | { kind: 'missing' | 'no-weight'; column: string; summary?: string }
  | { kind: 'undefined' | 'outside-subset'; expression: Expression }
  | { kind: 'unseen-levels'; factor: string; levels: readonly string[] }
  | { kind: 'unseen-cells'; factors: readonly FactorVariable[]; cells: readonly number[] }
  | { kind: 'no-inverse'; response: string }
  | { kind: 'not-estimable' };

export interface Gap {
  cause: GapCause;
  rows: RowSet;
}

const NONE = allRows(0);

/** The table's rows on which an expression has no finite value. */
function undefinedRows(expression: Expression, table: Table): RowSet {
  const columns = columnsIn(expression).map((name) => columnNamed(table, name));
  return remember(undefinedRows, [printExpression(expression), ...columns], () => {
    const [column] = columns;
    const every = allRows(table.rowCount);
    if (expression.type === 'column' && column.kind === 'categorical')
      return column.codes.includes(-1) ? filterRows(every, (row) => column.codes[row] < 0) : NONE;
    if (boundsOf(expression, table).every(Number.isFinite)) return NONE;
    const values = evaluate(expression, table);
    return filterRows(every, (row) => values[row] !== values[row]);
  });
}

/** The arithmetic that must be defined on a row before anything can be learned from it. */
function beforeScaling(value: Expression): Expression[] {
  if (!learnsScaling(value)) return [value];
  const scaled = nodesOf(value).flatMap((node) => (isScaling(node) ? [node.args[0].value] : []));
  return [...columnsIn(value).map(columnRef), ...scaled.filter((inner) => !learnsScaling(inner))];
}

/** The largest parts of some arithmetic that read a column but hold no `fill()`. */
function unfilledParts(node: Expression): Expression[] {
  if (learnsFill(node) || !columnsIn(node).length) return [];
  return filledColumns(node).length ? childrenOf(node).flatMap(unfilledParts) : [node];
}

/** What a variable needs to be defined on a row, unless that lacks one of the `filled` columns. */
function requirements(variable: Expression, table: Table): { expression: Expression; filled: string[] }[] {
  const value = factorSource(variable, table)?.expression ?? readBasis(variable)?.of ?? variable;
  const filled = filledColumns(variable);
  const own = beforeScaling(withoutLearnedFills(value)).map((expression) => ({ expression, filled }));
  const others = filledColumns(value).length ? unfilledParts(value).flatMap(beforeScaling) : [];
  return [...own, ...others.map((expression) => ({ expression, filled: [] }))];
}

/** The rows of `data` on which some of the variables have no value. A row may be in several gaps. */
export function gapsIn(variables: readonly Expression[], { table, rows }: Data): Gap[] {
  const gaps = new Map<string, Gap>();
  const add = (key: string, cause: GapCause, lost: RowSet): void => {
    if (!lost.length) return;
    const known = gaps.get(key)?.rows ?? lost;
    gaps.set(key, {
      cause,
      rows: known === lost ? lost : subtractRows(rows, subtractRows(subtractRows(rows, known), lost)),
    });
  };
  for (const { expression, filled } of variables.flatMap((variable) => requirements(variable, table))) {
    const lost = filled.reduce(
      (rest, name) => subtractRows(rest, undefinedRows(columnRef(name), table)),
      intersectRows(undefinedRows(expression, table), rows),
    );
    if (!lost.length) continue;
    let unexplained = lost;
    for (const name of columnsIn(expression)) {
      const missing = undefinedRows(columnRef(name), table);
      const column = columnNamed(table, name);
      const summary = hasSummary(column) && { summary: column.formula };
      add(`missing ${name}`, { kind: 'missing', column: name, ...summary }, intersectRows(missing, lost));
      unexplained = subtractRows(unexplained, missing);
    }
    add(`undefined ${variableLabel(expression)}`, { kind: 'undefined', expression }, unexplained);
  }
  return [...gaps.values()];
}

function weightGaps(name: string, data: Data): Gap[] {
  const weight = columnRef(name);
  const [missing, notPositive, negative] = [
    weight,
    binary(literal(1), '/', call('sqrt', weight)),
    call('sqrt', weight),
  ].map((test) => intersectRows(undefinedRows(test, data.table), data.rows));
  if (negative.length > missing.length)
    throw new InputError(
      `Weights cannot be negative, but ${name} is in ${firstRowsText(subtractRows(negative, missing))}.`,
    );
  return notPositive.length ? [{ cause: { kind: 'no-weight', column: name }, rows: notPositive }] : [];
}

export interface UsableRows {
  rows: RowSet;
  gaps: Gap[];
}

/** The rows of `data` that a model of this kind is about, and a Gap for any others. */
export function withinSubset(kind: Kind | undefined, data: Data): UsableRows {
  const expression = subsetOf(kind);
  const rows = expression ? rowsWhere(expression, data) : data.rows;
  if (!expression || rows.length === data.rows.length) return { rows: data.rows, gaps: [] };
  return {
    rows,
    gaps: [{ cause: { kind: 'outside-subset', expression }, rows: subtractRows(data.rows, rows) }],
  };
}

/** Those of the offered rows that are in the model's subset, and on which the response and every term are defined. Models with the same gaps get the same RowSet. */
export function usableRows({ formula, needed, spec, table }: Plan, offered: RowSet): UsableRows {
  const { rows, gaps: outside } = withinSubset(formula.kind, { table, rows: offered });
  const gaps = gapsIn([formula.response, ...needed, ...groupColumns(formula).map(columnRef)], {
    table,
    rows,
  });
  if (spec.weights !== undefined) gaps.push(...weightGaps(spec.weights, { table, rows }));
  if (!gaps.length) return { rows, gaps: outside };
  const usable = remember(usableRows, [rows, ...gaps.map((gap) => gap.rows)], () => {
    const isLost = new Uint8Array(table.rowCount);
    for (const gap of gaps) for (let i = 0; i < gap.rows.length; i++) isLost[gap.rows[i]] = 1;
    return filterRows(rows, (row) => !isLost[row]);
  });
  return { rows: usable, gaps: [...outside, ...gaps] };
}

export const withoutGaps = (rows: RowSet, gaps: readonly Gap[]): RowSet =>
  gaps.reduce((rest, gap) => subtractRows(rest, gap.rows), rows);
