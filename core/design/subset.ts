import { daysIn } from '../formula/date-literal';
import { binary, call, columnsIn, type Expression, literal, rewrite, unwrapped } from '../formula/expression';
import type { Kind } from '../formula/kind';
import { printExpression } from '../formula/print';
import { conjuncts, fixedValue, subsetOf } from '../formula/subset';
import { InputError } from '../notice/notice';
import { listText, suggestion } from '../notice/phrases';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { compile, evaluate } from '../table/evaluate';
import { filterRows, type RowSet } from '../table/rows';
import { columnNamed, findColumn, type Table } from '../table/table';
import { factorSource } from './factor';

/** Halved, so that a long list makes no deep expression. */
function anyOf(tests: readonly Expression[]): Expression {
  const half = tests.length >> 1;
  return half ? binary(anyOf(tests.slice(0, half)), '|', anyOf(tests.slice(half))) : tests[0];
}

/** Each text that is compared with a date column, as its day number. */
export const withDayNumbers = (condition: Expression, table: Table): Expression =>
  rewrite(condition, (node) => {
    if (node.type !== 'binary') return node;
    const isDate = (side: Expression): boolean =>
      side.type === 'column' && findColumn(table, side.name)?.kind === 'date';
    if (!isDate(node.left) && !isDate(node.right)) return node;
    return rewrite(node, (part) => {
      if (part.type !== 'text') return part;
      const days = daysIn(part.value);
      if (days === undefined)
        throw new InputError(`“${part.value}” is no date. Write one as "2024-03-31".`, part.span);
      return literal(days);
    });
  });

/** `a %in% c(x, y)` as comparisons. As in R, a missing value is in no list. */
const withoutLists = (condition: Expression): Expression =>
  rewrite(condition, (node) => {
    if (node.type !== 'binary' || node.operator !== '%in%') return node;
    const list = unwrapped(node.right);
    const values = list.type === 'call' && list.name === 'c' ? list.args.map(({ value }) => value) : [list];
    if (!values.length) throw new InputError('c() needs at least one value.', list.span);
    const isPresent: Expression = { type: 'unary', operator: '!', inner: call('is.na', node.left) };
    const tests = values.map((value) => ({ ...binary(node.left, '==', value), span: node.span }));
    return binary(isPresent, '&', anyOf(tests));
  });

/** Throws an InputError unless the model's `subset`, if it has one, is true or false of each row. */
export function checkSubset(kind: Kind | undefined, table: Table): void {
  const written = subsetOf(kind);
  if (!written) return;
  const condition = withoutLists(withDayNumbers(written, table));
  if (factorSource(condition, table)?.kind !== 'logical' || !columnsIn(condition).length)
    throw new InputError(
      `subset must be a condition on columns, such as sex == "F" or age >= 18, and ${printExpression(written)} is none.`,
      written.span,
    );
  compile(condition, table);
}

/** The rows of which a condition is true. One that it cannot be asked of, for a missing value, is not among them. */
export function rowsWhere(condition: Expression, { table, rows }: Data): RowSet {
  const columns = columnsIn(condition).map((name) => columnNamed(table, name));
  return remember(rowsWhere, [printExpression(condition), rows, ...columns], () => {
    const truths = evaluate(withoutLists(withDayNumbers(condition, table)), table, rows);
    return filterRows(rows, (_, i) => truths[i] === 1);
  });
}

/** A suggestion for the first level that a condition names and its column lacks. */
export function levelHint(condition: Expression, table: Table): string {
  const hints = conjuncts(condition).map((part) => {
    const fixed = fixedValue(part);
    if (fixed?.value.type !== 'text') return '';
    const column = columnNamed(table, fixed.column.name);
    if (column.kind !== 'categorical' || column.levels.includes(fixed.value.value)) return '';
    return suggestion(fixed.value.value, column.levels) || ` Its levels are ${listText(column.levels)}.`;
  });
  return hints.find(Boolean) ?? '';
}
