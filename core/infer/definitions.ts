import { bindFills } from '../design/fill';
import { spelledOut } from '../design/inputs';
import { bindScalings, isScaling } from '../design/learn';
import { readPolynomial } from '../design/bases/polynomial';
import { constantValue } from '../design/response';
import {
  binary,
  call,
  columnRef,
  type Expression,
  type ExpressionOf,
  literal,
  nodesOf,
  rewrite,
} from '../formula/expression';
import { printExpression } from '../formula/print';
import { learnsFill } from '../formula/stand-ins';
import type { Fit } from '../model/fit';
import type { Data } from '../table/data';
import { evaluate, RECURRENCE } from '../table/evaluate';
import { extentOf } from '../table/table';
import { ORTHOGONAL } from './equation';
import { degreeOf, expand } from './expansion';

/** What a stand-in of an equation, such as coded(x) or P₂(x), comes to in plain arithmetic on the columns. */
export interface Definition {
  name: Expression;
  value: Expression;
}

/** Below this share of the whole, a part is only rounding. */
const LEAST_SHARE = 1e-12;

/** The largest size that an expression has on the rows. */
export function reachOf(expression: Expression, { table, rows }: Data): number {
  const { min, max } = extentOf(evaluate(expression, table, rows));
  return Math.max(-min, max);
}

/** An orthogonal polynomial in powers of x less its mean, in which the terms hardly cancel. */
function inCentredPowers(polynomial: Expression, fit: Fit): Expression {
  const recurrence = nodesOf(polynomial).find((node) => node.type === 'call' && node.name === RECURRENCE);
  const { args } = recurrence as ExpressionOf<'call'>;
  const difference = args[0].value as ExpressionOf<'binary'>;
  const reach = reachOf(difference, fit);
  const isCentred = Math.abs(constantValue(difference.right)) < LEAST_SHARE * reach;
  const base = spelledOut(fit.plan, isCentred ? difference.left : difference);
  const inOneColumn = rewrite(polynomial, (node) =>
    node.type === 'call' && node.name === RECURRENCE
      ? { ...node, args: args.with(0, { value: columnRef('u') }) }
      : node,
  );
  const terms = [...expand(inOneColumn).values()]
    .map(({ powers, weight }) => ({ degree: degreeOf(powers), weight }))
    .sort((a, b) => b.degree - a.degree);
  const sizes = terms.map(({ degree, weight }) => Math.abs(weight) * reach ** degree);
  const [first, ...rest] = terms.filter((_, k) => sizes[k] > LEAST_SHARE * sizes[0]);
  const sizeOf = ({ degree, weight }: typeof first): Expression => {
    const size = literal(Math.abs(weight));
    return degree ? binary(size, '*', degree > 1 ? binary(base, '^', literal(degree)) : base) : size;
  };
  return rest.reduce((all, term) => binary(all, term.weight < 0 ? '-' : '+', sizeOf(term)), sizeOf(first));
}

/** An expression of the fit's inputs with each centre and unit written in. */
export const withScalings = (expression: Expression, { plan, rows }: Fit): Expression =>
  bindScalings(bindFills(expression, { table: plan.lineage, rows }), { table: plan.lineage, rows });

/** Of every centring, scaling and orthogonal polynomial in the fit's equation, by their printed names. */
export function definitionsOf(fit: Fit): Map<string, Definition> {
  const { plan, encoding } = fit;
  const response = nodesOf(plan.formula.response)
    .filter(isScaling)
    .map((name) => ({ name, value: bindScalings(name, fit) }));
  const scalings = encoding.variables.flatMap(({ kind, expression }) =>
    nodesOf(spelledOut(plan, expression)).filter(
      (node) => isScaling(node) || (kind === 'numeric' && learnsFill(node)),
    ),
  );
  const distinct = new Map(scalings.map((name) => [printExpression(name), name]));
  const polynomials = encoding.variables.flatMap((variable) => {
    const polynomial = readPolynomial(variable.expression);
    if (variable.kind === 'factor' || !polynomial || polynomial.raw) return [];
    return variable.values.map((value, part) => ({
      name: call(ORTHOGONAL, spelledOut(plan, polynomial.of), literal(part + 1)),
      value: inCentredPowers(value, fit),
    }));
  });
  const all = [
    ...response,
    ...Array.from(distinct.values(), (name) => ({ name, value: withScalings(name, fit) })),
    ...polynomials,
  ];
  return new Map(all.map((definition) => [printExpression(definition.name), definition]));
}
