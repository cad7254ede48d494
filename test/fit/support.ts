import { expect } from 'vitest';
import { importText } from '../../core/import/import';
import { allRows } from '../../core/table/rows';
import { createTable, factorColumn, numberColumn } from '../../core/table/table';

const whole = (table) => ({ table, rows: allRows(table.rowCount) });

export const dataFromText = (text) => whole(importText(text).table);

/** Arrays of numbers become numeric columns, and arrays of text factors. */
export const dataOf = (columns) =>
  whole(
    createTable(
      Object.entries(columns).map(([name, values]) =>
        values.some((value) => typeof value === 'string')
          ? factorColumn(name, values)
          : numberColumn(name, values),
      ),
    ),
  );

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
