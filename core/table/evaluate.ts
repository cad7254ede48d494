import { DATE_PARTS } from '../formula/date-parts';
import {
  binary,
  call,
  columnsIn,
  type Expression,
  type ExpressionOf,
  literal,
  unwrapped,
} from '../formula/expression';
import { checkedHinge } from '../formula/hinge';
import { variableLabel } from '../formula/label';
import { printExpression } from '../formula/print';
import { SHIFTS } from '../formula/shifts';
import { SUMMARIES } from '../formula/summaries';
import { InputError } from '../notice/notice';
import { suggestion } from '../notice/phrases';
import { wideArray, type WideArray } from '../numeric/double-double';
import { takeLogs } from '../numeric/workspace';
import { checkpoint } from '../runtime/host';
import { sharedFloats } from '../runtime/shared';
import { ARITHMETIC, exactArithmetic, FUNCTIONS, LOGIC } from './arithmetic';
import { CALENDAR, isDatePart, seasonsOf } from './calendar';
import { PIECEWISE, piecewiseLoop } from './piecewise';
import { allRows, type RowSet } from './rows';
import { lookUp } from './summaries/look-up';
import { columnNamed, type Table } from './table';

/** Rows are worked on at most this many at a time: enough to stream from memory, and few enough to stay in the cache. */
export const BLOCK_ROWS = 2048;

/** Room for a block's values, which is allocated only when it is first needed, and no larger. */
export function scratch(): (rows: RowSet) => WideArray {
  let room: WideArray | undefined;
  return ({ length }) => (room && room.hi.length >= length ? room : (room = wideArray(length)));
}

/** Writes an expression's values on one block of rows. `out.lo` is written only by exact evaluators. */
type Evaluator = (rows: RowSet, out: WideArray) => void;

/** A call that only an Encoding can make: x, then a and b for each step of Pₖ₊₁ = (x − a)Pₖ − bPₖ₋₁. */
export const RECURRENCE = 'three-term recurrence';

/** These learn from the fitting rows, so they have a value only inside a model. */
const MODEL_FUNCTIONS = ['center', 'scale', 'coded', 'poly', 'ns', 'factor', 'fill', 'lump'];

function gather(source: Float64Array | Int32Array, rows: RowSet, out: Float64Array | Int32Array): void {
  const count = rows.length;
  if (rows[count - 1] - rows[0] === count - 1) return out.set(source.subarray(rows[0], rows[0] + count));
  // Every fold's refit spends much of its time here, and four at a time share the checks on the arrays.
  let i = 0;
  for (; i + 3 < count; i += 4) {
    out[i] = source[rows[i]];
    out[i + 1] = source[rows[i + 1]];
    out[i + 2] = source[rows[i + 2]];
    out[i + 3] = source[rows[i + 3]];
  }
  for (; i < count; i++) out[i] = source[rows[i]];
}

function argumentsOf(node: ExpressionOf<'call'>, least: number, most = least): Expression[] {
  const misnamed = node.args.find(
    ({ name }, k) => name && !(k === 1 && (name === 'base' || name === 'digits')),
  );
  if (misnamed) throw new InputError(`${node.name}() has no argument named ${misnamed.name}.`, node.span);
  if (node.args.length >= least && node.args.length <= most) return node.args.map(({ value }) => value);
  const wanted = least === most ? least : `${least} or ${most}`;
  throw new InputError(`${node.name}() takes ${wanted} argument${most > 1 ? 's' : ''}.`, node.span);
}

function unknownFunction({ name, span }: ExpressionOf<'call'>): InputError {
  if (name === 'factor' || name === 'poly' || name === 'ns' || name === 'offset' || name === 'lump')
    return new InputError(`${name}() must be a whole term of a model, not part of arithmetic.`, span);
  if (SHIFTS.some((shift) => shift === name))
    return new InputError(`${name}() cannot be used here. Compute it as a column first.`, span);
  if (SUMMARIES.includes(name))
    return new InputError(
      `${name}() cannot be used here. Make it a column first, with Compute on the Data tab.`,
      span,
    );
  if (MODEL_FUNCTIONS.includes(name))
    return new InputError(`${name}() learns from the fitting rows, so it can be used only in a model.`, span);
  const known = [
    ...FUNCTIONS.keys(),
    'I',
    'ifelse',
    'round',
    'is.na',
    'pmin',
    'pmax',
    'hinge',
    ...DATE_PARTS,
    ...SHIFTS,
    ...MODEL_FUNCTIONS,
    ...SUMMARIES,
  ];
  const hint = name === 'ln' ? ' The natural logarithm is log().' : suggestion(name, known);
  return new InputError(`There is no function named ${name}.${hint}`, span);
}

