import { Wide } from '../../numeric/double-double';

/** Every power of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const ZERO = 48;
const MINUS = 45;
const PLUS = 43;
const COMMA = 44;
const LOWER_E = 101;

const wide = new Wide();
const size = new Float64Array(1);

/**
 * Up to 30 digits times 10^`power`, in double-double. That is the nearest double too, unless the result lies
 * almost halfway between two: then, or with more digits, NaN.
 */
function readWidely(bytes: Uint8Array, start: number, end: number, power: number): number {
  let [high, low, lowDigits] = [0, 0, 0];
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0) continue;
    if (high < 1e14) high = high * 10 + digit;
    else {
      low = low * 10 + digit;
      lowDigits++;
    }
  }
  if (lowDigits > 15 || Math.abs(power) > 200) return NaN;
  wide.set(high).multiply(POWERS[lowDigits]).add(low);
  for (let left = Math.abs(power); left > 0; left -= 22)
    if (power < 0) wide.divide(POWERS[Math.min(left, 22)]);
    else wide.multiply(POWERS[Math.min(left, 22)]);
  return wide.hi + wide.lo * (1 + 1e-9) === wide.hi ? wide.hi : NaN;
}

/** Leaves in `size` the number whose digits, from `first` to `digitsEnd`, spell `whole`. Returns where it ends, or −1. */
function readFully(
  bytes: Uint8Array,
  first: number,
  digitsEnd: number,
  whole: number,
  places: number,
): number {
  let at = digitsEnd;
  let power = -places;
  if ((bytes[at] | 32) === LOWER_E) {
    const sign = bytes[++at];
    if (sign === MINUS || sign === PLUS) at++;
    const digits = at;
    let exponent = 0;
    for (let digit; (digit = bytes[at] - ZERO) >>> 0 < 10; at++)
      exponent = Math.min(exponent * 10 + digit, 1e6);
    if (at === digits) return -1;
    power += sign === MINUS ? -exponent : exponent;
  }
  if (whole <= Number.MAX_SAFE_INTEGER && Math.abs(power) <= 22)
    size[0] = power < 0 ? whole / POWERS[-power] : whole * POWERS[power];
  else size[0] = readWidely(bytes, first, digitsEnd, power);
  if (Number.isNaN(size[0])) {
    let text = '';
    for (let k = first; k < at; k++) text += bytes[k] === COMMA ? '.' : String.fromCharCode(bytes[k]);
    size[0] = Number(text);
  }
  return Number.isFinite(size[0]) ? at : -1;
}

/** What four bytes spell, the first being the lowest; or −1 if they are not all digits. */
function fourDigits(word: number): number {
  const digits = word ^ 0x30303030;
  if ((((digits + 0x76767676) | digits) & 0x80808080) !== 0) return -1;
  const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
  return Math.imul(pairs, 0x00640001) >>> 16;
}

/**
 * Reads a number such as -12.5e3 into `values[row]`, exactly as `Number` would, and returns where it ends;
 * or −1 if none begins at `start`, or only one like 007, which may be a code. `mark` is the byte of the decimal mark,
 * and `words` views the same `bytes`.
 */
export function readPlainNumber(
  bytes: Uint8Array,
  words: DataView,
  start: number,
  mark: number,
  values: Float64Array,
  row: number,
): number {
  let at = start;
  let digit = bytes[at] - ZERO;
  const lead = digit + ZERO;
  if (digit < 0 && (lead === MINUS || lead === PLUS)) digit = bytes[++at] - ZERO;
  const first = at;
  let whole = 0;
  let places = 0;
  for (; digit >>> 0 < 10; digit = bytes[++at] - ZERO) whole = whole * 10 + digit;
  if (digit === mark - ZERO) {
    const fraction = ++at;
    const four = at + 4 < bytes.length ? fourDigits(words.getInt32(at, true)) : -1;
    if (four >= 0) {
      whole = whole * 1e4 + four;
      at += 4;
    }
    for (digit = bytes[at] - ZERO; digit >>> 0 < 10; digit = bytes[++at] - ZERO) whole = whole * 10 + digit;
    places = at - fraction;
    if (at === first + 1) return -1;
  } else if (at === first || (lead === ZERO && at - first > 2 && (bytes[at] | 32) !== LOWER_E)) return -1;
  // Two exact operands and one rounding give the nearest double (Clinger, 1990).
  if (at - first < 16 && ((digit + ZERO) | 32) !== LOWER_E) whole /= POWERS[places];
  else {
    at = readFully(bytes, first, at, whole, places) | 0;
    whole = size[0];
  }
  values[row] = lead === MINUS ? -whole : whole;
  return at;
}
