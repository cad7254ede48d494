import { DATE_PARTS } from './date-parts';
import { type Expression, type ExpressionOf, nodesOf, rewrite } from './expression';
import { printExpression } from './print';

export const SHIFTS = ['lag', 'diff'] as const;

/** Whether this reads other rows than its own. */
const isShift = (node: Expression): node is ExpressionOf<'call'> =>
  node.type === 'call' && SHIFTS.some((name) => name === node.name);

/** With each `lag()` and `diff()` as a column of its own, which is named, and prints, as it was written. */
export const withShiftsAsColumns = (expression: Expression): Expression =>
  nodesOf(expression).some(isShift)
    ? rewrite(expression, (node) =>
        isShift(node) ? { type: 'column', name: printExpression(node), shift: node, span: node.span } : node,
      )
    : expression;

/** The outermost calls of `lag()` and `diff()`. */
export const shiftsIn = (...expressions: readonly Expression[]): ExpressionOf<'call'>[] =>
  expressions
    .flatMap((expression) => nodesOf(withShiftsAsColumns(expression)))
    .flatMap((node) => (node.type === 'column' && node.shift ? [node.shift] : []));

/** Whether it is a lag, a difference, a wave or a part of a date, and so is no mere form of its column. */
export const isMadeInTime = (expression: Expression): boolean =>
  nodesOf(expression).some(
    (node) =>
      node.type === 'call' && [...SHIFTS, ...DATE_PARTS, 'sin', 'cos'].some((name) => name === node.name),
  );
