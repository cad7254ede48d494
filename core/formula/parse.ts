import { InputError, type Span } from '../notice/notice';
import { countText } from '../notice/phrases';
import { remember } from '../runtime/remember';
import { depthOf, type Expression, nodesOf } from './expression';
import { parse } from './grammar.peggy';
import type { Kind } from './kind';
import { quoteName } from './print';

interface ParsedFormula {
  response: Expression;
  /** Null when nothing follows the `~`, which means the intercept alone. */
  right: Expression | null;
  kind?: Kind;
}

type Sides = Omit<ParsedFormula, 'response'> & { response: Expression | null };

/** The parts of a formula that may read columns, from left to right. */
export const partsOf = ({ response, right, kind }: Sides): Expression[] =>
  [
    response,
    right,
    ...(kind?.settings ?? []).map(({ value }) => (value.type === 'column' ? null : value)),
  ].filter((part) => part !== null);

const MOST_NESTING = 50;
const MOST_OPERATORS = 4_000;
/** Each operator in a row is a level of recursion. This leaves room for the most terms that a model may have. */
const MOST_DEPTH = 2_100;
const QUOTED = /`(?:[^`\\]|\\.)*`|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs;

const at = (start: number, length = 1): Span => ({ start, end: start + length });

/** Finds the faults that a parser reports far from their cause, and bounds the depth of its recursion. */
function checkBrackets(text: string): void {
  const bare = text.replace(QUOTED, (quoted) => 'x'.repeat(quoted.length));
  const quote = bare.search(/[`"']/);
  if (quote >= 0) throw new InputError(`This ${bare[quote]} is never closed.`, at(quote));
  const open: number[] = [];
  for (const { 0: bracket, index } of bare.matchAll(/[()]/g)) {
    if (bracket === '(') open.push(index);
    else if (open.pop() === undefined)
      throw new InputError('This bracket closes nothing: remove the ).', at(index));
    if (open.length > MOST_NESTING)
      throw new InputError(`Brackets may be nested at most ${MOST_NESTING} deep.`, at(index));
  }
  if (open.length) throw new InputError('This bracket is never closed: add a ).', at(open[open.length - 1]));
  if ((bare.match(/[-−+*×/^:!&|%]/g)?.length ?? 0) > MOST_OPERATORS)
    throw new InputError(`A formula may have at most ${MOST_OPERATORS} operators.`);
}

function syntaxError(text: string, offset: number): InputError {
  const rest = text.slice(offset);
  if (!rest.trim())
    return new InputError(
      'The formula ends too soon: a column or a number must follow.',
      at(text.trimEnd().length - 1),
    );
  const word = /^[\p{L}\p{N}._]+/u.exec(rest)?.[0];
  const hint = word
    ? ' Join terms with +, and put a name with spaces or signs in backticks, like `unit price`.'
    : rest.startsWith('=')
      ? ' Use ~ after the response, and == to compare.'
      : '';
  const found = word ?? [...rest][0];
  return new InputError(`“${found}” was not expected here.${hint}`, at(offset, found.length));
}

function parsedText(startRule: string, text: string): unknown {
  try {
    return parse(text, { startRule });
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('The formula is nested too deeply.');
    throw syntaxError(text, (error as { location: { start: { offset: number } } }).location.start.offset);
  }
}

function parseAs(startRule: 'Formula' | 'Arithmetic', text: string): unknown {
  return remember(parseAs, [startRule, text], () => {
    checkBrackets(text);
    const result = parsedText(startRule, text);
    const roots = startRule === 'Formula' ? partsOf(result as Sides) : [result as Expression];
    if (roots.some((root) => depthOf(root) > MOST_DEPTH))
      throw new InputError(`A formula may join at most ${countText(MOST_DEPTH)} parts in a row.`);
    return result;
  });
}

export function parseFormula(text: string): ParsedFormula {
  if (!text.includes('~'))
    throw new InputError(
      'A formula needs a ~ between the response and the terms, as in y ~ x.',
      at(0, text.length),
    );
  const { response, right, kind } = parseAs('Formula', text) as Sides;
  if (!response) throw new InputError('Name the response before the ~, as in y ~ x.', at(text.indexOf('~')));
  return { response, right, kind };
}

/** Arithmetic on columns, such as a computed column's definition. */
export function parseExpression(text: string): Expression {
  if (!text.trim()) throw new InputError('The formula is empty.');
  return parseAs('Arithmetic', text) as Expression;
}

export const replaceSpan = (text: string, { start, end }: Span, replacement: string): string =>
  text.slice(0, start) + replacement + text.slice(end);

/** Renames a column in a formula or in arithmetic, and leaves the rest of the text as it was typed. */
export function renameColumn(text: string, from: string, to: string): string {
  const isFormula = text.replace(QUOTED, '').includes('~');
  const roots = isFormula ? partsOf(parseFormula(text)) : [parseExpression(text)];
  return roots
    .flatMap((root) => nodesOf(root))
    .reduceRight(
      (result, node) =>
        node.type === 'column' && node.name === from && node.span
          ? replaceSpan(result, node.span, quoteName(to))
          : result,
      text,
    );
}
