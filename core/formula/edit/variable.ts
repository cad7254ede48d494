import {
  binary,
  call,
  columnRef,
  columnsIn,
  type Expression,
  type ExpressionOf,
  literal,
  numberIn,
  unwrapped,
} from '../expression';
import { readHinge } from '../hinge';
import { printExpression } from '../print';
import { isMadeInTime } from '../shifts';
import { indicatedColumn, learnsFill } from '../stand-ins';
import type { Formula } from '../terms';

export const TRANSFORMS = ['none', 'log', 'log10', 'sqrt', 'reciprocal'] as const;
export type Transform = (typeof TRANSFORMS)[number];

export const SCALINGS = ['none', 'center', 'scale', 'coded', 'factor'] as const;
export type Scaling = (typeof SCALINGS)[number];

/** A variable in layers, from the inside out: `I(center(log(x))^2)` is x, its log, centred, squared. */
export interface Layers {
  /** A column, or arithmetic that the builder does not look into, such as a change of units. */
  source: Expression;
  transform: Transform;
  scaling: Scaling;
  /** Of `coded(x, low, high)`. They hold only while the number inside is still `of`. */
  ends?: Record<'of' | 'low' | 'high', Expression>;
  power: number;
  /** The call to `poly`, `ns` or `hinge` around it all, if there is one. */
  basis?: ExpressionOf<'call'>;
}

function peel<Name extends string>(node: Expression, names: readonly Name[]): [Name | 'none', Expression] {
  const name = names.find((other) => node.type === 'call' && node.args.length === 1 && node.name === other);
  return name && node.type === 'call' ? [name, unwrapped(node.args[0].value)] : ['none', node];
}

export function peelTransform(expression: Expression): [Transform, Expression] {
  const node = unwrapped(expression);
  if (node.type === 'binary' && node.operator === '/' && printExpression(node.left) === '1')
    return ['reciprocal', unwrapped(node.right)];
  return peel(node, ['log', 'log10', 'sqrt'] as const);
}

export function layersOf(variable: Expression): Layers {
  let node = unwrapped(variable);
  let power = 1;
  const basis =
    node.type === 'call' && ['poly', 'ns', 'hinge'].includes(node.name) && node.args.length
      ? node
      : undefined;
  if (basis) node = unwrapped(basis.args[0].value);
  else if (node.type === 'binary' && node.operator === '^' && node.right.type === 'number') {
    if (Number.isInteger(node.right.value) && node.right.value > 1)
      [power, node] = [node.right.value, unwrapped(node.left)];
  }
  const [of, low, high] =
    node.type === 'call' && node.name === 'coded' ? node.args.map(({ value }) => unwrapped(value)) : [];
  const [scaling, scaled] = high ? (['coded', of] as const) : peel(node, SCALINGS.slice(1));
  const [transform, source] = peelTransform(scaled);
  return { source, transform, scaling, power, basis, ...(high && { ends: { of, low, high } }) };
}

/** Arithmetic needs `I()` to stand in a formula. */
const protect = (node: Expression): Expression =>
  node.type === 'column' || node.type === 'call' ? node : call('I', node);

export function transformed(source: Expression, transform: Transform): Expression {
  if (transform === 'none') return protect(source);
  return transform === 'reciprocal' ? call('I', binary(literal(1), '/', source)) : call(transform, source);
}

export function variableOf({ source, transform, scaling, ends, power, basis }: Layers): Expression {
  const inner = unwrapped(transformed(source, transform));
  if (scaling === 'factor') return call('factor', inner);
  const hasEnds = scaling === 'coded' && ends && printExpression(ends.of) === printExpression(inner);
  const base = scaling === 'none' ? inner : call(scaling, inner, ...(hasEnds ? [ends.low, ends.high] : []));
  if (basis) return { ...basis, args: [{ value: base }, ...basis.args.slice(1)] };
  return protect(power > 1 ? binary(base, '^', literal(power)) : base);
}

export const raised = (variable: Expression, power: number): Expression =>
  variableOf({ ...layersOf(variable), power, basis: undefined });

/** The one column that a variable is made from, if there is just one. */
export function columnOf(variable: Expression): string | undefined {
  const names = columnsIn(variable);
  return names.length === 1 ? names[0] : undefined;
}

/** The same for x, x² and center(x), which the builder changes together, but not for log(x) or factor(x). */
export function formOf(variable: Expression): string {
  const { source, transform, scaling } = layersOf(variable);
  return printExpression(
    variableOf({ source, transform, scaling: scaling === 'factor' ? scaling : 'none', power: 1 }),
  );
}

/** Whether a variable is made from this column alone and, if a form is given, is in that form. */
export const isFormOf = (variable: Expression, column: string, form?: string): boolean =>
  columnOf(variable) === column &&
  (form === undefined ? !isMadeInTime(variable) && !indicatedColumn(variable) : formOf(variable) === form);

/** A column as the model already treats it, so that a new term is centred or logged like the others. */
export function variableFor(formula: Formula, column: string, form?: string): Expression {
  const used = formula.terms.flat().find((variable) => isFormOf(variable, column, form));
  if (!used) return columnRef(column);
  const { power } = layersOf(used);
  return power > 1 || readHinge(used) ? raised(used, 1) : used;
}

export interface Units {
  add: number;
  multiply: number;
  divide: number;
}

export const ORIGINAL_UNITS: Units = { add: 0, multiply: 1, divide: 1 };

/** (x + add) × multiply / divide, without the steps that do nothing. */
export function inUnits(column: string, add: number, multiply: number, divide: number): Expression {
  let node = columnRef(column);
  if (add) node = binary(node, add > 0 ? '+' : '-', literal(Math.abs(add)));
  if (multiply !== 1) node = binary(node, '*', literal(multiply));
  return divide === 1 ? node : binary(node, '/', literal(divide));
}

/** The inverse of `inUnits`, for any column with numbers added, multiplied or divided in. */
export function unitsOf(source: Expression): Units | undefined {
  const node = unwrapped(source);
  if (node.type === 'column' || learnsFill(node)) return ORIGINAL_UNITS;
  if (node.type !== 'binary') return undefined;
  const isReversed = (node.operator === '+' || node.operator === '*') && numberIn(node.left) !== undefined;
  const number = numberIn(isReversed ? node.left : node.right);
  const units = unitsOf(isReversed ? node.right : node.left);
  if (!units || number === undefined) return undefined;
  const { add, multiply, divide } = units;
  if (node.operator === '*') return { ...units, multiply: multiply * number };
  if (node.operator === '/') return { ...units, divide: divide * number };
  if (node.operator !== '+' && node.operator !== '-') return undefined;
  return { ...units, add: add + ((node.operator === '+' ? number : -number) * divide) / multiply };
}
