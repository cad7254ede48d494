import type { VariableKinds } from '../formula/edit/templates';
import { columnsIn } from '../formula/expression';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import { type Column, columnNamed } from '../table/table';
import { factorSource } from './factor';

export const valuesOf = (column: Column): Float64Array | Int32Array =>
  column.kind === 'categorical' ? column.codes : column.values;

/** The distinct values on some rows, in order, or null as soon as there are more than `most`. */
export function fewValues(values: ArrayLike<number>, rows: RowSet, most: number): number[] | null {
  const found: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value === value && !found.includes(value) && found.push(value) > most) return null;
  }
  return found.sort((a, b) => a - b);
}

export const variableKinds = ({ table, rows }: Data): VariableKinds => ({
  isFactor: (variable) => Boolean(factorSource(variable, table)),
  canCurve: (variable) =>
    columnsIn(variable).some((name) => !fewValues(valuesOf(columnNamed(table, name)), rows, 2)),
});
