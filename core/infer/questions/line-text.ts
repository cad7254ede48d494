import { constantValue } from '../../design/response';
import { columnsIn, type Expression, literal } from '../../formula/expression';
import { parseExpression } from '../../formula/parse';
import { printExpression, quoteName } from '../../formula/print';
import type { Fit } from '../../model/fit';
import type { PredictorOf } from '../../model/grid';
import { attempt, InputError } from '../../notice/notice';
import { listText, suggestion } from '../../notice/phrases';
import {
  coefficientItems,
  type Item,
  itemFinder,
  levelItems,
  type Line,
  MOST_LINES,
  MOST_MULTIPLIER,
  type Part,
} from './lines';

/** The items that a text may name, and what one is called in a message. */
export interface Vocabulary {
  items: readonly Item[];
  noun: 'coefficient' | 'level';
}

/** A text that is sound, but names what this model lacks. */
export class UnknownItem extends InputError {}

/** Multipliers by the items' positions. */
type Sum = Map<number, number>;
const CONSTANT = -1;

const bare = (name: string): string => name.replaceAll('`', '');

/** A label counts before a name, since Q12 may be both a column and R's name for level 2 of Q1. */
function placesNamed(items: readonly Item[], text: string): number[] {
  const where = (holds: (item: Item) => boolean): number[] =>
    items.flatMap((item, place) => (holds(item) ? [place] : []));
  const named = where(({ name }) => bare(name) === bare(text));
  const labelled = where(({ label }) => label === text);
  return named.length !== 1 && labelled.length ? labelled : named;
}

const scaled = (sum: Sum, factor: number): Sum =>
  new Map([...sum].map(([place, multiplier]) => [place, multiplier * factor]));

function added(first: Sum, second: Sum, sign: number): Sum {
  const sum = new Map(first);
  for (const [place, multiplier] of second) sum.set(place, (sum.get(place) ?? 0) + sign * multiplier);
  return sum;
}

const constantOf = (sum: Sum): number | undefined => (sum.size === 1 ? sum.get(CONSTANT) : undefined);

function unknownItem(text: string, { items, noun }: Vocabulary): InputError {
  const names = items.map(({ name }) => name);
  const hint = suggestion(text, names) || ` The ${noun}s are ${listText(names)}.`;
  return new UnknownItem(`There is no ${noun} named ${text}.${hint}`);
}

function sumOf(node: Expression, vocabulary: Vocabulary): Sum {
  const { items, noun } = vocabulary;
  const text = node.type === 'column' ? node.name : printExpression(node);
  const isConstant = !columnsIn(node).length && node.type !== 'logical';
  if (isConstant) return new Map([[CONSTANT, constantValue(node)]]);
  const places = placesNamed(items, text);
  if (places.length === 1) return new Map([[places[0], 1]]);
  const labels = places.map((place) => quoteName(items[place].label));
  if (places.length) throw new InputError(`${text} could be ${labels.join(' or ')}. Write one of those.`);
  if (node.type === 'group') return sumOf(node.inner, vocabulary);
  if (node.type === 'unary' && node.operator !== '!')
    return scaled(sumOf(node.inner, vocabulary), node.operator === '-' ? -1 : 1);
  const isName = node.type === 'binary' ? node.operator === ':' : node.type !== 'call';
  if (isName) throw unknownItem(text, vocabulary);
  const rule = `${noun}s may only be added, subtracted and multiplied by numbers`;
  if (node.type !== 'binary')
    throw new UnknownItem(`${text} is no ${noun} here, and is not linear: ${rule}.`);
  const [left, right] = [node.left, node.right].map((side) => sumOf(side, vocabulary));
  const [first, second] = [left, right].map(constantOf);
  if (node.operator === '+' || node.operator === '-')
    return added(left, right, node.operator === '+' ? 1 : -1);
  if (node.operator === '*' && first !== undefined) return scaled(right, first);
  if (node.operator === '*' && second !== undefined) return scaled(left, second);
  if (node.operator === '/' && second !== undefined) return scaled(left, 1 / second);
  if ('*/^'.includes(node.operator)) throw new InputError(`${text} is not linear: ${rule}.`);
  throw new InputError(`${text} is not an equation. Only = can be tested.`);
}

