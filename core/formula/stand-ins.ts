import {
  call,
  columnRef,
  type Expression,
  type ExpressionOf,
  nodesOf,
  rewrite,
  unwrapped,
} from './expression';

// fill(x) gives a stand-in to a column's gaps, and lump(g) to its rare and unseen levels.

/** `lump(g)` keeps the levels that have at least this many fitting rows. */
export const USUAL_LEAST_ROWS = 5;

export const isFill = (node: Expression): node is ExpressionOf<'call'> & { name: 'fill' } =>
  node.type === 'call' && node.name === 'fill' && node.args.length > 0;

/** `fill(x, 0)` names its own stand-in, and so is plain arithmetic. */
export const learnsFill = (node: Expression): node is ExpressionOf<'call'> & { name: 'fill' } =>
  isFill(node) && node.args.length === 1;

export const isLump = (node: Expression): node is ExpressionOf<'call'> & { name: 'lump' } =>
  node.type === 'call' && node.name === 'lump' && node.args.length > 0;

/** What it is on a row that needs no stand-in. */
export const withoutStandIns = (expression: Expression): Expression =>
  rewrite(expression, (node) => (isFill(node) || isLump(node) ? node.args[0].value : node));

export const withoutLearnedFills = (expression: Expression): Expression =>
  rewrite(expression, (node) => (learnsFill(node) ? node.args[0].value : node));

/** The columns that are filled with something learned, once each. */
export function filledColumns(...variables: readonly Expression[]): string[] {
  const filled = variables.flatMap((variable) => nodesOf(variable).filter(learnsFill));
  const columns = filled.flatMap((node) => nodesOf(node).filter((inner) => inner.type === 'column'));
  return [...new Set(columns.map(({ name }) => name))];
}

export const gapIndicator = (column: string): Expression => call('is.na', columnRef(column));

/** The column of a variable `is.na(x)`. */
export function indicatedColumn(variable: Expression): string | undefined {
  const node = unwrapped(variable);
  const inner = node.type === 'call' && node.name === 'is.na' ? node.args.at(0)?.value : undefined;
  return inner?.type === 'column' ? inner.name : undefined;
}

/** Whether a variable is the `is.na(x)` that goes with a `fill(x)` among the others. */
export function marksFilledGaps(variable: Expression, variables: readonly Expression[]): boolean {
  const column = indicatedColumn(variable);
  return column !== undefined && filledColumns(...variables).includes(column);
}
