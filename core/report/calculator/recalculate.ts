import { normalUpperTail } from '../../numeric/distributions';
import { finiteOrNaN, indices, sum } from '../../numeric/sums';
import { monthNumber, dayOfMonth, weekdayOf } from '../../table/calendar';
import { DAY_MS } from '../../table/cell-text';
import { addressOf, type Value } from './sheet';

// Works out the few formulas that a calculator holds, so that the file carries their results. True is 1.

/** Excel's number for 1970-01-01. */
export const SERIAL_OF_1970 = 25_569;

type Operand = Value | Value[];

const numberOf = (value: Operand): number => Number(value ?? 0);
const listOf = (operand: Operand): Value[] => (Array.isArray(operand) ? operand : [operand]);
const numbersOf = (operands: Operand[]): number[] => operands.flatMap(listOf).map(numberOf);
const isError = (value: Operand): boolean => Number.isNaN(value);

/** Goes along any ranges among its operands, and passes an error on. */
const each =
  (work: (...values: Value[]) => Value) =>
  (...operands: Operand[]): Operand => {
    const at = (i: number): Value => {
      const values = operands.map((operand) => (Array.isArray(operand) ? operand[i] : operand));
      const result = values.some(isError) ? NaN : work(...values);
      return typeof result === 'number' ? finiteOrNaN(result) : result;
    };
    const range = operands.find(Array.isArray);
    return range ? indices(range.length).map(at) : at(0);
  };

type Work = (...operands: Operand[]) => Operand;

const numeric = (work: (...values: number[]) => number | boolean): Work =>
  each((...values) => Number(work(...values.map(numberOf))));
const areEqual = (a: Value, b: Value): boolean => (a ?? '') === (b ?? '');
const ofDate = (part: (days: number) => number): Work => numeric((serial) => part(serial - SERIAL_OF_1970));

const FUNCTIONS: Record<string, Work> = {
  ABS: numeric(Math.abs),
  COS: numeric(Math.cos),
  EXP: numeric(Math.exp),
  INT: numeric(Math.floor),
  LN: numeric(Math.log),
  LOG10: numeric(Math.log10),
  SIGN: numeric(Math.sign),
  SIN: numeric(Math.sin),
  SQRT: numeric(Math.sqrt),
  NORMSDIST: numeric((z) => normalUpperTail(-z)),
  AND: numeric((...tests) => tests.every(Boolean)),
  OR: numeric((...tests) => tests.some(Boolean)),
  DATE: numeric((year, month, day) => Date.UTC(year, month - 1, day) / DAY_MS + SERIAL_OF_1970),
  YEAR: ofDate((days) => Math.floor(monthNumber(days) / 12)),
  MONTH: ofDate((days) => (monthNumber(days) % 12) + 1),
  DAY: ofDate(dayOfMonth),
  WEEKDAY: ofDate(weekdayOf),
  EXACT: each((a = '', b = '') => Number(String(a) === String(b))),
  LEN: each((text = '') => String(text).length),
  MID: each((text = '', from, count) =>
    String(text)
      .slice(numberOf(from) - 1)
      .slice(0, numberOf(count)),
  ),
  MAX: (...operands) => numbersOf(operands).reduce((a, b) => Math.max(a, b)),
  MIN: (...operands) => numbersOf(operands).reduce((a, b) => Math.min(a, b)),
  SUMSQ: (...operands) => sum(numbersOf(operands).map((value) => value * value)),
  AVERAGE: (range) => sum(numbersOf([range])) / listOf(range).length,
  SUMPRODUCT: (a, b = 1) => sum(numbersOf([OPERATORS['*'](a, b)])),
  INDEX: (range, place) => listOf(range)[numberOf(place) - 1] ?? NaN,
  CHOOSE: (place, ...choices) => choices[numberOf(place) - 1] ?? NaN,
  IF: (test, yes, no) => (isError(test) ? NaN : test ? yes : no),
  IFERROR: (value, otherwise) => (isError(value) ? otherwise : value),
  ISERROR: (value) => Number(isError(value)),
  ISNUMBER: (value) => Number(Number.isFinite(value)),
  NA: () => NaN,
};

const OPERATORS: Record<string, Work> = {
  '=': each((a, b) => Number(areEqual(a, b))),
  '<>': each((a, b) => Number(!areEqual(a, b))),
  '<': numeric((a, b) => a < b),
  '<=': numeric((a, b) => a <= b),
  '>': numeric((a, b) => a > b),
  '>=': numeric((a, b) => a >= b),
  '&': each((a = '', b = '') => `${a}${b}`),
  '+': numeric((a, b) => a + b),
  '-': numeric((a, b) => a - b),
  '*': numeric((a, b) => a * b),
  '/': numeric((a, b) => a / b),
  '^': numeric((a, b) => a ** b),
};

/** From the loosest to the tightest. In Excel a unary minus is tighter still. */
const PRECEDENCE = [['=', '<>', '<', '<=', '>', '>='], ['&'], ['+', '-'], ['*', '/'], ['^']];
const TOKEN = /"(?:[^"]|"")*"|[\d.]+(?:E[+-]?\d+)?|[A-Z][A-Z\d:]*\(?|<[>=]|>=|\S/g;

function rangeOf(token: string, values: Map<string, Value>): Value[] {
  const [letters, first, , last] = token.match(/[A-Z]+|\d+/g) as string[];
  const column = [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0) - 1;
  return indices(Number(last) - Number(first) + 1).map((i) =>
    values.get(addressOf({ column, row: Number(first) + i })),
  );
}

/** `values` are the cells', by address. Ranges lie within one column. */
export function resultOf(formula: string, values: Map<string, Value>): Value {
  const tokens = (formula.match(TOKEN) as string[]).reverse();
  const next = (): string | undefined => tokens.at(-1);

  function operand(): Operand {
    const token = tokens.pop() as string;
    if (token === '-') return OPERATORS['-'](0, operand());
    if (token[0] === '"') return token.slice(1, -1).replaceAll('""', '"');
    if (/^[\d.]/.test(token)) return Number(token);
    if (!token.endsWith('(')) return token.includes(':') ? rangeOf(token, values) : values.get(token);
    const operands: Operand[] = [];
    while (next() !== ')') {
      operands.push(expression(0));
      if (next() === ',') tokens.pop();
    }
    tokens.pop();
    return token === '(' ? operands[0] : FUNCTIONS[token.slice(0, -1)](...operands);
  }

  function expression(level: number): Operand {
    if (level === PRECEDENCE.length) return operand();
    let left = expression(level + 1);
    while (PRECEDENCE[level].includes(next() ?? ''))
      left = OPERATORS[tokens.pop() as string](left, expression(level + 1));
    return left;
  }

  return listOf(expression(0))[0] ?? 0;
}
