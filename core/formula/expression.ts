import type { Span } from '../notice/notice';

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '^';
export type ComparisonOperator = '<' | '<=' | '>' | '>=' | '==' | '!=';
export type Operator = ArithmeticOperator | ComparisonOperator | '&' | '|' | ':' | '%in%';

interface Argument {
  name?: string;
  value: Expression;
}

/** What a summary such as `rank()` has taken from the data. */
export interface Learned {
  /** What it reads in a row. One that has `levels` is a column of categories, read as a place among them. */
  inputs: Expression[];
  levels: (readonly string[] | undefined)[];
  valueAt: (inputs: readonly number[]) => number;
}

interface Call {
  type: 'call';
  name: string;
  args: Argument[];
  learned?: Learned;
  span?: Span;
}

/** R's expressions. Whether `+` adds numbers or joins terms depends on where it stands. */
export type Expression = { span?: Span } &
  /** `name` is how a constant such as pi is written. */
  (
    | { type: 'number'; value: number; name?: string }
    | { type: 'logical'; value: boolean }
    | { type: 'text'; value: string }
    /** `shift` is the call of `lag()` or `diff()` that it stands for. */
    | { type: 'column'; name: string; shift?: Call }
    | { type: 'dot' }
    | { type: 'group'; inner: Expression }
    | { type: 'unary'; operator: '-' | '+' | '!'; inner: Expression }
    | { type: 'binary'; operator: Operator; left: Expression; right: Expression }
    | Call
  );

export type ExpressionOf<Type extends Expression['type']> = Extract<Expression, { type: Type }>;

export const columnRef = (name: string): Expression => ({ type: 'column', name });
export const literal = (value: number): Expression => ({ type: 'number', value });
export const call = (name: string, ...values: Expression[]): Expression => ({
  type: 'call',
  name,
  args: values.map((value) => ({ value })),
});
export const binary = (left: Expression, operator: Operator, right: Expression): Expression => ({
  type: 'binary',
  operator,
  left,
  right,
});

export function childrenOf(expression: Expression): Expression[] {
  if (expression.type === 'binary') return [expression.left, expression.right];
  if (expression.type === 'call') return expression.args.map(({ value }) => value);
  return 'inner' in expression ? [expression.inner] : [];
}

/** Every node, each after its children. */
export function nodesOf(expression: Expression, nodes: Expression[] = []): Expression[] {
  for (const child of childrenOf(expression)) nodesOf(child, nodes);
  nodes.push(expression);
  return nodes;
}

/** The length of the longest path to a leaf, found without recursion. */
export function depthOf(expression: Expression): number {
  let depth = 0;
  for (let level = [expression]; level.length; level = level.flatMap(childrenOf)) depth++;
  return depth;
}

/** Rebuilds an expression from the leaves up, passing each rebuilt node through `change`. */
export function rewrite(expression: Expression, change: (node: Expression) => Expression): Expression {
  const below = (child: Expression): Expression => rewrite(child, change);
  if (expression.type === 'binary')
    return change({ ...expression, left: below(expression.left), right: below(expression.right) });
  if (expression.type === 'call')
    return change({
      ...expression,
      args: expression.args.map((arg) => ({ ...arg, value: below(arg.value) })),
    });
  return change('inner' in expression ? { ...expression, inner: below(expression.inner) } : expression);
}

/** The names of the columns that an expression reads, once each. */
export function columnsIn(...expressions: readonly Expression[]): string[] {
  const nodes = expressions.flatMap((expression) => nodesOf(expression));
  return [...new Set(nodes.flatMap((node) => (node.type === 'column' ? [node.name] : [])))];
}

/** Without the brackets and `I()` around it, which change no value. */
export function unwrapped(expression: Expression): Expression {
  if (expression.type === 'group') return unwrapped(expression.inner);
  const isIdentity = expression.type === 'call' && expression.name === 'I' && expression.args.length === 1;
  return isIdentity ? unwrapped(expression.args[0].value) : expression;
}

/** A number as it is written, with its sign. */
export function numberIn(expression: Expression): number | undefined {
  const node = unwrapped(expression);
  if (node.type === 'number') return node.value;
  const inner = node.type === 'unary' && node.operator === '-' ? numberIn(node.inner) : undefined;
  return inner === undefined ? undefined : -inner;
}
