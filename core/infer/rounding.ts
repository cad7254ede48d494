import { binary, type Expression, type ExpressionOf, literal, nodesOf, rewrite } from '../formula/expression';
import type { Fit } from '../model/fit';
import { modelledValues } from '../model/observed';
import { indices, sum } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { extentOf } from '../table/table';
import { type Definition, definitionsOf, reachOf, withScalings } from './definitions';
import { isOfLevels } from './equation';
import type { Monomial, Power } from './expansion';
import { fittedRange, rowsToMeasure } from './row-stand-ins';

/** As many as a spreadsheet keeps. */
export const MOST_DIGITS = 15;
/** A constant as short as this was typed, or is a midpoint, and stays whole. */
const MOST_EXACT_DIGITS = 10;
/** The relative error of working out a term in double precision. */
const ARITHMETIC_ERROR = 2 ** -50;

/** To significant digits, but never to the left of the units. */
function roundTo(value: number, digits: number): number {
  const whole = Math.floor(Math.log10(Math.abs(value))) + 1;
  return Number(value.toPrecision(Math.min(MOST_DIGITS, Math.max(digits, whole))));
}

const isLong = (node: Expression): node is ExpressionOf<'number'> =>
  node.type === 'number' && !node.name && Number(node.value.toPrecision(MOST_EXACT_DIGITS)) !== node.value;

const withConstants = (expression: Expression, digits: number): Expression =>
  rewrite(expression, (node) => (isLong(node) ? literal(roundTo(node.value, digits)) : node));

/**
 * Half a unit in the last of `digits` digits of the fitted value nearest 0. That value counts as no less than a
 * hundredth of the response's range, and no more than that range. Under a link, an error in z is a relative one in y.
 */
function toleranceOf(fit: Fit, digits: number): number {
  if (fit.link.centre === 'mean' && !fit.link.isLinear) return 0.5 * 10 ** -digits;
  const { min, max } = extentOf(modelledValues(fit));
  const fitted = fittedRange(fit, min, max);
  const size = Math.min(max - min, Math.max((max - min) / 100, fitted.min, -fitted.max));
  return 0.5 * 10 ** (Math.floor(Math.log10(size)) + 1 - digits);
}

/** The largest size of a monomial's factor on the fitting rows, after rounding its constants to any `digits`. */
type Reach = (factor: Power, digits?: number) => number;

function reachesOn(fit: Fit, definitions: ReadonlyMap<string, Definition>): Reach {
  const measured = new Map<string, { value: Expression; data: Data }>();
  const known = new Map<string, number>();
  const measure = ({ key, of }: Power, digits?: number): number => {
    const value = measured.get(key)?.value ?? definitions.get(key)?.value ?? withScalings(of, fit);
    const data = measured.get(key)?.data ?? rowsToMeasure(fit, value);
    measured.set(key, { value, data });
    if (digits === undefined) return reachOf(value, data);
    if (!nodesOf(value).some(isLong)) return reach({ key, of, power: 1 });
    const drift = extentOf(evaluate(binary(withConstants(value, digits), '-', value), data.table, data.rows));
    return reach({ key, of, power: 1 }) + (drift.missing ? Infinity : Math.max(-drift.min, drift.max));
  };
  const reach: Reach = (factor, digits) => {
    if (isOfLevels(factor.of)) return 1;
    const key = `${digits} ${factor.key}`;
    const found = known.get(key) ?? measure(factor, digits);
    known.set(key, found);
    return found;
  };
  return reach;
}

/** Each weight starts at `least` digits. Those whose last digit moves the sum most gain another, until its error is `allowed`. */
function roundWeights(
  weights: readonly number[],
  reaches: readonly number[],
  least: number,
  allowed: number,
): number[] | undefined {
  const digits = weights.map(() => least);
  const errorOf = (k: number): number => Math.abs(roundTo(weights[k], digits[k]) - weights[k]) * reaches[k];
  const stepOf = (k: number): number =>
    10 ** (Math.floor(Math.log10(Math.abs(weights[k]))) - digits[k]) * reaches[k];
  const all = indices(weights.length);
  while (!(sum(all.map(errorOf)) <= allowed)) {
    const open = all.filter((k) => digits[k] < MOST_DIGITS);
    const largest = Math.max(...open.map(stepOf));
    if (!(largest > 0)) return undefined;
    for (const k of open) if (stepOf(k) >= largest / 3) digits[k]++;
  }
  return weights.map((weight, k) => roundTo(weight, digits[k]));
}

export interface RoundedEquation {
  monomials: Monomial[];
  /** Of the fit's stand-ins, with the digits that this equation needs of them. */
  definitions: Definition[];
}

/**
 * Rounds equations of a fit as far as they still give its fitted values to `digits` digits. The function returned
 * gives undefined for one whose terms cancel beyond what MOST_DIGITS can hold.
 */
export function equationRounder(
  fit: Fit,
  digits: number,
): (equation: readonly Monomial[]) => RoundedEquation | undefined {
  const tolerance = toleranceOf(fit, digits);
  const definitions = definitionsOf(fit);
  const reach = reachesOn(fit, definitions);
  const reachOfAll = ({ powers }: Monomial, constantDigits?: number): number =>
    powers.reduce((all, factor) => all * reach(factor, constantDigits) ** factor.power, 1);
  return (equation) => {
    checkpoint();
    const sizeOf = (constantDigits?: number): number =>
      sum(equation.map((monomial) => Math.abs(monomial.weight) * reachOfAll(monomial, constantDigits)));
    const size = sizeOf();
    const constantDigits = indices(MOST_DIGITS + 1).find(
      (tried) => tried >= digits + 2 && sizeOf(tried) - size <= tolerance / 4,
    );
    if (constantDigits === undefined) return undefined;
    const weights = roundWeights(
      equation.map(({ weight }) => weight),
      equation.map((monomial) => reachOfAll(monomial)),
      digits,
      tolerance - (sizeOf(constantDigits) - size) - ARITHMETIC_ERROR * size,
    );
    const rounded = (expression: Expression): Expression => withConstants(expression, constantDigits);
    return (
      weights && {
        monomials: equation.map(({ powers }, k) => ({
          powers: powers.map((factor) => ({ ...factor, of: rounded(factor.of) })),
          weight: weights[k],
        })),
        definitions: Array.from(definitions.values(), ({ name, value }) => ({
          name: rounded(name),
          value: rounded(value),
        })),
      }
    );
  };
}
