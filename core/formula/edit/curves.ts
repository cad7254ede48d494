import { type Expression, rewrite, literal, unwrapped } from '../expression';
import { hingeAt, readHinge } from '../hinge';
import { printExpression } from '../print';
import { withoutStandIns } from '../stand-ins';
import type { Formula } from '../terms';
import { addTerms, removeTerms, withDegree, withVariables } from './terms';
import { formOf, layersOf, raised, variableOf } from './variable';

/** A variable without its power, basis, centre or unit: the number that a curve or a bend is in. */
export const bareNumber = (variable: Expression): Expression =>
  unwrapped(variableOf({ ...layersOf(variable), scaling: 'none', power: 1, basis: undefined }));

/** `curve` takes the place of a variable's line, powers and bends, in every term. */
export function withCurve(formula: Formula, curve: Expression): Formula {
  const replaced = withVariables(formula, (other) => (formOf(other) === formOf(curve) ? curve : other));
  return addTerms(replaced, [[curve]]);
}

/** A number at one value of its column, such as log(20) for log(x). */
export const numberAt = (number: Expression, value: number): Expression =>
  rewrite(withoutStandIns(number), (node) => (node.type === 'column' ? literal(value) : node));

/** The line bends in every term that it is in, and gives up any powers or spline. */
export function withBend(formula: Formula, number: Expression, knot: Expression): Formula {
  const isOwn = (other: Expression): boolean => formOf(other) === formOf(number);
  const isCurved = (other: Expression): boolean =>
    isOwn(other) && !readHinge(other) && (layersOf(other).power > 1 || layersOf(other).basis !== undefined);
  const own = formula.terms.flat().filter(isOwn);
  const isBentAlready = own.some(readHinge);
  const straight =
    !own.length || (own.some(isCurved) && !isBentAlready)
      ? withDegree(formula, raised(own[0] ?? number, 1), 1)
      : formula;
  const isLine = (other: Expression): boolean => isOwn(other) && !readHinge(other) && !isCurved(other);
  const hinge = hingeAt(number, knot);
  const bent = straight.terms
    .filter((term) => term.some(isLine))
    .map((term) => term.map((other) => (isLine(other) ? hinge : other)));
  return addTerms(straight, [[hinge], ...bent]);
}

export function withoutBend(formula: Formula, hinge: Expression): Formula {
  const name = printExpression(hinge);
  return removeTerms(formula, (term) => term.some((other) => printExpression(other) === name));
}
