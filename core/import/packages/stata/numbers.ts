import type { Cursor } from '../cursor';
import type { NumberType } from './layout';

/** From these up are the missing values . and .a to .z. Before Stata 8, an integer had only its largest for that. */
const FIRST_MISSING = { byte: 101, int: 32_741, long: 2_147_483_621, float: 2 ** 127, double: 2 ** 1023 };

export function numberReader(
  { view, isLittleEndian }: Cursor,
  type: NumberType,
  release: number,
): (at: number) => number {
  const limit = FIRST_MISSING[type] + (release < 113 ? 26 : 0);
  const known = (value: number): number => (value < limit ? value : NaN);
  return {
    byte: (at: number) => known(view.getInt8(at)),
    int: (at: number) => known(view.getInt16(at, isLittleEndian)),
    long: (at: number) => known(view.getInt32(at, isLittleEndian)),
    float: (at: number) => known(view.getFloat32(at, isLittleEndian)),
    double: (at: number) => known(view.getFloat64(at, isLittleEndian)),
  }[type];
}

/** Those that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The decimal of at most seven digits that is stored as this float, if there is one. */
function decimalOf(float: number): number | undefined {
  if (Number.isInteger(float) || !Number.isFinite(float)) return float;
  const whole = Math.floor(Math.log10(Math.abs(float))) + 1;
  for (let digits = 6; digits <= 7; digits++) {
    const scale = POWERS[digits - whole];
    const decimal = Math.round(float * scale) / scale;
    if (Math.fround(decimal) === float) return decimal;
  }
}

/**
 * A typed 0.1 is stored as the float 0.10000000149. If every value is such a decimal, the column gets them back.
 * Otherwise it was computed, and stays exactly as Stata has it.
 */
export function restoreDecimals(floats: Float64Array): void {
  for (let row = 0; row < floats.length; row++) {
    const decimal = decimalOf(floats[row]);
    if (decimal === undefined) {
      while (row--) floats[row] = Math.fround(floats[row]);
      return;
    }
    floats[row] = decimal;
  }
}
