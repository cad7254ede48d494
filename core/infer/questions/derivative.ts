import {
  binary,
  call,
  columnsIn,
  type Expression,
  type ExpressionOf,
  literal,
  unwrapped,
} from '../../formula/expression';
import { readHinge } from '../../formula/hinge';
import { STATISTICS } from '../../formula/summaries';
import { InputError } from '../../notice/notice';
import { RECURRENCE } from '../../table/evaluate';
import { piecewise, readPiecewise, slopeOfCubic } from '../../table/piecewise';

/** Undefined stands for 0, so that what does not move costs nothing. */
type Slope = Expression | undefined;

const ZERO = literal(0);
const ONE = literal(1);

const plus = (a: Slope, b: Slope): Slope => (a && b ? binary(a, '+', b) : (a ?? b));
const times = (a: Slope, b: Slope): Slope => (a === ONE ? b : b === ONE ? a : a && b && binary(a, '*', b));
const negated = (a: Slope): Slope => times(literal(-1), a);
const over = (a: Slope, b: Expression): Slope => a && binary(a, '/', b);
const choice = (test: Expression, yes: Slope, no: Slope): Slope =>
  (yes ?? no) && call('ifelse', test, yes ?? ZERO, no ?? ZERO);

/** f′(u) for each function of one number. */
const OUTER: Record<string, ((u: Expression) => Slope) | undefined> = {
  log: (u) => over(ONE, u),
  log10: (u) => over(literal(Math.LOG10E), u),
  log2: (u) => over(literal(Math.LOG2E), u),
  log1p: (u) => over(ONE, binary(ONE, '+', u)),
  sqrt: (u) => over(literal(0.5), call('sqrt', u)),
  exp: (u) => call('exp', u),
  sin: (u) => call('cos', u),
  cos: (u) => negated(call('sin', u)),
  abs: (u) => binary(binary(u, '>', ZERO), '-', binary(u, '<', ZERO)),
};

/** Level between their steps. */
const STEPPED = ['floor', 'ceiling', 'round', 'is.na', ...STATISTICS];

function ofBinary(node: ExpressionOf<'binary'>, name: string): Slope {
  const { operator, left, right } = node;
  if (!'+-*/^'.includes(operator)) return undefined;
  const first = derivative(left, name);
  const second = derivative(right, name);
  if (operator === '+') return plus(first, second);
  if (operator === '-') return plus(first, negated(second));
  if (operator === '*') return plus(times(first, right), times(left, second));
  if (operator === '/') return over(plus(first, negated(times(node, second))), right);
  const lowered = binary(right, '*', binary(left, '^', binary(right, '-', ONE)));
  return plus(times(lowered, first), times(binary(node, '*', call('log', left)), second));
}

/** P′ₖ₊₁ = Pₖ + (x − a)P′ₖ − bP′ₖ₋₁ sums to Σ Pₖ(x) × the same recurrence begun after step k. */
function ofRecurrence([x, ...steps]: readonly Expression[]): Slope {
  let slope: Slope;
  for (let k = 0; k < steps.length; k += 2) {
    const parts = [steps.slice(0, k), steps.slice(k + 2)];
    const [before, after] = parts.map((part) => (part.length ? call(RECURRENCE, x, ...part) : ONE));
    slope = plus(slope, times(before, after));
  }
  return slope;
}

function ofCall(node: ExpressionOf<'call'>, name: string): Slope {
  const args = node.args.map(({ value }) => value);
  const [u, v, w] = args;
  if (STEPPED.includes(node.name)) return undefined;
  // A row with a gap has the slope at its stand-in.
  if (node.name === 'fill') return derivative(u, name);
  if (node.name === 'ifelse') return choice(u, derivative(v, name), derivative(w, name));
  if (node.name === 'log' && v) return derivative(binary(call('log', u), '/', call('log', v)), name);
  if (node.name === 'pmin' || node.name === 'pmax') {
    const [first, second] = [u, v].map((each) => derivative(each, name));
    const taken = choice(binary(u, node.name === 'pmax' ? '>' : '<', v), first, second);
    return choice(binary(u, '==', v), over(plus(first, second), literal(2)), taken);
  }
  const hinge = readHinge(node);
  if (hinge) return derivative(call('pmax', binary(u, '-', literal(hinge.knot)), ZERO), name);
  const inner = derivative(u, name);
  const spline = readPiecewise(node);
  if (spline) return times(piecewise(u, spline.pieces.map(slopeOfCubic)), inner);
  if (node.name === RECURRENCE) return times(ofRecurrence(args), inner);
  const outer = OUTER[node.name];
  if (!outer) throw new InputError(`it enters through ${node.name}(), which has no slope`);
  return times(outer(u), inner);
}

/** The exact slope of some arithmetic in one column, or undefined if that is 0. A corner has the mean of its two slopes. */
export function derivative(expression: Expression, name: string): Slope {
  const node = unwrapped(expression);
  if (!columnsIn(node).includes(name)) return undefined;
  if (node.type === 'column') return ONE;
  if (node.type === 'binary') return ofBinary(node, name);
  if (node.type === 'call') return ofCall(node, name);
  if (node.type !== 'unary' || node.operator === '!') return undefined;
  const inner = derivative(node.inner, name);
  return node.operator === '-' ? negated(inner) : inner;
}