/** Cuts at each match that is outside backticks and brackets. */
function splitOutside(text: string, separator: RegExp): string[] {
  let masked = text.replace(/`(?:[^`\\]|\\.)*`/gs, (name) => '_'.repeat(name.length));
  let depth = 0;
  masked = masked.replace(/[^]/g, (sign) => {
    depth += Number(sign === '(') - Number(sign === ')');
    return depth > 0 ? '_' : sign;
  });
  const cuts = [...masked.matchAll(separator)];
  const starts = [0, ...cuts.map(({ index, 0: found }) => index + found.length)];
  return starts.map((start, k) => text.slice(start, cuts[k]?.index).trim());
}

function parsedSide(side: string, line: string): Expression {
  if (!side) throw new InputError(`“${line}” needs something on both sides of the =.`);
  const parsed = attempt(() => parseExpression(side));
  if (!(parsed instanceof InputError)) return parsed;
  const found = parsed.span && side[parsed.span.start];
  const cause =
    found === ','
      ? 'Write numbers with a decimal point and no commas, and put ; between equations.'
      : 'Write it like 2 * a - b = 1, with backticks round a name that has spaces or signs.';
  throw new InputError(`“${line}” cannot be read. ${cause}`);
}

/** A side alone is tested against 0, and a = b = c is two lines. */
function readEquation(text: string, vocabulary: Vocabulary): Line[] {
  const sides = splitOutside(text, /(?<![<>!])==?/g).map((side) => sumOf(parsedSide(side, text), vocabulary));
  if (sides.length === 1) sides.push(new Map());
  return sides.slice(1).map((right, k) => {
    const sum = added(sides[k], right, -1);
    if (![...sum.values()].every((number) => Math.abs(number) <= MOST_MULTIPLIER))
      throw new InputError(`“${text}” has a number that is undefined or too large.`);
    const terms = [...sum]
      .filter(([place, multiplier]) => place !== CONSTANT && multiplier !== 0)
      .map(([place, multiplier]) => ({ multiplier, parts: vocabulary.items[place].parts }));
    if (!terms.length) throw new InputError(`“${text}” says nothing about any ${vocabulary.noun}.`);
    return { terms, value: 0 - (sum.get(CONSTANT) ?? 0) };
  });
}

/** Reads `a + b = 1; c = 0`, in the notation of formulas. */
export function readLines(text: string, vocabulary: Vocabulary): Line[] {
  const equations = splitOutside(text, /[;\n]/g).filter(Boolean);
  const lines = equations.slice(0, MOST_LINES + 1).flatMap((equation) => readEquation(equation, vocabulary));
  if (lines.length > MOST_LINES)
    throw new InputError(`At most ${MOST_LINES} equations can be tested at once.`);
  return lines;
}

/** What an item that is gone was called. */
export const formerName = (parts: readonly Part[]): string =>
  parts.map(({ variable, level, basis }) => variable + (level ?? (basis ? basis + 1 : ''))).join(':') ||
  '(Intercept)';

/** The text that `readLines` reads as these lines. */
export function writeLines(lines: readonly Line[], { items }: Vocabulary): string {
  const find = itemFinder(items);
  const nameOf = (parts: readonly Part[]): string => {
    const place = find(parts);
    if (place < 0) return quoteName(bare(formerName(parts)));
    const { name, label } = items[place];
    return quoteName(placesNamed(items, bare(name)).join() === String(place) ? bare(name) : label);
  };
  const numberText = (number: number): string => printExpression(literal(number));
  const written = lines.map(({ terms, value }) => {
    const pieces = terms.map(({ multiplier, parts }, k) => {
      const sign = multiplier < 0 ? (k ? ' - ' : '-') : k ? ' + ' : '';
      const size = Math.abs(multiplier);
      return sign + (size === 1 ? '' : `${numberText(size)} * `) + nameOf(parts);
    });
    return `${pieces.join('')} = ${numberText(value)}`;
  });
  return written.join('; ');
}

export const coefficientWords = (fit: Fit): Vocabulary => ({
  items: coefficientItems(fit),
  noun: 'coefficient',
});

export const levelWords = (factor: PredictorOf<'factor'>): Vocabulary => ({
  items: levelItems(factor),
  noun: 'level',
});