/** A date with days added or taken away is a date too. */
function checkIsDate({ name, span }: ExpressionOf<'call'>, date: Expression, table: Table): void {
  if (columnsIn(date).some((column) => columnNamed(table, column, span).kind !== 'numeric')) return;
  if (!columnsIn(date).length) return;
  throw new InputError(`${name}() needs a date, but ${variableLabel(date)} is a number.`, span);
}

/** The number that the name stands for, in a comparison such as month(date) == "Dec". */
function seasonNumber(part: Expression, other: Expression): { part: Expression; number: number } | undefined {
  const names = seasonsOf(unwrapped(part));
  if (!names || other.type !== 'text') return undefined;
  if (names.includes(other.value)) return { part, number: names.indexOf(other.value) + 1 };
  throw new InputError(`${printExpression(part)} is one of ${names.join(', ')}.`, other.span);
}

/** Turns an expression into block-wise loops, checking its columns and functions on the way. */
export function compile(expression: Expression, table: Table, exact = false): Evaluator {
  const rounded =
    (evaluate: Evaluator): Evaluator =>
    (rows, out) => {
      evaluate(rows, out);
      if (exact) out.lo.fill(0, 0, rows.length);
    };

  function pair(
    first: Evaluator,
    second: Evaluator,
    merge: (a: WideArray, count: number, b: WideArray) => void,
  ): Evaluator {
    const room = scratch();
    return (rows, out) => {
      const other = room(rows);
      first(rows, out);
      second(rows, other);
      merge(out, rows.length, other);
    };
  }

  const zip = (first: Evaluator, second: Evaluator, merge: (a: number, b: number) => number): Evaluator =>
    rounded(
      pair(first, second, (a, count, b) => {
        for (let i = 0; i < count; i++) a.hi[i] = merge(a.hi[i], b.hi[i]);
      }),
    );

  const inPlace = (inner: Evaluator, change: (values: Float64Array, count: number) => void): Evaluator =>
    rounded((rows, out) => {
      inner(rows, out);
      change(out.hi, rows.length);
    });

  const map = (inner: Evaluator, change: (value: number) => number): Evaluator =>
    inPlace(inner, (values, count) => {
      if (change === Math.log) takeLogs(values, count);
      else for (let i = 0; i < count; i++) values[i] = change(values[i]);
    });

  const textNumbers = new Map<string, number>();
  const numberOf = (text: string): number =>
    textNumbers.get(text) ?? textNumbers.set(text, textNumbers.size).size - 1;

  /** For text, an evaluator that gives equal texts equal numbers. */
  function buildText(wrapped: Expression): Evaluator | undefined {
    const node = unwrapped(wrapped);
    if (node.type === 'text') return build(literal(numberOf(node.value)));
    const column = node.type === 'column' ? columnNamed(table, node.name, node.span) : undefined;
    if (column?.kind !== 'categorical') return undefined;
    const numbers = column.levels.map(numberOf);
    return (rows, out) => rows.forEach((row, i) => (out.hi[i] = numbers[column.codes[row]] ?? NaN));
  }

  function buildBinary({ operator, left, right, span }: ExpressionOf<'binary'>): Evaluator {
    if (operator === ':' || operator === '%in%')
      throw new InputError(`${operator} joins terms and is not arithmetic. To multiply, write *.`, span);
    if (operator === '==' || operator === '!=') {
      const season = seasonNumber(left, right) ?? seasonNumber(right, left);
      if (season) return zip(build(season.part), build(literal(season.number)), LOGIC[operator]);
      const [a, b] = [buildText(left), buildText(right)];
      if (a && b) return zip(a, b, LOGIC[operator]);
      if (a || b)
        throw new InputError(
          'This compares text with a number. Put a level in quotes, as in g == "a".',
          span,
        );
    }
    if (operator in LOGIC) return zip(build(left), build(right), LOGIC[operator as keyof typeof LOGIC]);
    const sign = operator as keyof typeof ARITHMETIC;
    return pair(build(left), build(right), (a, count, b) =>
      exact ? exactArithmetic(sign, a, count, b) : ARITHMETIC[sign](a.hi, count, b.hi),
    );
  }

  function buildChoice(test: Evaluator, yes: Evaluator, no: Evaluator): Evaluator {
    const room = scratch();
    let truth: WideArray;
    const choose = pair(yes, no, (a, count, b) => {
      for (let i = 0; i < count; i++) if (!truth.hi[i]) a.hi[i] = truth.hi[i] === 0 ? b.hi[i] : NaN;
    });
    return rounded((rows, out) => {
      test(rows, (truth = room(rows)));
      choose(rows, out);
    });
  }

  function buildCall(node: ExpressionOf<'call'>): Evaluator {
    if (node.learned) return rounded(lookUp(node.learned, table, build));
    switch (node.name) {
      case 'I':
        return build(argumentsOf(node, 1)[0]);
      case 'ifelse': {
        const [test, yes, no] = argumentsOf(node, 3).map(build);
        return buildChoice(test, yes, no);
      }
      case 'is.na': {
        const [inner] = argumentsOf(node, 1);
        return map(buildText(inner) ?? build(inner), (value) => Number(value !== value));
      }
      case 'fill': {
        if (node.args.length === 1) throw unknownFunction(node);
        const [given, standIn] = argumentsOf(node, 2).map(build);
        return zip(given, standIn, (value, other) => (value === value ? value : other));
      }
      case 'pmin':
      case 'pmax': {
        const [a, b] = argumentsOf(node, 2).map(build);
        return zip(a, b, node.name === 'pmin' ? Math.min : Math.max);
      }
      case 'round': {
        const [inner, digits = literal(0)] = argumentsOf(node, 1, 2);
        return zip(build(inner), build(digits), roundHalfToEven);
      }
      case 'hinge': {
        const { of, knot } = checkedHinge(node);
        return inPlace(build(of), (values, count) => {
          for (let i = 0; i < count; i++) values[i] = Math.max(values[i] - knot, 0);
        });
      }
      case PIECEWISE:
        return inPlace(build(node.args[0].value), piecewiseLoop(node));
      case RECURRENCE: {
        const steps = node.args.slice(1).map(({ value }) => (value as ExpressionOf<'number'>).value);
        return map(build(node.args[0].value), (x) => recurrence(x, steps));
      }
    }
    if (isDatePart(node.name)) {
      const [date] = argumentsOf(node, 1);
      checkIsDate(node, date, table);
      return map(build(date), CALENDAR[node.name].of);
    }
    const change = FUNCTIONS.get(node.name);
    if (!change) throw unknownFunction(node);
    const [inner, base] = argumentsOf(node, 1, node.name === 'log' ? 2 : 1);
    return base ? build(binary(call('log', inner), '/', call('log', base))) : map(build(inner), change);
  }

  function build(node: Expression): Evaluator {
    switch (node.type) {
      case 'number':
      case 'logical':
        return rounded((rows, out) => out.hi.fill(Number(node.value), 0, rows.length));
      case 'column': {
        const column = columnNamed(table, node.name, node.span);
        if (column.kind === 'categorical')
          throw new InputError(
            `${node.name} holds categories, not numbers, so it cannot be used in arithmetic.`,
            node.span,
          );
        return rounded((rows, out) => gather(column.values, rows, out.hi));
      }
      case 'group':
        return build(node.inner);
      case 'unary':
        if (node.operator === '!') return build(binary(node.inner, '==', literal(0)));
        return build(binary(literal(0), node.operator, node.inner));
      case 'binary':
        return buildBinary(node);
      case 'call':
        return buildCall(node);
      default:
        throw new InputError(
          `${printExpression(node)} is not a number, so it cannot be used in arithmetic.`,
          node.span,
        );
    }
  }

  return build(expression);
}

