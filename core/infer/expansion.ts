import { inTruncatedPowers } from '../design/bases/spline';
import { constantValue } from '../design/response';
import { type Expression, unwrapped } from '../formula/expression';
import { printExpression } from '../formula/print';
import { InputError } from '../notice/notice';
import { RECURRENCE } from '../table/evaluate';
import { PIECEWISE } from '../table/piecewise';

/** A factor of a monomial: something that is not multiplied out, such as x or log(x), to a whole power. */
export interface Power {
  key: string;
  of: Expression;
  power: number;
}

export interface Monomial {
  powers: Power[];
  weight: number;
}

/** Monomials by `monomialKey`. */
export type Expansion = Map<string, Monomial>;

const MOST_MONOMIALS = 2_000;
const MOST_POWER = 20;

const monomialKey = (powers: readonly Power[]): string =>
  JSON.stringify(powers.map(({ key, power }) => `${power} ${key}`).sort());

export const degreeOf = (powers: readonly Power[]): number =>
  powers.reduce((sum, { power }) => sum + power, 0);

function collected(monomials: readonly Monomial[]): Expansion {
  const result: Expansion = new Map();
  for (const { powers, weight } of monomials) {
    const key = monomialKey(powers);
    if (weight) result.set(key, { powers, weight: weight + (result.get(key)?.weight ?? 0) });
  }
  return result;
}

export const constant = (weight: number): Expansion => collected([{ powers: [], weight }]);

export const atom = (of: Expression, key = printExpression(of)): Expansion =>
  collected([{ powers: [{ key, of, power: 1 }], weight: 1 }]);

/** a + multiple × b. */
const plus = (a: Expansion, b: Expansion, multiple = 1): Expansion =>
  collected([
    ...a.values(),
    ...[...b.values()].map(({ powers, weight }) => ({ powers, weight: multiple * weight })),
  ]);

function merged(first: readonly Power[], second: readonly Power[]): Power[] {
  const byKey = new Map<string, Power>();
  for (const each of [...first, ...second])
    byKey.set(each.key, { ...each, power: each.power + (byKey.get(each.key)?.power ?? 0) });
  return [...byKey.values()];
}

export function product(a: Expansion, b: Expansion): Expansion {
  if (a.size * b.size > MOST_MONOMIALS) throw new InputError('The equation is too long to multiply out.');
  return collected(
    [...a.values()].flatMap((first) =>
      [...b.values()].map((second) => ({
        powers: merged(first.powers, second.powers),
        weight: first.weight * second.weight,
      })),
    ),
  );
}

/** An orthogonal polynomial: pₖ₊₁ = (x − a)pₖ − b·pₖ₋₁. */
function recurrence(x: Expansion, steps: readonly number[]): Expansion {
  let [previous, current] = [constant(0), constant(1)];
  for (let k = 0; k < steps.length; k += 2)
    [previous, current] = [
      current,
      plus(product(plus(x, constant(-steps[k])), current), previous, -steps[k + 1]),
    ];
  return current;
}

/** Multiplies out sums, products and whole powers. Anything else stays whole. */
export function expand(expression: Expression): Expansion {
  const node = unwrapped(expression);
  const value = constantValue(node);
  if (!Number.isNaN(value)) return constant(value);
  if (node.type === 'unary' && node.operator !== '!')
    return plus(constant(0), expand(node.inner), node.operator === '-' ? -1 : 1);
  if (node.type === 'call' && node.name === RECURRENCE) {
    const [x, ...steps] = node.args.map((arg) => arg.value);
    return recurrence(expand(x), steps.map(constantValue));
  }
  if (node.type === 'call' && node.name === PIECEWISE) return expand(inTruncatedPowers(node));
  if (node.type !== 'binary') return atom(node);
  const { operator, left, right } = node;
  const by = constantValue(right);
  if (operator === '+' || operator === '-')
    return plus(expand(left), expand(right), operator === '+' ? 1 : -1);
  if (operator === '*') return product(expand(left), expand(right));
  if (operator === '/' && by) return product(expand(left), constant(1 / by));
  if (operator !== '^' || !Number.isInteger(by) || by < 1 || by > MOST_POWER) return atom(node);
  return new Array<Expansion>(by).fill(expand(left)).reduce(product);
}
