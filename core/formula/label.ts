import { type Expression, nodesOf, rewrite, unwrapped } from './expression';
import { printExpression } from './print';
import { isLump, learnsFill } from './stand-ins';
import type { Term } from './terms';

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

export const superscript = (power: number): string =>
  String(power).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);

/** A variable as people write it: `x²` for `I(x^2)`, a factor by its column, and names without backticks. */
export function variableLabel(variable: Expression): string {
  const node = unwrapped(variable);
  if (node.type === 'call' && node.name === 'factor' && node.args[0])
    return variableLabel(node.args[0].value);
  if (learnsFill(node) || isLump(node)) return variableLabel(node.args[0].value);
  if (node.type === 'binary' && node.operator === '^' && node.right.type === 'number') {
    const base = unwrapped(node.left);
    const text = variableLabel(base);
    if (Number.isInteger(node.right.value) && node.right.value > 0)
      return (
        (base.type === 'column' || base.type === 'call' ? text : `(${text})`) + superscript(node.right.value)
      );
  }
  return printExpression(node, (name) => name);
}

export const termLabel = (term: Term): string => term.map(variableLabel).join(' × ');

/** What to call columns, by their names. */
export type Labels = ReadonlyMap<string, string>;

/** With each column under its label. It is only for showing, as no table has such columns. */
export const relabelled = (expression: Expression, labels: Labels): Expression =>
  labels.size
    ? rewrite(expression, (node) => {
        if (node.type !== 'column') return node;
        return node.shift
          ? relabelled(node.shift, labels)
          : { ...node, name: labels.get(node.name) ?? node.name };
      })
    : expression;

/** `coded(x)` for `coded(x, 80, 90)`, whose ends the formula and the equation give. It too is only for showing. */
export const withoutEnds = (expression: Expression): Expression =>
  rewrite(expression, (node) =>
    node.type === 'call' && node.name === 'coded' ? { ...node, args: node.args.slice(0, 1) } : node,
  );

/** Without its `I()`, a sum, a product or a condition would read as several terms. */
function variableAsTreated(variable: Expression): string {
  const node = unwrapped(variable);
  const text = printExpression(node, (name) => name);
  if (node.type === 'unary' || (node.type === 'binary' && !['/', '^'].includes(node.operator)))
    return `I(${text})`;
  return nodesOf(node).some((part) => learnsFill(part) || isLump(part)) ? text : variableLabel(variable);
}

/** As `termLabel`, but with any `fill()` or `lump()` kept, for where it stands in a formula. */
export const termAsTreated = (term: Term): string => term.map(variableAsTreated).join(' × ');
