import { binary, call, columnRef, columnsIn, type Expression, literal, nodesOf } from '../formula/expression';
import { variableLabel } from '../formula/label';
import { printExpression } from '../formula/print';
import { InputError, type Notice } from '../notice/notice';
import { capitalized, counted, listText, noticeRows, rowsText } from '../notice/phrases';
import { remember } from '../runtime/remember';
import { boundsOf } from '../table/bounds';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { allRows, filterRows, intersectRows, rowSet, type RowSet, subtractRows } from '../table/rows';
import { columnNamed, type Table } from '../table/table';
import { factorSource } from './factor';
import { isScaling, learnsScaling } from './learn';
import type { Plan } from './plan';
import { readPolynomial } from './polynomial';

/** Rows that cannot be used, and a clause that says why, such as "x is missing". */
export interface Gap {
  reason: string;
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
function requirements(variable: Expression, table: Table): Expression[] {
  const value = factorSource(variable, table)?.expression ?? readPolynomial(variable)?.of ?? variable;
  if (!learnsScaling(value)) return [value];
  const scaled = nodesOf(value).flatMap((node) => (isScaling(node) ? [node.args[0].value] : []));
  return [...columnsIn(value).map(columnRef), ...scaled.filter((inner) => !learnsScaling(inner))];
}

function whyUndefined(expression: Expression): string {
  const label = variableLabel(expression);
  if (expression.type !== 'call' || !/^(log|log10|log2|sqrt)$/.test(expression.name))
    return `${label} is undefined`;
  const cause = expression.name === 'sqrt' ? 'negative' : 'zero or negative';
  return `${label} is undefined, as ${variableLabel(expression.args[0].value)} is ${cause}`;
}

/** The rows of `data` on which some of the variables have no value. A row may be in several gaps. */
export function gapsIn(variables: readonly Expression[], { table, rows }: Data): Gap[] {
  const gaps = new Map<string, RowSet>();
  const add = (reason: string, lost: RowSet): void => {
    const known = gaps.get(reason) ?? lost;
    if (lost.length)
      gaps.set(
        reason,
        known === lost ? lost : subtractRows(rows, subtractRows(subtractRows(rows, known), lost)),
      );
  };
  for (const expression of variables.flatMap((variable) => requirements(variable, table))) {
    const lost = intersectRows(undefinedRows(expression, table), rows);
    if (!lost.length) continue;
    let unexplained = lost;
    for (const name of columnsIn(expression)) {
      const missing = undefinedRows(columnRef(name), table);
      add(`${name} is missing`, intersectRows(missing, lost));
      unexplained = subtractRows(unexplained, missing);
    }
    add(whyUndefined(expression), unexplained);
  }
  return [...gaps].map(([reason, lost]) => ({ reason, rows: lost }));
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
      `Weights cannot be negative, but ${name} is in ${rowsText(subtractRows(negative, missing))}.`,
    );
  return notPositive.length ? [{ reason: `the weight ${name} is missing or zero`, rows: notPositive }] : [];
}

interface UsableRows {
  rows: RowSet;
  gaps: Gap[];
}

/** Those of `rows` on which the response and every term are defined. Models with the same gaps get the same RowSet. */
export function usableRows({ formula, variables, spec, table }: Plan, rows: RowSet): UsableRows {
  const gaps = gapsIn([formula.response, ...variables], { table, rows });
  if (spec.weights !== undefined) gaps.push(...weightGaps(spec.weights, { table, rows }));
  if (!gaps.length) return { rows, gaps };
  const usable = remember(usableRows, [rows, ...gaps.map((gap) => gap.rows)], () => {
    const isLost = new Uint8Array(table.rowCount);
    for (const gap of gaps) for (let i = 0; i < gap.rows.length; i++) isLost[gap.rows[i]] = 1;
    return filterRows(rows, (row) => !isLost[row]);
  });
  return { rows: usable, gaps };
}

export const gapsText = (gaps: readonly Gap[]): string =>
  gaps.length > 4
    ? listText(
        gaps.map(({ reason, rows }) => `${reason} in ${counted(rows.length, 'row')}`),
        6,
      )
    : gaps.map(({ reason, rows }) => `${reason} in ${rowsText(rows)}`).join('; ');

export function leftOutNotice({ rows, gaps }: UsableRows, offered: number): Notice[] {
  const lost = offered - rows.length;
  if (!lost) return [];
  return [
    {
      code: 'rows-left-out',
      message: `${capitalized(counted(lost, 'row'))} left out: ${gapsText(gaps)}.`,
      rows: noticeRows(rowSet(gaps.flatMap((gap) => noticeRows(gap.rows)))),
    },
  ];
}

export const withoutGaps = (rows: RowSet, gaps: readonly Gap[]): RowSet =>
  gaps.reduce((rest, gap) => subtractRows(rest, gap.rows), rows);
