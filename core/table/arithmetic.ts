import type { ArithmeticOperator, ComparisonOperator } from '../formula/expression';
import { store, Wide, type WideArray } from '../numeric/double-double';

/** Each operation changes the first `count` entries of `a` in place. */
type Loop = (a: Float64Array, count: number, b: Float64Array) => void;

// A loop each, because a shared loop that calls the operation could not inline it.
export const ARITHMETIC: Record<ArithmeticOperator, Loop> = {
  '+': (a, count, b) => {
    for (let i = 0; i < count; i++) a[i] += b[i];
  },
  '-': (a, count, b) => {
    for (let i = 0; i < count; i++) a[i] -= b[i];
  },
  '*': (a, count, b) => {
    for (let i = 0; i < count; i++) a[i] *= b[i];
  },
  '/': (a, count, b) => {
    for (let i = 0; i < count; i++) a[i] /= b[i];
  },
  '^': (a, count, b) => {
    for (let i = 0; i < count; i++) a[i] = b[i] === 2 ? a[i] * a[i] : a[i] ** b[i];
  },
};

/** Functions of one number. All but those in `TURNING` rise with it, which `bounds.ts` relies on. */
export const FUNCTIONS = new Map<string, (value: number) => number>([
  ['log', Math.log],
  ['log10', Math.log10],
  ['log2', Math.log2],
  ['log1p', Math.log1p],
  ['sqrt', Math.sqrt],
  ['exp', Math.exp],
  ['abs', Math.abs],
  ['floor', Math.floor],
  ['ceiling', Math.ceil],
  ['sin', Math.sin],
  ['cos', Math.cos],
]);

export const TURNING = ['abs', 'sin', 'cos'];

const known = (a: number, b: number, truth: boolean): number => (a === a && b === b ? Number(truth) : NaN);

/** True is 1 and false 0. A missing value gives a missing answer, unless the other side settles it. */
export const LOGIC: Record<ComparisonOperator | '&' | '|', (a: number, b: number) => number> = {
  '<': (a, b) => known(a, b, a < b),
  '<=': (a, b) => known(a, b, a <= b),
  '>': (a, b) => known(a, b, a > b),
  '>=': (a, b) => known(a, b, a >= b),
  '==': (a, b) => known(a, b, a === b),
  '!=': (a, b) => known(a, b, a !== b),
  '&': (a, b) => (a === 0 || b === 0 ? 0 : known(a, b, true)),
  '|': (a, b) => (a || b ? 1 : known(a, b, false)),
};

const MOST_EXACT_POWER = 32;
const value = new Wide();

function raise(hi: number, lo: number, power: number): void {
  if (!Number.isInteger(power) || power === 0 || Math.abs(power) > MOST_EXACT_POWER)
    return void value.set(hi ** power);
  value.set(1);
  for (let k = 0; k < Math.abs(power); k++) {
    if (power > 0) value.multiply(hi, lo);
    else value.divide(hi, lo);
  }
}

const plainResult = new Float64Array(1);

/** In double-double, so that powers and products of ill-conditioned columns keep their digits. */
export function exactArithmetic(
  operator: ArithmeticOperator,
  a: WideArray,
  count: number,
  b: WideArray,
): void {
  for (let i = 0; i < count; i++) {
    value.set(a.hi[i], a.lo[i]);
    if (operator === '+') value.add(b.hi[i], b.lo[i]);
    else if (operator === '-') value.add(-b.hi[i], -b.lo[i]);
    else if (operator === '*') value.multiply(b.hi[i], b.lo[i]);
    else if (operator === '/') value.divide(b.hi[i], b.lo[i]);
    else raise(a.hi[i], a.lo[i], b.hi[i]);
    // Double-double knows no infinity, yet 1/(1/0) is a number.
    if (value.hi !== value.hi) {
      plainResult[0] = a.hi[i];
      ARITHMETIC[operator](plainResult, 1, b.hi.subarray(i));
      value.set(plainResult[0]);
    }
    store(a, i, value);
  }
}
