import { constantValue } from '../design/response';
import { valueLiteral } from '../formula/date-literal';
import { bareNumber, numberAt } from '../formula/edit/curves';
import { columnOf, type Layers, layersOf, variableOf } from '../formula/edit/variable';
import { type Expression, literal } from '../formula/expression';
import { hingeAt, knotIn, readHinge } from '../formula/hinge';
import { variableLabel } from '../formula/label';
import { printExpression } from '../formula/print';
import { solveFor } from './reading';
import { InputError } from '../notice/notice';
import { findColumn, type Table } from '../table/table';

/** As it reads best: a date, or log(20) for a bend in log(x) at x = 20. */
export function writtenKnot(number: Expression, at: number, isDate: boolean): Expression {
  if (isDate && number.type === 'column') return valueLiteral(at, true);
  const written = numberAt(number, at);
  return knotIn(written) === undefined ? literal(Number(constantValue(written).toPrecision(14))) : written;
}

/** `changes` to a variable, less any that would move its knots: a bend stays at the same value of its column. */
export function keepingKnots(variable: Expression, changes: Partial<Layers>, table: Table): Partial<Layers> {
  const layers = layersOf(variable);
  const hinge = readHinge(variable);
  const hasKnots = hinge ?? layers.basis?.args.some(({ name }) => name === 'knots');
  if (!hasKnots || changes.scaling === 'factor') return changes;
  const number = bareNumber(variableOf({ ...layers, ...changes }));
  if (printExpression(number) === printExpression(bareNumber(variable))) return {};
  const at =
    hinge && layers.scaling === 'none' ? Number(solveFor(hinge.of, hinge.knot).toPrecision(14)) : NaN;
  if (Number.isNaN(at) || Number.isNaN(constantValue(numberAt(number, at))))
    throw new InputError(
      `The knots of ${variableLabel(variable)} cannot be carried over to ${variableLabel(number)}. Remove that term first.`,
    );
  const isDate = findColumn(table, columnOf(variable) ?? '')?.kind === 'date';
  return layersOf(hingeAt(number, writtenKnot(number, at, isDate)));
}
