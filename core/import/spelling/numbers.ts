import type { Decimal } from '../settings';

const LONGEST_NUMBER = 400;

/** Thousands come in threes, or in India's twos and then three. */
const digitsPattern = (point: string, group: string): RegExp =>
  new RegExp(
    `^(?:\\d*|[1-9]\\d{0,2}(?:[${group}'’ ]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+[${group}]\\d{3})(?:[${point}]\\d*)?(?:e[-+−–]?\\d+)?$`,
    'i',
  );
const DIGITS: Record<Decimal, RegExp> = { point: digitsPattern('.', ','), comma: digitsPattern(',', '.') };
const CURRENCY =
  /^(?:US|[ACR]|NZ|HK)?\p{Sc} *| *\p{Sc}$|^(?:USD|EUR|GBP|CHF|Fr\.) +| +(?:USD|EUR|GBP|CHF|kr\.?|zł|Kč)$/u;
const WIDE = /[\uFF01-\uFF5E]/g;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isMark = (code: number): boolean => code === 44 || code === 46;

export const currencyOf = (text: string): string | undefined =>
  CURRENCY.exec(text.replace(/^[-−(]|\)$/g, ''))?.[0]
    .trim()
    .replace('Fr.', 'CHF');

const signs = new Map<string, number>();

/** 1 or −1 for what stands around the digits, such as "($0)"; NaN if no number is written so. A column has few of these. */
function signOf(frame: string): number {
  let sign = signs.get(frame);
  if (sign !== undefined) return sign;
  const rest = frame.replace(/[−–]/g, '-').replace(CURRENCY, '');
  const inner = /^(?:- *(.*)|\((.*)\)|(.*)-)$/.exec(rest)?.slice(1).join('');
  sign = !/^0 *%?$/.test(inner?.replace(CURRENCY, '') ?? rest.replace(/^\+/, '')) ? NaN : inner ? -1 : 1;
  if (signs.size > 1000) signs.clear();
  signs.set(frame, sign);
  return sign;
}

/** Of digits that match their pattern. Up to 15 of them and a power of ten are exact, so one division rounds rightly. */
function sizeOf(digits: string, decimal: Decimal): number {
  const mark = decimal === 'comma' ? 44 : 46;
  let whole = 0;
  let scale = 0;
  let isShort = digits.length <= 15;
  for (let at = 0; at < digits.length && isShort; at++) {
    const code = digits.charCodeAt(at);
    if (code === mark) scale = 1;
    else if (isDigit(code)) {
      whole = 10 * whole + code - 48;
      scale *= 10;
    } else isShort = (code | 32) !== 101;
  }
  if (isShort) return whole / (scale || 1);
  const bare = digits.replace(decimal === 'comma' ? /[.'’ ]/g : /[,'’ ]/g, '');
  return Number(bare.replace(',', '.').replace(/[−–]/, '-'));
}

/** The number that a text spells, or NaN. Currency and percent signs and thousands marks are left out. */
export function parseNumber(written: string, decimal: Decimal): number {
  if (written.length > LONGEST_NUMBER) return NaN;
  const text = written.search(WIDE) < 0 ? written : written.replace(WIDE, (wide) => wide.normalize('NFKC'));
  let start = 0;
  let end = text.length;
  while (start < end && !isDigit(text.charCodeAt(start))) start++;
  if (start === end) return NaN;
  while (!isDigit(text.charCodeAt(end - 1))) end--;
  if (start > 0 && isMark(text.charCodeAt(start - 1))) start--;
  let after = text.slice(end);
  // A short "5-" is more likely a grade. "12.–" is a whole price.
  if (after === '-' && text.length < 4) return NaN;
  if (isMark(after.charCodeAt(0))) after = text.slice(++end).replace(/^[-–—]+/, '');
  const sign = start || after ? signOf(`${text.slice(0, start)}0${after}`) : 1;
  const digits = text.slice(start, end);
  const size = sign && DIGITS[decimal].test(digits) ? sizeOf(digits, decimal) : NaN;
  return Number.isFinite(size) ? sign * size : NaN;
}

/** The accounting format writes 0 as a dash beside the currency sign. */
export const isAccountingZero = (text: string): boolean =>
  text.length > 1 && text.length < 16 && /^(\p{Sc} *[-–]|[-–] *\p{Sc})$/u.test(text);

/** A time or duration in its first unit: 1:30 is 1.5, and 1:00:36 is 1.01. NaN for any other text. */
export function parseClock(text: string): number {
  const parts = /^(\d+):([0-5]\d(?:\.\d+)?)(?::([0-5]\d(?:\.\d+)?))?(?: ?([ap])m)?$/i.exec(text);
  if (!parts) return NaN;
  const [, first, sixtieths, rest = 0, half] = parts;
  const whole = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  return (3600 * whole + 60 * Number(sixtieths) + Number(rest)) / 3600;
}

export const isNumberText = (text: string): boolean =>
  !Number.isNaN(parseNumber(text, 'point')) || !Number.isNaN(parseNumber(text, 'comma'));

/** The decimal mark that these texts prove, if they prove just one. */
export function provenDecimal(texts: readonly string[]): Decimal | undefined {
  const proven = new Set<Decimal>();
  // Of a run of digits, only the first can matter.
  for (const text of new Set(texts.map((own) => own.replace(/(?<=\d)\d/g, '0')))) {
    const isPoint = !Number.isNaN(parseNumber(text, 'point'));
    if (isPoint === Number.isNaN(parseNumber(text, 'comma'))) proven.add(isPoint ? 'point' : 'comma');
  }
  return proven.size === 1 ? [...proven][0] : undefined;
}

/** The unit that follows the number in a text such as "12 kg". */
export const unitOf = (text: string): string | undefined =>
  /^[-−]?[\d.,]*\d(?![eE][-+]?\d)( ?[\p{L}°]\S{0,7})$/u.exec(text)?.[1];
