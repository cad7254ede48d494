import { expect } from 'vitest';

/** Equal to `digits` significant digits. Null, as R's NA, expects NaN. */
export function expectDigits(got, want, digits = 9, floor = 1e-12) {
  if (Array.isArray(want) || ArrayBuffer.isView(want)) {
    expect(got.length).toBe(want.length);
    Array.from(want).forEach((value, i) => expectDigits(got[i], value, digits, floor));
  } else if (want === null || Number.isNaN(want)) expect(got).toBeNaN();
  else
    expect(Math.abs(got - want), `${got} against ${want}`).toBeLessThanOrEqual(
      10 ** -digits * Math.abs(want) + floor,
    );
}
