import type { Decimal } from '../settings';

const LONGEST_NUMBER = 400;

/** Thousands come in threes, or in India's twos and then three. */
const digitsPattern = (point: string, group: string): RegExp =>
  new RegExp(
    `^(\\d*|[1-9]\\d{0,2}(?:[${group}' ]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+[${group}]\\d{3})(?:[${point}](\\d*))?(?:e([-+]?\\d+))?$`,
    'i',
  );
const DIGITS: Record<Decimal, RegExp> = { point: digitsPattern('.', ','), comma: digitsPattern(',', '.') };
const CURRENCY =
  /^(?:US|[ACR]|NZ|HK)?\p{Sc} *| *\p{Sc}$|^(?:USD|EUR|GBP|CHF) +| +(?:USD|EUR|GBP|CHF|kr\.?|zł)$/u;
/** -5, (5) and 5.00-. A short "5-" is more likely a grade. */
const NEGATIVE = /^(?:- *(.*)|\((.*)\)|(.{3,})-)$/;

/** The number that a text spells, or NaN. Currency and percent signs and thousands marks are left out. */
export function parseNumber(text: string, decimal: Decimal): number {
  if (text.length > LONGEST_NUMBER) return NaN;
  let rest = text;
  if (/[^ -~]/.test(rest))
    rest = rest
      .replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize('NFKC'))
      .replace(/[−–]/g, '-')
      .replace(/’/g, "'");
  if (!/\d/.test(rest)) return NaN;
  rest = rest.replace(CURRENCY, '');
  const negative = NEGATIVE.exec(rest);
  rest = negative
    ? (negative[1] ?? negative[2] ?? negative[3]).replace(CURRENCY, '')
    : rest.replace(/^\+/, '');
  const parts = DIGITS[decimal].exec(rest.endsWith('%') ? rest.slice(0, -1).trimEnd() : rest);
  if (!parts || !(parts[1] || parts[2])) return NaN;
  const size = Number(`${parts[1].replace(/\D/g, '')}.${parts[2] ?? ''}e${parts[3] ?? 0}`);
  return !Number.isFinite(size) ? NaN : negative ? -size : size;
}

export const isNumberText = (text: string): boolean =>
  !Number.isNaN(parseNumber(text, 'point')) || !Number.isNaN(parseNumber(text, 'comma'));

/** The decimal mark that these texts prove, if they prove just one. */
export function provenDecimal(texts: Iterable<string>): Decimal | undefined {
  const proven = new Set<Decimal>();
  for (const text of texts) {
    const isPoint = !Number.isNaN(parseNumber(text, 'point'));
    if (isPoint === Number.isNaN(parseNumber(text, 'comma'))) proven.add(isPoint ? 'point' : 'comma');
  }
  return proven.size === 1 ? [...proven][0] : undefined;
}

/** The unit that follows the number in a text such as "12 kg". */
export const unitOf = (text: string): string | undefined =>
  /^[-−]?[\d.,]*\d( ?[\p{L}°]\S{0,7})$/u.exec(text)?.[1];
