import { hasSpline, readBasis } from '../design/bases/bases';
import { contrastOf, factorsOf, type FactorVariable, type NumericVariable } from '../design/encoding';
import { inputsIn, spelledOut } from '../design/inputs';
import { readPolynomial } from '../design/bases/polynomial';
import { learnsScaling } from '../design/learn';
import { binary, call, columnsIn, type Expression, literal, rewrite, unwrapped } from '../formula/expression';
import type { Fit } from '../model/fit';
import { gridOf, predictorNamed } from '../model/grid';
import { unlessRefused } from '../notice/notice';
import { sum } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import { evaluate } from '../table/evaluate';
import { readPiecewise } from '../table/piecewise';
import { findColumn, type Table } from '../table/table';
import { coefficients, estimateCombinations } from './estimates';
import {
  atom,
  constant,
  degreeOf,
  expand,
  type Expansion,
  type Monomial,
  type Power,
  product,
} from './expansion';

/** Stand-ins, in an equation, for a factor's columns and for an orthogonal polynomial of some degree. */
export const [INDICATOR, CONTRAST, ORTHOGONAL] = ['indicator of', 'contrast of', 'orthogonal polynomial'];

/** Whether a monomial's factor is a column of a factor's coding. */
export const isOfLevels = (node: Expression): boolean =>
  node.type === 'call' && (node.name === INDICATOR || node.name === CONTRAST);

export interface EquationForm {
  /** How a number's column is written, given as plain arithmetic on the inputs. The default is as in the formula. */
  number?: (value: Expression) => Expansion;
  /** The factors that are set to a level. The others stay as their columns. */
  levels?: ReadonlyMap<FactorVariable, number>;
}

const text = (value: string): Expression => ({ type: 'text', value });

function asWritten(expression: Expression, part: number): Expansion {
  const polynomial = readPolynomial(expression);
  if (!polynomial) return atom(unwrapped(expression));
  const degree = literal(part + 1);
  if (!polynomial.raw) return atom(call(ORTHOGONAL, polynomial.of, degree));
  return atom(part ? binary(polynomial.of, '^', degree) : polynomial.of);
}

/** One row, with the columns of the factors that are set to a level. */
function rowAt(fit: Fit, levels: EquationForm['levels'] = new Map()): Table {
  const set = [...levels].flatMap(([factor, level]) => {
    const { expression } = factor.source;
    const predictor = expression.type === 'column' ? predictorNamed(fit, expression.name) : undefined;
    return predictor?.kind === 'factor' ? [{ ...predictor, typical: level }] : [];
  });
  return gridOf(fit, [], set).table;
}

/** With what the row settles, such as g == "b", worked out. */
const settledBy = (row: Table, expression: Expression): Expression =>
  rewrite(expression, (node) => {
    const [test, yes, no] = node.type === 'call' && node.name === 'ifelse' ? node.args : [];
    if (test?.value.type === 'number') return test.value.value ? yes.value : no.value;
    const isSettled = columnsIn(node).every((name) => findColumn(row, name));
    const value = isSettled ? unlessRefused(() => evaluate(node, row)[0]) : undefined;
    return value === undefined ? node : literal(value);
  });

function columnExpander(fit: Fit, { number, levels }: EquationForm): (column: number) => Expansion {
  const { encoding, plan } = fit;
  const row = rowAt(fit, levels);
  const numberPiece = ({ expression, values }: NumericVariable, part: number): Expansion => {
    const value = spelledOut(plan, values[part]);
    if (readPiecewise(value) || columnsIn(value).some((name) => findColumn(row, name)))
      return (number ?? expand)(settledBy(row, value));
    return number ? number(value) : asWritten(spelledOut(plan, expression), part);
  };
  return (column) => {
    const { term, parts } = encoding.columns[column];
    const pieces = parts.map((part, k) => {
      const everyLevel = encoding.terms[term].everyLevel[k];
      const variable = encoding.variables[encoding.terms[term].variables[k]];
      if (variable.kind === 'numeric') return numberPiece(variable, part);
      const level = levels?.get(variable);
      if (level !== undefined) return constant(contrastOf(variable, part, everyLevel)[level]);
      const name = variable.coding === 'effect' && !everyLevel ? CONTRAST : INDICATOR;
      return atom(call(name, text(variable.label), text(variable.levels[part])));
    });
    return pieces.reduce(product, constant(1));
  };
}

/** Where a factor's column is aliased, the rows may not settle the equation at some levels. */
function hasAliasedLevels({ encoding, coefficients: { aliased } }: Fit): boolean {
  return aliased.some(
    ({ column }) => factorsOf(encoding, encoding.terms[encoding.columns[column].term]).length,
  );
}

/** The right-hand side, without the aliased columns. Undefined if it is for levels at which it cannot be estimated, or is not finite. */
export function equationOf(fit: Fit, form: EquationForm = {}): Monomial[] | undefined {
  if (fit.coefficients.unbounded) return undefined;
  const estimates = coefficients(fit).map(({ estimate }) => estimate);
  const gathered = new Map<string, { powers: Power[]; shares: Map<number, number> }>();
  const expandColumn = columnExpander(fit, form);
  estimates.forEach((_, column) => {
    checkpoint();
    for (const [key, { powers, weight }] of expandColumn(column)) {
      if (!gathered.has(key)) gathered.set(key, { powers, shares: new Map() });
      gathered.get(key)?.shares.set(column, weight);
    }
  });
  const all = [...gathered.values()];
  if (form.levels?.size && hasAliasedLevels(fit)) {
    const weights = all.map(({ shares }) => estimates.map((_, column) => shares.get(column) ?? 0));
    if (estimateCombinations(fit, weights).some(({ estimate }) => Number.isNaN(estimate))) return undefined;
  }
  const monomials = all.flatMap(({ powers, shares }) => {
    const parts = [...shares]
      .map(([column, share]) => share * estimates[column])
      .filter((part) => !Number.isNaN(part));
    const weight = sum(parts);
    const isCancelled = parts.every((part) => Math.abs(weight) < 1e-14 * Math.abs(part)) || !weight;
    return parts.length ? [{ powers, weight: isCancelled ? 0 : weight }] : [];
  });
  if (form.number || hasSpline(fit.plan)) monomials.sort((a, b) => degreeOf(a.powers) - degreeOf(b.powers));
  const offsets = fit.plan.formula.offsets.map((offset) => atom(unwrapped(spelledOut(fit.plan, offset))));
  return [...monomials, ...offsets.flatMap((offset) => [...offset.values()])];
}

/** Whether some number has a centre, a unit or a polynomial basis to multiply out. A spline always is. */
export const isRescaled = ({ encoding, plan }: Fit): boolean =>
  encoding.variables.some((variable) => {
    const learns = readBasis(variable.expression)?.learns;
    if (learns === 'curves') return false;
    if (learns === 'columns' || learnsScaling(variable.expression)) return true;
    const isOwnUnit = variable.kind === 'numeric' && inputsIn(plan, variable.expression).length === 1;
    const monomials = isOwnUnit ? [...expand(spelledOut(plan, variable.values[0])).values()] : [];
    return monomials.length > 1 || monomials.some(({ weight }) => weight !== 1);
  });
