import { type Expression, type ExpressionOf, literal, unwrapped } from '../../formula/expression';
import { checkedHinge } from '../../formula/hinge';
import { variableLabel } from '../../formula/label';
import { InputError } from '../../notice/notice';
import { isDatePart, seasonsOf } from '../../table/calendar';
import { DAY_MS } from '../../table/cell-text';
import { RECURRENCE } from '../../table/evaluate';
import { readPiecewise } from '../../table/piecewise';
import { SERIAL_OF_1970 } from './recalculate';
import { quoted, type Workings } from './workings';

// A model's arithmetic as Excel's. Every result is an operand: an address, a call, or bracketed.
// What is missing or undefined is an error, and truth is 1 or 0.

export interface Scope {
  workings: Workings;
  /** The address of a column's value. A date is in days since 1970. */
  column(name: string): string;
  isText(name: string): boolean;
}

/** The calendar repeats every 400 years, and 2,000 years on Excel knows the dates before its March 1900. */
export const LATER = { years: 2000, serial: SERIAL_OF_1970 + 5 * 146_097 };

/** A longer part gets a row of its own, which keeps every formula far within Excel's length and nesting. */
const LONGEST_PART = 140;

/** A part that is used twice is worked out once, in a row of its own. */
export const held = ({ workings }: Scope, label: string, operand: string): string =>
  /^([A-Z]+\d+|[\d.]+)$/.test(operand) ? operand : workings.step(label, { formula: operand });

const heldPart = (scope: Scope, node: Expression): string =>
  held(scope, variableLabel(node), toExcel(scope, node));

/** Excel takes an odd root of a negative number, and has no 0⁰. */
function power(scope: Scope, base: Expression, exponent: Expression): string {
  const written = unwrapped(exponent);
  if (written.type === 'number' && Number.isInteger(written.value) && written.value)
    return `(${toExcel(scope, base)}^${toExcel(scope, written)})`;
  const [a, b] = [base, exponent].map((part) => heldPart(scope, part));
  return `IF(AND(${a}<0,${b}<>INT(${b})),NA(),IF(${b}=0,1,${a}^${b}))`;
}

function isText(scope: Scope, expression: Expression): boolean {
  const node = unwrapped(expression);
  return node.type === 'text' || (node.type === 'column' && scope.isText(node.name));
}

/** A season by its name, where it is a category or is compared with one. */
export function toText(scope: Scope, expression: Expression): string {
  const names = seasonsOf(unwrapped(expression));
  const operand = toExcel(scope, expression);
  return names ? `CHOOSE(${operand},${names.map(quoted).join()})` : operand;
}

function binaryPart(scope: Scope, { operator, left, right }: ExpressionOf<'binary'>): string {
  if (operator === '^') return power(scope, left, right);
  if (operator === '&' || operator === '|') {
    const [a, b] = [left, right].map((part) => heldPart(scope, part));
    // One side may settle it although the other is missing.
    return operator === '&'
      ? `IF(AND(IFERROR(${a},1),IFERROR(${b},1)),AND(${a},${b})*1,0)`
      : `IF(OR(IFERROR(${a},0),IFERROR(${b},0)),1,OR(${a},${b})*1)`;
  }
  if (isText(scope, left) || isText(scope, right)) {
    // Excel's = ignores case.
    const same = `EXACT(${toText(scope, left)},${toText(scope, right)})`;
    return operator === '==' ? `(${same}*1)` : `(1-${same})`;
  }
  const joined = [left, right]
    .map((part) => toExcel(scope, part))
    .join(operator.replace('==', '=').replace('!=', '<>'));
  return '+-*/'.includes(operator) ? `(${joined})` : `((${joined})*1)`;
}

function datePart(name: string, days: string): string {
  const serial = `INT(${days}+0.5/${DAY_MS})+${LATER.serial}`;
  if (name === 'year') return `(YEAR(${serial})-${LATER.years})`;
  if (name === 'weekday') return `WEEKDAY(${serial},2)`;
  return name === 'month' ? `MONTH(${serial})` : `INT((MONTH(${serial})+2)/3)`;
}

