import { type Expression, unwrapped } from '../formula/expression';
import { FUNCTIONS, TURNING } from './arithmetic';
import { columnNamed, type Table } from './table';

type Bounds = [number, number];
const UNKNOWN: Bounds = [NaN, NaN];

const spanning = (...values: number[]): Bounds => [Math.min(...values), Math.max(...values)];
const holdsZero = ([min, max]: Bounds): boolean => !(min > 0 || max < 0);

/** Interval arithmetic on the columns' extents: every row's value lies within the result. NaN where that cannot be told. */
export function boundsOf(expression: Expression, table: Table): Bounds {
  const node = unwrapped(expression);
  if (node.type === 'number') return [node.value, node.value];
  if (node.type === 'column') {
    const column = columnNamed(table, node.name, node.span);
    return column.kind === 'categorical' || column.extent.missing
      ? UNKNOWN
      : [column.extent.min, column.extent.max];
  }
  if (node.type === 'call') {
    const rising = !TURNING.includes(node.name) && node.args.length === 1 && FUNCTIONS.get(node.name);
    return rising ? spanning(...boundsOf(node.args[0].value, table).map(rising)) : UNKNOWN;
  }
  if (node.type !== 'binary') return UNKNOWN;
  const [left, right] = [boundsOf(node.left, table), boundsOf(node.right, table)];
  const corners = (operation: (a: number, b: number) => number): number[] =>
    left.flatMap((a) => right.map((b) => operation(a, b)));
  switch (node.operator) {
    case '+':
      return spanning(...corners((a, b) => a + b));
    case '-':
      return spanning(...corners((a, b) => a - b));
    case '*':
      return spanning(...corners((a, b) => a * b));
    case '/':
      return holdsZero(right) ? UNKNOWN : spanning(...corners((a, b) => a / b));
    case '^': {
      const isWholePower = right[0] === right[1] && Number.isInteger(right[0]) && right[0] > 0;
      if (!(left[0] > 0) && !isWholePower) return UNKNOWN;
      return spanning(...corners((a, b) => a ** b), ...(holdsZero(left) ? [0] : []));
    }
    default:
      return UNKNOWN;
  }
}
