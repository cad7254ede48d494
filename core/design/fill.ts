import {
  call,
  columnsIn,
  type Expression,
  literal,
  nodesOf,
  rewrite,
  unwrapped,
} from '../formula/expression';
import { variableLabel } from '../formula/label';
import { learnsFill } from '../formula/stand-ins';
import { InputError } from '../notice/notice';
import { mean } from '../numeric/sums';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { columnNamed } from '../table/table';

/** What stands in for a number's gaps on these rows, and how many it has. */
export function fillOf(column: Expression, { table, rows }: Data): { value: number; gaps: number } {
  return remember(fillOf, [columnNamed(table, columnsIn(column)[0]), rows], () => {
    const values = evaluate(column, table, rows);
    const present = new Float64Array(values.length);
    let count = 0;
    for (let i = 0; i < values.length; i++) if (values[i] === values[i]) present[count++] = values[i];
    if (!count)
      throw new InputError(
        `${variableLabel(column)} is missing in every row used, so it has no mean to fill its gaps with.`,
        column.span,
      );
    return { value: mean(present.subarray(0, count)), gaps: values.length - count };
  });
}

/** With each `fill(x)` as `fill(x, m)`, where m is the mean of x over the rows that have it. */
export const bindFills = (expression: Expression, data: Data): Expression =>
  rewrite(expression, (node) => {
    if (!learnsFill(node)) return node;
    const column = node.args[0].value;
    return call('fill', column, literal(fillOf(column, data).value));
  });

/** Only a column is filled, so that a value without a logarithm is never taken for a gap. */
export function checkFills(number: Expression): void {
  const fault = nodesOf(number).find(
    (node) => learnsFill(node) && unwrapped(node.args[0].value).type !== 'column',
  );
  if (fault)
    throw new InputError(
      'fill() takes a column. Put any arithmetic outside it, as in log(fill(x)).',
      fault.span,
    );
}