function recurrence(scope: Scope, [of, ...constants]: Expression[]): string {
  const x = heldPart(scope, of);
  let previous = '0';
  let current = '1';
  for (let k = 0; k < constants.length; k += 2) {
    const [a, b] = constants.slice(k, k + 2).map((constant) => toExcel(scope, constant));
    const next = held(scope, `Polynomial of degree ${k / 2 + 1}`, `(${x}-${a})*${current}-${b}*${previous}`);
    previous = current;
    current = next;
  }
  return current;
}

function spline(scope: Scope, { x: of, pieces }: NonNullable<ReturnType<typeof readPiecewise>>): string {
  const { workings } = scope;
  const x = heldPart(scope, of);
  const origins = workings.list(
    'Knot',
    pieces.map(({ origin }) => origin),
  );
  const piece = held(scope, 'Piece of the spline', `MAX(1,SUMPRODUCT((${origins}<=${x})*1))`);
  const t = held(scope, 'Distance from its knot', `${x}-INDEX(${origins},${piece})`);
  const [a, b, c, d] = ['Height', 'Slope', 'Square', 'Cube'].map((heading, degree) => {
    const coefficients = workings.list(
      heading,
      pieces.map((each) => each.coefficients[degree]),
    );
    return `INDEX(${coefficients},${piece})`;
  });
  return `(${a}+${t}*(${b}+${t}*(${c}+${t}*${d})))`;
}

const RENAMED: Record<string, string> = {
  log10: 'LOG10',
  sqrt: 'SQRT',
  exp: 'EXP',
  abs: 'ABS',
  sin: 'SIN',
  cos: 'COS',
  floor: 'INT',
  pmin: 'MIN',
  pmax: 'MAX',
};

function callPart(scope: Scope, node: ExpressionOf<'call'>): string {
  const args = node.args.map(({ value }) => value);
  const part = (k: number): string => toExcel(scope, args[k]);
  const curve = readPiecewise(node);
  if (curve) return spline(scope, curve);
  if (isDatePart(node.name)) return datePart(node.name, part(0));
  if (Object.hasOwn(RENAMED, node.name))
    return `${RENAMED[node.name]}(${args.map((_, k) => part(k)).join()})`;
  switch (node.name) {
    case 'log':
      return args[1] ? `(LN(${part(0)})/LN(${part(1)}))` : `LN(${part(0)})`;
    case 'log2':
      return `(LN(${part(0)})/LN(2))`;
    case 'log1p': {
      const x = heldPart(scope, args[0]);
      return `IF(ABS(${x})<0.0001,${x}*(1-${x}*(1/2-${x}*(1/3-${x}/4))),LN(1+${x}))`;
    }
    case 'ceiling':
      return `(0-INT(0-${part(0)}))`;
    case 'round': {
      // Halves go to the even neighbour, unlike Excel's ROUND.
      const unit = heldPart(scope, args[1] ?? literal(0));
      const x = held(scope, 'To be rounded', `${part(0)}*10^${unit}`);
      return `(IF(${x}-INT(${x})=0.5,2*INT(${x}/2+0.5),INT(${x}+0.5))/10^${unit})`;
    }
    case 'ifelse':
      return `IF(${part(0)},${part(1)},${part(2)})`;
    case 'fill':
      return `IFERROR(${part(0)},${part(1)})`;
    case 'is.na':
      return `(ISERROR(${part(0)})*1)`;
    case 'hinge':
      return `MAX(${part(0)}-${scope.workings.number(checkedHinge(node).knot)},0)`;
    case RECURRENCE:
      return recurrence(scope, args);
  }
  throw new InputError(`A spreadsheet has nothing like ${node.name}().`);
}

function whole(scope: Scope, node: Expression): string {
  switch (node.type) {
    case 'number':
    case 'logical':
      return scope.workings.number(Number(node.value));
    case 'text':
      return node.value ? scope.workings.step('Level', node.value) : 'NA()';
    case 'column':
      return scope.column(node.name);
    case 'unary': {
      const inner = toExcel(scope, node.inner);
      return node.operator === '!' ? `((${inner}=0)*1)` : `(0${node.operator}${inner})`;
    }
    case 'binary':
      return binaryPart(scope, node);
    case 'call':
      return callPart(scope, node);
    default:
      throw new InputError(`A spreadsheet has nothing like ${variableLabel(node)}.`);
  }
}

export function toExcel(scope: Scope, expression: Expression): string {
  const operand = whole(scope, unwrapped(expression));
  return operand.length > LONGEST_PART ? held(scope, 'Part of a long formula', operand) : operand;
}
