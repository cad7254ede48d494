import { countText } from '../notice/phrases';
import type { Cell, Format } from './block';

/** Significant digits, as many as R prints. */
export const DEFAULT_DIGITS = 4;

const SMALLEST_PLAIN = 1e-5;
const LARGEST_PLAIN = 1e12;

export type Formatter = (value: Cell | undefined) => string;
type NumberFormatter = (value: number) => string;

/** The power of ten of the leading digit, after rounding to `digits`. */
const exponentOf = (value: number, digits: number): number =>
  Number(value.toExponential(digits - 1).split('e')[1]);

const decimalsFor = (value: number, digits: number): number =>
  Math.max(0, digits - 1 - exponentOf(value, digits));

const scientific = (value: number, digits: number): string =>
  value.toExponential(digits - 1).replace('+', '');

function fixed(value: number, decimals: number, digits: number): string {
  if (Math.abs(value) >= LARGEST_PLAIN) return scientific(value, digits);
  return value.toFixed(decimals).replace(/^-(?=[0.]*$)/, '');
}

/**
 * Shared decimals, enough for the smaller values without burying the largest in digits. A value that they
 * would leave short of digits gets its own.
 */
function significant(values: readonly number[], digits: number): NumberFormatter {
  const least = Math.max(1, digits - 1);
  const sizes = Float64Array.from(values, Math.abs)
    .filter((size) => size >= SMALLEST_PLAIN && size < LARGEST_PLAIN)
    .sort();
  let decimals = 0;
  if (!sizes.every(Number.isInteger)) {
    const largest = sizes[sizes.length - 1];
    const usual = decimalsFor(largest, digits + 2);
    // Two decimals on a large value read better than a column that mixes 22.31 with 113706.
    const needed = decimalsFor(sizes.find((size) => !Number.isInteger(size)) ?? largest, least);
    const most = needed > usual && needed <= 2 && largest < 1e9 ? 2 : usual;
    const near = sizes.filter((size) => decimalsFor(size, least) <= most);
    const lowerQuartile = near[(near.length - 1) >> 2];
    decimals = Math.min(most, Math.max(decimalsFor(lowerQuartile, digits), decimalsFor(near[0], least)));
  }
  const lacks = (value: number, wanted: number): boolean =>
    !Number.isInteger(value) && decimalsFor(value, wanted) > decimals;
  // Once one value has decimals of its own the column is ragged anyway, so no other need give up a digit.
  const wanted = sizes.some((size) => lacks(size, least)) ? digits : least;
  return (value) => {
    if (value !== 0 && Math.abs(value) < SMALLEST_PLAIN) return scientific(value, digits);
    return fixed(value, lacks(value, wanted) ? decimalsFor(value, digits) : decimals, digits);
  };
}

function probability(values: readonly number[], digits: number): NumberFormatter {
  const places = Math.max(3, digits - 1);
  const floor = Number(`1e-${places}`);
  const decimals = Math.max(3, digits) + (values.length === 1 && values[0] < 0.1 && digits > 3 ? 1 : 0);
  return (value) => (value < floor ? `< ${floor.toFixed(places)}` : value.toFixed(decimals));
}

function numberFormatter(values: readonly number[], format: Format, digits: number): NumberFormatter {
  switch (format) {
    case 'text':
      return String;
    case 'number':
      return significant(values, digits);
    case 'count':
      return (value) => (Number.isInteger(value) ? countText(value) : fixed(value, 1, digits));
    case 'statistic': {
      const decimals = Math.max(1, digits - (values.some((value) => Math.abs(value) < 10) ? 1 : 2));
      return (value) => fixed(value, decimals, digits);
    }
    case 'proportion':
      return (value) => (Math.abs(value) < 1e5 ? fixed(value, digits, digits) : scientific(value, digits));
    case 'p':
      return probability(values, digits);
    case 'percent':
      return (value) => `${fixed(100 * value, Math.max(0, digits - 3), digits)}%`;
  }
}

/** Formats the cells of one column alike, with a true minus. */
export function columnFormatter(
  cells: readonly (Cell | undefined)[],
  format: Format,
  digits = DEFAULT_DIGITS,
): Formatter {
  const values = cells.filter((cell): cell is number => Number.isFinite(cell));
  const numberText = numberFormatter(values, format, digits);
  return (value) => {
    if (typeof value === 'string') return value;
    if (value === undefined) return '';
    if (value === null || Number.isNaN(value)) return format === 'text' ? '' : 'n/a';
    if (!Number.isFinite(value)) return value > 0 ? '∞' : '−∞';
    return numberText(value).replaceAll('-', '−');
  };
}

/** One value on its own, as in a sentence. */
export const formatCell = (value: Cell | undefined, format: Format, digits?: number): string =>
  columnFormatter([value], format, digits)(value);

export const fractionLength = (text: string): number => /\.\d+$/.exec(text)?.[0].length ?? 0;

/** An end near zero takes the other's decimals, as long as they leave it a digit. */
function alike(values: number[], texts: string[]): string[] {
  const decimals = Math.max(0, Math.min(...texts.map(fractionLength)) - 1);
  const isRounded = (value: number): boolean => !Number.isFinite(value) || Math.abs(value) < 10 ** -decimals;
  if (texts.join().includes('e') || values.some(isRounded)) return texts;
  return values.map((value) => value.toFixed(decimals).replace('-', '−'));
}

/** An interval's ends by `usual`, or with more digits where that would hide its width. */
export function intervalEnds(lower: number, upper: number, usual: Formatter): string[] {
  const ends = alike([lower, upper], [lower, upper].map(usual));
  const width = upper - lower;
  const [low, high] = ends.map((text) => Number(text.replaceAll('−', '-')));
  const size = Math.max(Math.abs(lower), Math.abs(upper));
  if (!(width > 1e-13 * size && Math.abs(high - low - width) > 0.1 * width)) return ends;
  const digits = exponentOf(size, 15) - exponentOf(width, 2) + 2;
  return [lower, upper].map(columnFormatter([lower, upper], 'number', digits));
}

/** "p < 0.001" or "p = 0.045". */
export function pText(p: number | null): string {
  return `p ${p !== null && p < 0.001 ? '' : '= '}${formatCell(p, 'p', 3)}`;
}

/** A level or a share that the user set, with no more digits than it has. */
export const percentText = (fraction: number): string => `${Number((100 * fraction).toPrecision(6))}%`;
