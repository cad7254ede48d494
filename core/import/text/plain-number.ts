import { Wide } from '../../numeric/double-double';

/** Every power of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const ZERO = 48;
const MINUS = 45;
const PLUS = 43;
const COMMA = 44;
const LOWER_E = 101;

const wide = new Wide();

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

function readLong(bytes: Uint8Array, start: number, digitsEnd: number, end: number, power: number): number {
  const size = readWidely(bytes, start, digitsEnd, power);
  if (!Number.isNaN(size)) return size;
  let text = '';
  for (let at = start; at < end; at++) text += bytes[at] === COMMA ? '.' : String.fromCharCode(bytes[at]);
  return Number(text);
}

/**
 * Reads a number such as -12.5e3 into `values[row]`, exactly as `Number` would, and returns where it ends;
 * or −1 if none begins at `start`, or only one like 007, which may be a code. `mark` is the byte of the decimal mark.
 */
export function readPlainNumber(
  bytes: Uint8Array,
  start: number,
  mark: number,
  values: Float64Array,
  row: number,
): number {
  let at = start;
  const sign = bytes[at];
  if (sign === MINUS || sign === PLUS) at++;
  const first = at;
  let whole = 0;
  let power = 0;
  let digit = bytes[at] - ZERO;
  for (; digit >>> 0 < 10; digit = bytes[++at] - ZERO) whole = whole * 10 + digit;
  if (digit === mark - ZERO) {
    const fraction = ++at;
    for (digit = bytes[at] - ZERO; digit >>> 0 < 10; digit = bytes[++at] - ZERO) whole = whole * 10 + digit;
    power = fraction - at;
    if (at === first + 1) return -1;
  } else if (at === first || (at - first > 2 && bytes[start] === ZERO && (bytes[at] | 32) !== LOWER_E))
    return -1;
  const digitsEnd = at;
  if ((bytes[at] | 32) === LOWER_E) {
    const exponentSign = bytes[++at];
    if (exponentSign === MINUS || exponentSign === PLUS) at++;
    const digits = at;
    let exponent = 0;
    for (; (digit = bytes[at] - ZERO) >>> 0 < 10; at++) exponent = Math.min(exponent * 10 + digit, 1e6);
    if (at === digits) return -1;
    power += exponentSign === MINUS ? -exponent : exponent;
  }
  // Two exact operands and one rounding give the nearest double (Clinger, 1990).
  if (whole <= Number.MAX_SAFE_INTEGER && power >= -22 && power <= 22) {
    const size = power < 0 ? whole / POWERS[-power] : whole * POWERS[power];
    values[row] = sign === MINUS ? -size : size;
    return at;
  }
  values[row] = (sign === MINUS ? -1 : 1) * readLong(bytes, first, digitsEnd, at, power);
  return Number.isFinite(values[row]) ? at : -1;
}
