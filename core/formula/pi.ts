import { columnsIn, type Expression, rewrite } from './expression';

export const PI = 'pi';

/** With `pi` as the number, unless a column has that name. */
export const withPi = (expression: Expression, isColumn: boolean): Expression =>
  isColumn || !columnsIn(expression).includes(PI)
    ? expression
    : rewrite(expression, (node) =>
        node.type === 'column' && node.name === PI
          ? { type: 'number', value: Math.PI, name: PI, span: node.span }
          : node,
      );
