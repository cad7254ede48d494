import { contrastOf, factorsOf, type FactorVariable, type NumericVariable } from '../design/encoding';
import { readPolynomial } from '../design/polynomial';
import { binary, call, type Expression, literal, unwrapped } from '../formula/expression';
import type { Fit } from '../model/fit';
import { sum } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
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

export interface EquationForm {
  /** How a number's column is written. The default is as in the formula. */
  number?: (variable: NumericVariable, part: number) => Expansion;
  /** The factors that are set to a level. The others stay as their columns. */
  levels?: ReadonlyMap<FactorVariable, number>;
}

const text = (value: string): Expression => ({ type: 'text', value });

function asWritten({ expression }: NumericVariable, part: number): Expansion {
  const polynomial = readPolynomial(expression);
  if (!polynomial) return atom(unwrapped(expression));
  const degree = literal(part + 1);
  if (!polynomial.raw) return atom(call(ORTHOGONAL, polynomial.of, degree));
  return atom(part ? binary(polynomial.of, '^', degree) : polynomial.of);
}

/** With centres, units and polynomial bases multiplied out. */
export const inNaturalUnits = ({ values }: NumericVariable, part: number): Expansion => expand(values[part]);

function expandColumn(
  { encoding }: Fit,
  column: number,
  { number = asWritten, levels }: EquationForm,
): Expansion {
  const { term, parts } = encoding.columns[column];
  const pieces = parts.map((part, k) => {
    const everyLevel = encoding.terms[term].everyLevel[k];
    const variable = encoding.variables[encoding.terms[term].variables[k]];
    if (variable.kind === 'numeric') return number(variable, part);
    const level = levels?.get(variable);
    if (level !== undefined) return constant(contrastOf(variable, part, everyLevel)[level]);
    const name = variable.coding === 'effect' && !everyLevel ? CONTRAST : INDICATOR;
    return atom(call(name, text(variable.label), text(variable.levels[part])));
  });
  return pieces.reduce(product, constant(1));
}

/** Where a factor's column is aliased, the rows may not settle the equation at some levels. */
function hasAliasedLevels({ encoding, coefficients: { aliased } }: Fit): boolean {
  return aliased.some(
    ({ column }) => factorsOf(encoding, encoding.terms[encoding.columns[column].term]).length,
  );
}

/** The right-hand side, without the aliased columns. Undefined if it is for levels at which it cannot be estimated. */
export function equationOf(fit: Fit, form: EquationForm = {}): Monomial[] | undefined {
  const estimates = coefficients(fit).map(({ estimate }) => estimate);
  const gathered = new Map<string, { powers: Power[]; shares: Map<number, number> }>();
  estimates.forEach((_, column) => {
    checkpoint();
    for (const [key, { powers, weight }] of expandColumn(fit, column, form)) {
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
  return form.number ? monomials.sort((a, b) => degreeOf(a.powers) - degreeOf(b.powers)) : monomials;
}
