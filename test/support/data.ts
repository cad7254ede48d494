import { importText } from '../../core/import/import';
import { seededRandom } from '../../core/numeric/random';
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

export const series = (count, value) => Array.from({ length: count }, (_, i) => value(i));

/** y and x1, x2, … all independent and standard normal. */
export function noise(rows, predictors, seed) {
  const random = seededRandom(seed);
  const names = ['y', ...Array.from({ length: predictors }, (_, j) => `x${j + 1}`)];
  return Object.fromEntries(names.map((name) => [name, Array.from({ length: rows }, random.normal)]));
}

export const SMALL = `x,z,g,h,y
1,14,a,u,5
2,11,a,v,6
3,17,b,u,12
4,12,c,u,11
5,19,a,u,15
6,13,b,v,14
7,20,c,v,25
8,15,a,u,17
9,18,b,v,24
10,22,c,v,34
11,16,b,v,25
12,21,a,v,31`;

export const small = dataFromText(SMALL);
