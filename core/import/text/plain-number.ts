/** Every power of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const ZERO = 48;
const MINUS = 45;
const PLUS = 43;

function readSlowly(bytes: Uint8Array, start: number, end: number): number {
  let text = '';
  for (let at = start; at < end; at++) text += bytes[at] === 44 ? '.' : String.fromCharCode(bytes[at]);
  return Number(text);
}

/**
 * Reads a number such as -12.5e3 into `values[row]`, exactly as `Number` would, and returns where it ends;
 * or −1 if none begins at `start`. `mark` is the byte of the decimal mark.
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
  } else if (at === first) return -1;
  if ((bytes[at] | 32) === 101) {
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
  values[row] = readSlowly(bytes, start, at);
  return Number.isFinite(values[row]) ? at : -1;
}
