import { rowsText } from '../notice/phrases';
import { countsOf } from '../numeric/sums';
import { remember } from '../runtime/remember';
import { cellText } from './cell-text';
import { shortened } from './names';
import { type Column, storedValues, type Table } from './table';

const LONGEST_NAME = 32;
/** Longer texts are remarks, and no names. */
const LONGEST_LIKELY_NAME = 60;
const LEAST_FILLED = 0.8;

/** The stored values that more than one row has. */
const repeatedValues = (column: Column): Set<number> =>
  remember(repeatedValues, [column], () => {
    if (column.kind !== 'categorical')
      return new Set(column.values.toSorted().filter((value, i, all) => value === all[i + 1]));
    const counts = countsOf(column.codes, column.levels.length);
    const repeated = new Set<number>();
    counts.forEach((count, code) => count > 1 && repeated.add(code));
    return repeated;
  });

function looksLikeNames(column: Column): boolean {
  if (column.kind !== 'categorical' || column.namesRows === false) return false;
  const { levels, codes } = column;
  if (levels.length < Math.max(3, LEAST_FILLED * codes.length)) return false;
  return remember(
    looksLikeNames,
    [column],
    () => !repeatedValues(column).size && levels.every(({ length }) => length <= LONGEST_LIKELY_NAME),
  );
}

/** The user's choice, or else the first column of short texts that all differ. */
export const namingColumn = ({ columns }: Table): Column | undefined =>
  columns.find(({ namesRows }) => namesRows) ?? columns.find(looksLikeNames);

/** Undefined for a blank. A name that would not tell the row from every other has its number too. */
function nameIn(column: Column, row: number, quote = (name: string): string => name): string | undefined {
  const whole = cellText(column, row);
  if (!whole) return undefined;
  const name = shortened(whole, LONGEST_NAME);
  const isUnique = name === whole && !repeatedValues(column).has(storedValues(column)[row]);
  return isUnique ? quote(name) : `${quote(name)} (${row + 1})`;
}

/** For a cell or a chart: "minister", or "Row 6" where the name is blank. */
export const rowName = (column: Column, row: number): string => nameIn(column, row) ?? `Row ${row + 1}`;

/** The names of these rows, if the table has one for each. */
export function namesOfRows(table: Table, rows: readonly number[]): string[] | undefined {
  const column = namingColumn(table);
  const names = column && rows.map((row) => shortened(cellText(column, row), LONGEST_NAME));
  return names?.every(Boolean) ? names : undefined;
}

/** As `rowsText`, by name where the table has names: rows “minister” and “reporter”. */
export function namedRows(table: Table, rows: ArrayLike<number>, most?: number): string {
  const column = namingColumn(table);
  return rowsText(rows, most, (row) => column && nameIn(column, row, (name) => `“${name}”`));
}
