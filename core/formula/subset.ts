import { binary, call, type Expression, type ExpressionOf, unwrapped } from './expression';
import { type Kind, kindName, PLAIN_KIND, SUBSET } from './kind';
import { printExpression } from './print';

/** The condition in `lm(y ~ x, subset = sex == "F")`. */
export const subsetOf = (kind?: Kind): Expression | undefined =>
  kind?.settings.find(({ name }) => name === SUBSET)?.value;

/** The parts of a condition that `&` joins. */
export function conjuncts(condition?: Expression): Expression[] {
  if (!condition) return [];
  const node = unwrapped(condition);
  return node.type === 'binary' && node.operator === '&'
    ? [...conjuncts(node.left), ...conjuncts(node.right)]
    : [node];
}

/** With the condition that all of `parts` hold, or with none. */
export function withSubset(kind: Kind | undefined, parts: readonly Expression[]): Kind | undefined {
  const others = kind?.settings.filter(({ name }) => name !== SUBSET) ?? [];
  const own = parts.length ? [{ name: SUBSET, value: parts.reduce((a, b) => binary(a, '&', b)) }] : [];
  const settings = [...others, ...own];
  return settings.length || kindName(kind) !== PLAIN_KIND ? { name: kindName(kind), settings } : undefined;
}

/** The same for conditions that differ only in spelling, or in the order of their parts. */
export const subsetKey = (kind?: Kind): string =>
  JSON.stringify(
    conjuncts(subsetOf(kind))
      .map((part) => printExpression(part))
      .sort(),
  );

export const isAmong = (column: Expression, values: readonly Expression[]): Expression =>
  values.length === 1 ? binary(column, '==', values[0]) : binary(column, '%in%', call('c', ...values));

function isConstant(node: Expression): boolean {
  return node.type === 'unary' ? isConstant(node.inner) : node.type === 'text' || node.type === 'number';
}

/** Of a part such as `sex == "F"`. */
export function fixedValue(
  part: Expression,
): { column: ExpressionOf<'column'>; value: Expression } | undefined {
  if (part.type !== 'binary' || part.operator !== '==') return undefined;
  return part.left.type === 'column' && isConstant(part.right)
    ? { column: part.left, value: part.right }
    : undefined;
}

/** The columns that a subset holds at one value, so that they can be no term. */
export const fixedColumns = (kind?: Kind): string[] =>
  conjuncts(subsetOf(kind)).flatMap((part) => fixedValue(part)?.column.name ?? []);

const SIGNS: Partial<Record<string, string>> = {
  '==': '=',
  '!=': '≠',
  '<=': '≤',
  '>=': '≥',
  '<': '<',
  '>': '>',
};

/** A condition as people write it: "sex = F and age ≥ 18". */
export function conditionLabel(condition: Expression): string {
  const node = unwrapped(condition);
  if (node.type === 'text') return node.value;
  if (node.type !== 'binary') return printExpression(node, (name) => name);
  const { operator, left, right } = node;
  if (operator === '|') return `${conditionLabel(left)} or ${conditionLabel(right)}`;
  if (operator === '&')
    return conjuncts(node)
      .map((part) =>
        part.type === 'binary' && part.operator === '|' ? `(${conditionLabel(part)})` : conditionLabel(part),
      )
      .join(' and ');
  if (operator === '%in%' && right.type === 'call')
    return `${conditionLabel(left)} is one of ${right.args.map(({ value }) => conditionLabel(value)).join(', ')}`;
  const sign = SIGNS[operator];
  return sign
    ? `${conditionLabel(left)} ${sign} ${conditionLabel(right)}`
    : printExpression(node, (name) => name);
}

/** " where sex = F", or nothing for a model of all the rows. */
export function whereLabel(kind?: Kind): string {
  const condition = subsetOf(kind);
  return condition ? ` where ${conditionLabel(condition)}` : '';
}