export function roundHalfToEven(value: number, digits: number): number {
  const scaled = value * 10 ** digits;
  return (Math.abs(scaled % 1) === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled)) / 10 ** digits;
}

function recurrence(x: number, steps: readonly number[]): number {
  let previous = 0;
  let current = 1;
  for (let k = 0; k < steps.length; k += 2) {
    const next = (x - steps[k]) * current - steps[k + 1] * previous;
    previous = current;
    current = next;
  }
  return current;
}

/** `from` is the block's place in `rows`. */
export function forEachBlock(
  rows: RowSet,
  visit: (block: RowSet, from: number) => void,
  size = BLOCK_ROWS,
): void {
  for (let from = 0; from < rows.length; from += size) {
    checkpoint();
    visit(rows.subarray(from, from + size), from);
  }
}

function withoutInfinities(values: Float64Array): Float64Array {
  for (let i = 0; i < values.length; i++) if (values[i] - values[i] !== 0) values[i] = NaN;
  return values;
}

/** One value per row of `rows`, NaN where it is missing or undefined. It may be a column's own array: do not write to it. */
export function evaluate(
  expression: Expression,
  table: Table,
  rows: RowSet = allRows(table.rowCount),
): Float64Array {
  const evaluator = compile(expression, table);
  const bare = unwrapped(expression);
  const column = bare.type === 'column' ? columnNamed(table, bare.name) : undefined;
  if (column && column.kind !== 'categorical' && rows.length === table.rowCount) return column.values;
  const values = sharedFloats(rows.length);
  const out = wideArray(Math.min(rows.length, BLOCK_ROWS));
  forEachBlock(rows, (block, from) => {
    evaluator(block, out);
    values.set(withoutInfinities(out.hi.subarray(0, block.length)), from);
  });
  return values;
}
