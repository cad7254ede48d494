import { InputError, type Span } from '../notice/notice';
import { countText } from '../notice/phrases';
import { columnRef, columnsIn, type Expression, type ExpressionOf } from './expression';
import { groupColumns, type Grouping, splitGrouping } from './grouping';
import type { Kind } from './kind';
import { parseFormula } from './parse';
import { printExpression } from './print';
import { fixedColumns } from './subset';

/** The variables that are multiplied together: one for a main effect, more for an interaction. */
export type Term = readonly Expression[];

export interface Formula {
  /** Never optional, so that no formula is built without it. Undefined for a bare `y ~ x`. */
  kind: Kind | undefined;
  response: Expression;
  /** Main effects first, then interactions by order, as in R. */
  terms: readonly Term[];
  intercept: boolean;
  /** What is inside each `offset()`. It is added to the linear predictor as it is, with no coefficient. */
  offsets: readonly Expression[];
  /** Never optional either. Its columns are in no term. */
  grouping: Grouping | undefined;
}

export interface ExpandedFormula extends Formula {
  /** Every variable that the text names, also those that it takes away again. */
  mentioned: readonly Expression[];
  /** Each `x^2` outside `I()`, which R reads as plain `x`. */
  idlePowers: readonly { variable: Expression; power: number; span?: Span }[];
}

export const MOST_MODEL_COLUMNS = 2_000;
/** `. - a - b` may pass through more terms than it keeps. */
const MOST_TERMS_ON_THE_WAY = 20_000;

/** R's name for a term, such as `FUEL:BRAND`. */
export const termName = (term: Term): string => term.map((variable) => printExpression(variable)).join(':');

/** The same for `a:b` and `b:a`. */
export const termKey = (term: Term): string =>
  term
    .map((variable) => printExpression(variable))
    .sort()
    .join(':');

/** While expanding, a term is the increasing list of its variables' numbers. */
type Product = number[];

const distinct = (products: Product[]): Product[] => [
  ...new Map(products.map((p) => [p.join(), p])).values(),
];
const union = (...products: Product[]): Product => [...new Set(products.flat())].sort((a, b) => a - b);

function interact(left: Product[], right: Product[], span?: Span): Product[] {
  const found = new Map<string, Product>();
  for (const a of left)
    for (const b of right) {
      const product = union(a, b);
      if (found.set(product.join(), product).size > MOST_TERMS_ON_THE_WAY) throw tooManyTerms(span);
    }
  return [...found.values()];
}

const tooManyTerms = (span?: Span): InputError =>
  new InputError(
    `This makes too many terms: a model may have at most ${countText(MOST_MODEL_COLUMNS)} columns.`,
    span,
  );

const isOffset = (variable: Expression): variable is ExpressionOf<'call'> =>
  variable.type === 'call' && variable.name === 'offset';

function offsetIn(term: Term): Expression[] {
  const offset = term.find(isOffset);
  if (!offset) return [];
  if (term.length > 1)
    throw new InputError('An offset cannot be part of an interaction. Add it with +.', offset.span);
  if (offset.args.length !== 1) throw new InputError('offset() takes 1 argument.', offset.span);
  return [offset.args[0].value];
}

/** Reads a formula as R does. `columns` are the names that a `.` stands for, less the response's and the groups'. */
export function expandFormula(text: string, columns: readonly string[] = []): ExpandedFormula {
  const { response, right: written, kind } = parseFormula(text);
  const { terms: right, grouping } = splitGrouping(written);
  const mentioned: Expression[] = [];
  const numbers = new Map<string, number>();
  const idlePowers: ExpandedFormula['idlePowers'][number][] = [];
  let intercept = true;

  function variable(expression: Expression): Product {
    const name = printExpression(expression);
    if (!numbers.has(name)) numbers.set(name, mentioned.push(expression) - 1);
    return [numbers.get(name) as number];
  }

  function power({ left, right: exponent, span }: ExpressionOf<'binary'>, isRemoving: boolean): Product[] {
    if (exponent.type !== 'number' || !Number.isInteger(exponent.value) || exponent.value < 1)
      throw new InputError(
        'Outside I(), ^ crosses terms and needs a whole number. For a power write I(x^0.5).',
        span,
      );
    const base = expand(left, isRemoving);
    if (base.length === 1 && base[0].length === 1 && exponent.value > 1)
      idlePowers.push({ variable: mentioned[base[0][0]], power: exponent.value, span });
    let products = base;
    for (let order = 1; order < Math.min(exponent.value, base.length); order++)
      products = interact(base, products, span);
    return products;
  }

  function combine(node: ExpressionOf<'binary'>, isRemoving: boolean): Product[] {
    if (node.operator === '^') return power(node, isRemoving);
    const a = expand(node.left, isRemoving);
    const b = expand(node.right, isRemoving !== (node.operator === '-'));
    switch (node.operator) {
      case '+':
        return a.concat(b);
      case '-': {
        const removed = new Set(b.map(String));
        return a.filter((product) => !removed.has(product.join()));
      }
      case ':':
        return interact(a, b, node.span);
      case '*':
        return distinct(a.concat(b, interact(a, b, node.span)));
      case '/':
        return distinct(a.concat(interact([union(...a)], b)));
      case '%in%':
        return interact(a, [union(...b)]);
      case '|':
        throw new InputError(
          'This | is out of place. Write y ~ x | firm + year to absorb factors, y ~ x + (1 | school) for a random intercept, or I(a | b) for “or”.',
          node.span,
        );
      default:
        throw new InputError(
          `${node.operator} does not join terms. For a comparison write I(a > b).`,
          node.span,
        );
    }
  }

  function expand(node: Expression, isRemoving: boolean): Product[] {
    switch (node.type) {
      case 'column':
      case 'call':
        return [variable(node)];
      case 'dot': {
        const taken = [...columnsIn(response), ...groupColumns({ grouping }), ...fixedColumns(kind)];
        const others = columns.filter((name) => !taken.includes(name));
        return others.map((name) => variable({ ...columnRef(name), span: node.span }));
      }
      case 'group':
        return expand(node.inner, isRemoving);
      case 'binary':
        return combine(node, isRemoving);
      case 'unary': {
        if (node.operator === '!') break;
        const inner = expand(node.inner, isRemoving !== (node.operator === '-'));
        return node.operator === '-' ? [] : inner;
      }
      case 'number':
        if (node.value !== 0 && node.value !== 1)
          throw new InputError('A number cannot be a term. For arithmetic write I(2 * x).', node.span);
        intercept = (node.value === 1) !== isRemoving;
        return [];
    }
    throw new InputError(
      `${printExpression(node)} cannot be a term. Name a column, in backticks if need be.`,
      node.span,
    );
  }

  const products = distinct(right ? expand(right, false) : []).sort((a, b) => a.length - b.length);
  if (products.length > MOST_MODEL_COLUMNS) throw tooManyTerms(right?.span);
  const terms = products.map((product) => product.map((number) => mentioned[number]));
  return {
    kind,
    response,
    terms: terms.filter((term) => !term.some(isOffset)),
    // Absorbed factors hold the constant, whatever is written.
    intercept: intercept || grouping?.style === 'absorbed',
    grouping,
    offsets: terms.flatMap(offsetIn),
    mentioned: mentioned.filter((variable) => !isOffset(variable)),
    idlePowers,
  };
}
