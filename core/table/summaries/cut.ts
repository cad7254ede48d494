import { type Expression, type ExpressionOf, numberIn } from '../../formula/expression';
import { InputError } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { extentOf } from '../table';

const MOST_INTERVALS = 1000;
const OPTIONS = ['breaks', 'labels', 'include.lowest', 'right', 'dig.lab'];
const EXAMPLE = 'as in cut(age, 4) or cut(age, c(0, 18, 65, Inf))';

export interface Intervals {
  breaks: number[];
  /** Whether the breaks divide the data's range, and were not given. */
  isEven: boolean;
  /** One for each interval. */
  labels: string[];
  /** Whether an interval holds its upper end, and not its lower. */
  isRight: boolean;
  /** Whether the one outer end that would be left out is held too. */
  hasBothEnds: boolean;
}

/** C's `%g`, in which an exact half goes to the even digit. */
function significant(value: number, digits: number): string {
  const [exact, exponent] = value.toExponential(digits + 40).split('e');
  const isEvenHalf = /[02468]\.?50{40}$/.test(exact);
  const rounded = isEvenHalf
    ? Number(`${exact.slice(0, -41)}e${exponent}`)
    : Number(value.toPrecision(digits));
  const scientific = rounded.toExponential();
  const power = Number(scientific.split('e')[1]);
  return power < -4 || power >= digits ? scientific.replace(/e([-+])(\d)$/, 'e$10$2') : String(rounded);
}

/** R's labels: the fewest digits, from `least` up, that tell the breaks apart. */
function labelsOf({ breaks, isRight, hasBothEnds }: Omit<Intervals, 'labels'>, least: number): string[] {
  // R pads Inf to the width of -Inf.
  const infinity = breaks[0] === -Infinity ? ' Inf' : 'Inf';
  for (let digits = least; digits <= Math.max(12, least); digits++) {
    const ends = breaks.map((end) =>
      Number.isFinite(end) ? significant(end, digits) : end < 0 ? '-Inf' : infinity,
    );
    if (new Set(ends).size < ends.length) continue;
    return ends.slice(1).map((upper, k) => {
      const opening = !isRight || (hasBothEnds && k === 0) ? '[' : '(';
      const closing = isRight || (hasBothEnds && k === ends.length - 2) ? ']' : ')';
      return `${opening}${ends[k]},${upper}${closing}`;
    });
  }
  return breaks.slice(1).map((_, k) => `Range_${k + 1}`);
}

/** Equal widths, with the outer ends moved out by a thousandth of the range. */
function evenBreaks(count: number, values: Float64Array): number[] {
  const { min, max } = extentOf(values);
  if (!(min <= max)) throw new InputError('cut() has no values to divide.');
  const margin = (max - min || Math.abs(min) || 1) / 1000;
  const from = min < max ? min : min - margin;
  const width = ((min < max ? max : max + margin) - from) / count;
  const inner = Array.from({ length: count - 1 }, (_, k) => from + (k + 1) * width);
  return [min - margin, ...inner, max + margin];
}

const itemsOf = (node: Expression): Expression[] =>
  node.type === 'call' && node.name === 'c' ? node.args.map(({ value }) => value) : [node];

function breaksOf(given: Expression, values: Float64Array, constant: (node: Expression) => number): number[] {
  const numbers = itemsOf(given).map((item) => numberIn(item) ?? constant(item));
  if (numbers.some(Number.isNaN)) throw new InputError(`The breaks must be numbers, ${EXAMPLE}.`, given.span);
  const count = numbers.length === 1 ? numbers[0] : numbers.length - 1;
  if (!Number.isInteger(count) || count < (numbers.length === 1 ? 2 : 1) || count > MOST_INTERVALS)
    throw new InputError(
      `cut() makes from 2 to ${countText(MOST_INTERVALS)} intervals, ${EXAMPLE}.`,
      given.span,
    );
  const breaks = numbers.length === 1 ? evenBreaks(count, values) : numbers.sort((a, b) => a - b);
  if (new Set(breaks).size < breaks.length) throw new InputError('The breaks must all differ.', given.span);
  return breaks;
}

function ownLabels(given: Expression, count: number): string[] {
  const labels = itemsOf(given).map((item) =>
    item.type === 'text' ? item.value.trim() : String(numberIn(item) ?? ''),
  );
  if (labels.length === count && new Set(labels).size === count && !labels.includes('')) return labels;
  throw new InputError(
    `Give a different label for each of the ${count} intervals, as in labels = c("low", "high").`,
    given.span,
  );
}

/** The intervals that a call of `cut()` asks for. `constant` works out a break that is arithmetic. */
export function intervalsOf(
  { args, span }: ExpressionOf<'call'>,
  values: Float64Array,
  constant: (node: Expression) => number,
): Intervals {
  const given = new Map(args.slice(1).map(({ name, value }, k) => [name ?? OPTIONS.at(k), value]));
  if ([...given.keys()].some((name) => !name || !OPTIONS.includes(name)))
    throw new InputError(`After the column, cut() takes only ${OPTIONS.join(', ')}.`, span);
  const flag = (name: string, usual: boolean): boolean => {
    const node = given.get(name);
    if (node && node.type !== 'logical') throw new InputError(`${name} is TRUE or FALSE.`, node.span);
    return node?.value ?? usual;
  };
  const asked = given.get('breaks');
  if (!asked) throw new InputError(`cut() needs a number of intervals or their breaks, ${EXAMPLE}.`, span);
  const shape = {
    breaks: breaksOf(asked, values, constant),
    isEven: itemsOf(asked).length === 1,
    isRight: flag('right', true),
    hasBothEnds: flag('include.lowest', false),
  };
  const least = given.get('dig.lab');
  const digits = least ? (numberIn(least) ?? NaN) : 3;
  if (!Number.isInteger(digits) || digits < 1 || digits > 15)
    throw new InputError('dig.lab is a whole number from 1 to 15.', least?.span);
  const labels = given.get('labels');
  return { ...shape, labels: labels ? ownLabels(labels, shape.breaks.length - 1) : labelsOf(shape, digits) };
}

/** How many of the sorted values are below `value`, or with `orEqual` are not above it. */
export function countBelow(sorted: ArrayLike<number>, value: number, orEqual: boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The place of the interval that holds `value`, or NaN. */
export function intervalAt({ breaks, labels, isRight, hasBothEnds }: Intervals, value: number): number {
  if (hasBothEnds && value === breaks[isRight ? 0 : labels.length]) return isRight ? 0 : labels.length - 1;
  const place = countBelow(breaks, value, !isRight) - 1;
  return place >= 0 && place < labels.length ? place : NaN;
}
