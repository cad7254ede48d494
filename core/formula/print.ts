import type { Expression, Operator } from './expression';

const PLAIN_NAME = /^(\p{L}|\.(?![0-9]))[\p{L}\p{M}0-9._]*$/u;
const RESERVED =
  /^(\.|\.\.\.|\.\.\d+|TRUE|FALSE|NULL|NA(_\w+_)?|NaN|Inf|if|else|for|in|while|repeat|function|next|break)$/;

/** A column's name as a formula must spell it. */
export const quoteName = (name: string): string =>
  PLAIN_NAME.test(name) && !RESERVED.test(name) ? name : `\`${name.replace(/[`\\]/g, '\\$&')}\``;

const PRECEDENCE: Record<Operator, number> = {
  '|': 1,
  '&': 2,
  '<': 4,
  '<=': 4,
  '>': 4,
  '>=': 4,
  '==': 4,
  '!=': 4,
  '+': 5,
  '-': 5,
  '*': 6,
  '/': 6,
  '%in%': 7,
  ':': 8,
  '^': 10,
};
const NOT = 3;
const SIGN = 9;

function precedenceOf(expression: Expression): number {
  if (expression.type === 'binary') return PRECEDENCE[expression.operator];
  if (expression.type === 'unary') return expression.operator === '!' ? NOT : SIGN;
  return expression.type === 'number' && expression.value < 0 ? SIGN : Infinity;
}

/** R writes a number with an exponent when that is shorter: 1e+05, but 10000. */
function printNumber(value: number): string {
  // NaN itself would be read back as a column.
  if (Number.isNaN(value)) return '(0/0)';
  const exponential = value.toExponential().replace(/e([-+])(\d)$/, 'e$10$2');
  const plain = String(value);
  return plain.includes('e') || exponential.length < plain.length ? exponential : plain;
}

/** As R prints it, so that terms get R's names. `nameOf` may spell columns another way. */
export function printExpression(
  expression: Expression,
  nameOf: (name: string) => string = quoteName,
): string {
  const print = (inner: Expression, least = 0): string => {
    const text = printExpression(inner, nameOf);
    return precedenceOf(inner) < least ? `(${text})` : text;
  };
  switch (expression.type) {
    case 'number':
      return expression.name ?? printNumber(expression.value);
    case 'logical':
      return expression.value ? 'TRUE' : 'FALSE';
    case 'text':
      return `"${expression.value.replace(/["\\]/g, '\\$&')}"`;
    case 'column':
      return expression.shift ? print(expression.shift) : nameOf(expression.name);
    case 'dot':
      return '.';
    case 'group':
      return `(${print(expression.inner)})`;
    case 'unary':
      return expression.operator + print(expression.inner, precedenceOf(expression));
    case 'call': {
      const args = expression.args.map(({ name, value }) => (name ? `${name} = ` : '') + print(value));
      return `${expression.name}(${args.join(', ')})`;
    }
    case 'binary': {
      const { operator, left, right } = expression;
      const own = PRECEDENCE[operator];
      if (operator === '^') return `${print(left, own + 1)}^${print(right, SIGN)}`;
      const sign = operator === '/' || operator === ':' ? operator : ` ${operator} `;
      return print(left, own === PRECEDENCE['<'] ? own + 1 : own) + sign + print(right, own + 1);
    }
  }
}
