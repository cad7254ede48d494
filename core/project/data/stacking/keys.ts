import { groupsOf } from '../../../table/matching/groups';
import type { ColumnPair } from '../../../table/matching/versions';
import { type Column, numberColumn, storedValues } from '../../../table/table';
import type { Step } from '../settings';

/** How many rows each of the file's rows has become. */
export const rowsPerRecord = (steps: readonly Step[]): number =>
  steps.reduce((count, step) => (step.step === 'stackColumns' ? count * step.columns.length : count), 1);

/** Whether it has whole values, one for each of the file's rows, and nearly all different. */
function namesRecords(column: Column, count: number): boolean {
  const values = storedValues(column);
  const isRepeated = (value: number, row: number): boolean =>
    Object.is(value, values[row - (row % count)]) && (Number.isInteger(value) || Number.isNaN(value));
  if (!values.every(isRepeated)) return false;
  const own = new Float64Array(values.length / count).map((_, record) => values[record * count]);
  return groupsOf(own).count >= 0.9 * own.length;
}

/** Each value joined with its row's place in the record. A counter, such as 1, 2, 3 or S1, S2, S3, stays one. */
function withPlaces(column: Column, count: number): Column {
  if (column.kind !== 'categorical') {
    const values = column.values.map((value, row) => value * count + (row % count));
    return numberColumn(column.name, values, column.kind);
  }
  const levels = column.levels.flatMap((level) => {
    const number = Number(/\d{1,12}(?=\D*$)/.exec(level)?.[0]);
    return Array.from({ length: count }, (_, place) =>
      Number.isNaN(number) ? `${place}\n${level}\n0` : `${level}\n${number * count + place}`,
    );
  });
  const codes = column.codes.map((code, row) => (code < 0 ? code : code * count + (row % count)));
  return { ...column, levels, codes };
}

/** Stacking repeats a file's key, so that it would single out no row. With the row's place it does again. */
export const withStackedKeys = (pairs: readonly ColumnPair[], count: number): readonly ColumnPair[] =>
  count === 1
    ? pairs
    : pairs.map((pair) =>
        namesRecords(pair.fresh, count)
          ? { ...pair, old: withPlaces(pair.old, count), fresh: withPlaces(pair.fresh, count) }
          : pair,
      );
