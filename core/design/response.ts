import { binary, type Expression, literal, unwrapped } from '../formula/expression';
import { type Labels, relabelled, variableLabel } from '../formula/label';
import { parseExpression } from '../formula/parse';
import { printExpression } from '../formula/print';
import { findColumn, type Table } from '../table/table';
import { constantValue, withoutLearning } from './learn';

/** slope × value + offset. */
export interface Line {
  slope: number;
  offset: number;
}

/** How the modelled z follows from y: z = outer(g(inner(y))), where g is a power, or the logarithm for power 0. */
export interface ResponseScale {
  /** y itself: usually a column. Models with the same `key` can be compared. */
  base: Expression;
  key: string;
  label: string;
  inner: Line;
  power: number;
  outer: Line;
}

const UNCHANGED: Line = { slope: 1, offset: 0 };
const LOG_SLOPES = new Map([
  ['log', 1],
  ['log10', Math.LOG10E],
  ['log2', Math.LOG2E],
]);

export { constantValue };

/** Takes linear steps such as `1.8 * x + 32` off the outside of an expression. */
export function peelLine(expression: Expression): { line: Line; rest: Expression } {
  const node = unwrapped(expression);
  const around = (inner: Expression, slope: number, offset: number): { line: Line; rest: Expression } => {
    const { line, rest } = peelLine(inner);
    return { line: { slope: slope * line.slope, offset: slope * line.offset + offset }, rest };
  };
  if (node.type === 'unary' && node.operator !== '!')
    return around(node.inner, node.operator === '-' ? -1 : 1, 0);
  if (node.type === 'binary' && ['+', '-', '*', '/'].includes(node.operator)) {
    const { operator, left, right } = node;
    const [a, b] = [constantValue(left), constantValue(right)];
    const sign = operator === '-' ? -1 : 1;
    if (operator === '+' || operator === '-') {
      if (b === b) return around(left, 1, sign * b);
      if (a === a) return around(right, sign, a);
    }
    if (operator === '*' && (a || b)) return around(a ? right : left, a || b, 0);
    if (operator === '/' && b) return around(left, 1 / b, 0);
  }
  return { line: UNCHANGED, rest: node };
}

/** The expression as factor × g(of), if it is a logarithm or a power. */
export function peelPower(node: Expression): { of: Expression; power: number; factor: number } | undefined {
  if (node.type === 'call' && node.args.length) {
    const [of, base] = node.args.map(({ value }) => value);
    const factor =
      base && node.name === 'log' ? 1 / Math.log(constantValue(base)) : LOG_SLOPES.get(node.name);
    if (factor && LOG_SLOPES.has(node.name)) return { of, power: 0, factor };
    if (node.name === 'sqrt') return { of, power: 0.5, factor: 1 };
    if (node.name === 'log1p') return { of: binary(of, '+', literal(1)), power: 0, factor: 1 };
  }
  if (node.type !== 'binary' || !['^', '/'].includes(node.operator)) return undefined;
  const [a, b] = [constantValue(node.left), constantValue(node.right)];
  if (node.operator === '^' && b) return { of: node.left, power: b, factor: 1 };
  if (node.operator !== '/' || !a) return undefined;
  const below = peelPower(unwrapped(node.right));
  return below?.power
    ? { of: below.of, power: -below.power, factor: a / below.factor }
    : { of: node.right, power: -1, factor: a };
}

/** A whole power of values of either sign cannot be undone. */
function reachesBelowZero(base: Expression, { slope, offset }: Line, table: Table): boolean {
  const column = base.type === 'column' ? findColumn(table, base.name) : undefined;
  if (!column || column.kind === 'categorical') return false;
  return slope * (slope > 0 ? column.extent.min : column.extent.max) + offset < 0;
}

const named = (base: Expression): Pick<ResponseScale, 'base' | 'key' | 'label'> => ({
  base,
  key: printExpression(base),
  label: variableLabel(base),
});

/** For a response that is modelled as it stands, whatever arithmetic made it. */
export const unchangedScale = (response: Expression): ResponseScale => ({
  ...named(unwrapped(response)),
  inner: UNCHANGED,
  power: 1,
  outer: UNCHANGED,
});

function readScale(response: Expression, table: Table): ResponseScale {
  const { line: outer, rest } = peelLine(response);
  const step = peelPower(rest);
  if (step) {
    const { line: inner, rest: base } = peelLine(step.of);
    const isWhole = step.power !== 0 && step.power !== 1 && Number.isInteger(step.power);
    if (!(isWhole && reachesBelowZero(base, inner, table)))
      return {
        ...named(base),
        inner,
        power: step.power,
        outer: { ...outer, slope: outer.slope * step.factor },
      };
  }
  // A computed column such as log(y) is known for what it is.
  const formula = rest.type === 'column' ? findColumn(table, rest.name)?.formula : undefined;
  const parent = formula ? readScale(parseExpression(formula), table) : undefined;
  if (parent && parent.power !== 1 && parent.base.type === 'column') {
    const { slope, offset } = parent.outer;
    return { ...parent, outer: { slope: outer.slope * slope, offset: outer.slope * offset + outer.offset } };
  }
  return { ...named(rest), inner: UNCHANGED, power: 1, outer };
}

/** Reads a response such as `log10(y + 1)`. Anything that cannot be undone is a response of its own. */
export const responseScale = (response: Expression, table: Table): ResponseScale =>
  readScale(withoutLearning(response), table);

export const labelledScale = (scale: ResponseScale, labels: Labels): ResponseScale => ({
  ...scale,
  label: variableLabel(relabelled(scale.base, labels)),
});

/** Whether z is y itself. */
export const isUntransformed = ({ inner, power, outer }: ResponseScale): boolean =>
  power === 1 && inner.slope * outer.slope === 1 && inner.offset === 0 && outer.offset === 0;

/** 1 if y rises with the modelled z, and −1 if it falls, as under a reciprocal. */
export const directionOf = ({ inner, power, outer }: ResponseScale): number =>
  Math.sign(inner.slope * (power || 1) * outer.slope);
