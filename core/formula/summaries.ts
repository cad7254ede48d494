import { type Expression, type ExpressionOf, literal, nodesOf, rewrite } from './expression';

/** Each gives one figure for a whole column, or for each group. */
export const STATISTICS = ['mean', 'sd', 'min', 'max', 'sum'] as const;
export const SUMMARIES: readonly string[] = [...STATISTICS, 'rank', 'cut'];

/** Whether this learns from a whole column. */
export const isSummary = (node: Expression): node is ExpressionOf<'call'> =>
  node.type === 'call' && SUMMARIES.includes(node.name);

export const summariesIn = (expression: Expression): ExpressionOf<'call'>[] =>
  nodesOf(expression).filter(isSummary);

/** With `Inf` among the breaks of `cut()` as a number. Elsewhere it could only be a column. */
export const withOpenEnds = (expression: Expression): Expression =>
  rewrite(expression, (node) =>
    node.type === 'call' && node.name === 'c'
      ? rewrite(node, (end) => (end.type === 'column' && end.name === 'Inf' ? literal(Infinity) : end))
      : node,
  );

/** What is left to read in a row once the statistics are known: of `mean(x, by = g)`, only g. */
export const ownRowPart = (expression: Expression): Expression =>
  rewrite(withOpenEnds(expression), (node) =>
    node.type === 'call' && STATISTICS.some((name) => name === node.name)
      ? { ...node, args: node.args.slice(1) }
      : node,
  );

/** Without the groups, which say where a summary is taken but not of what. */
export const withoutGroups = (expression: Expression): Expression =>
  rewrite(expression, (node) =>
    isSummary(node) ? { ...node, args: node.args.filter(({ name }) => name !== 'by') } : node,
  );
