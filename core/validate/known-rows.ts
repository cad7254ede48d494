import { countBelow } from '../numeric/sums';
import { allRows, filterRows, type RowSet, subtractRows } from '../table/rows';
import { type Column, findColumn, type Table } from '../table/table';
import { comparableCells, rowKeys } from './row-keys';

/** Rows of a second table that equal rows of the first, in every stored column that both have. */
export interface KnownRows {
  /** The same records. */
  repeated: RowSet;
  /** No more than chance gives in data with so few distinct rows, and so taken for other records. */
  alike: RowSet;
}

const LEAST_ALIGNED_ROWS = 5;
const LEAST_ALIGNED_SHARE = 0.75;

type Cells = (row: number) => number;

/** Whether a row could be the other after edits: most cells agree, and none that the first lacks is filled in. */
function isEdited(ours: readonly Cells[], row: number, theirs: readonly Cells[], other: number): boolean {
  const differing = ours.filter((cell, j) => !Object.is(cell(row), theirs[j](other)));
  return 2 * differing.length <= ours.length && differing.every((cell) => !Number.isNaN(cell(row)));
}

/** The share of rows that equal another, which estimates the chance that a new record equals one of them (Good-Turing). */
function chanceOfMatch(sorted: Float64Array): number {
  let count = 0;
  for (let i = 0; i < sorted.length; i++)
    if (sorted[i] === sorted[i - 1] || sorted[i] === sorted[i + 1]) count++;
  return count / sorted.length;
}

/** How many values a column could take within its range. */
function roomIn(column: Column): number {
  if (column.kind === 'categorical') return Math.max(1, column.levels.length);
  const { min, max } = column.extent;
  return column.values.some((value) => Math.abs(value % 1) > 0) ? Infinity : Math.max(1, max - min + 1);
}

export function knownRows(own: Table, second: Table): KnownRows {
  const pairs = own.columns.flatMap((column) => {
    const other = findColumn(second, column.name);
    return column.formula === undefined && other?.kind === column.kind ? [{ column, other }] : [];
  });
  if (!pairs.length || !own.rowCount) return { repeated: allRows(0), alike: allRows(0) };
  const ours = pairs.map(({ column }) => comparableCells(column, column));
  const theirs = pairs.map(({ column, other }) => comparableCells(other, column));
  const ownKeys = rowKeys(ours, own.rowCount);
  const keys = rowKeys(theirs, second.rowCount);

  // If most rows are in their places, the second table is a copy of the file. A row's id is its place in the file
  // as first read, and its position is that in the file as last reloaded.
  const isCopied = new Uint8Array(second.rowCount);
  for (const places of new Set([own.rowIds, allRows(own.rowCount)])) {
    const facing = filterRows(allRows(own.rowCount), (row) => places[row] < second.rowCount);
    const equal = filterRows(facing, (row) => ownKeys[row] === keys[places[row]]);
    if (equal.length < Math.max(LEAST_ALIGNED_ROWS, LEAST_ALIGNED_SHARE * facing.length)) continue;
    for (const row of equal) isCopied[places[row]] = 1;
    for (const row of subtractRows(facing, equal))
      if (isEdited(ours, row, theirs, places[row])) isCopied[places[row]] = 1;
    break;
  }

  const sorted = ownKeys.sort();
  const rest = filterRows(allRows(second.rowCount), (row) => !isCopied[row]);
  const matched = filterRows(rest, (row) => sorted[countBelow(sorted, keys[row])] === keys[row]);
  // A few rows of small whole numbers may have no repeats, and still fill much of the room.
  const room = pairs.reduce((product, { column }) => product * roomIn(column), 1);
  const chance = Math.max(chanceOfMatch(sorted), 1 - Math.exp(-own.rowCount / room));
  // Binomial, with the error of the estimated chance, whose rows come in pairs.
  const variance = rest.length * chance * (1 - chance) * (1 + (2 * rest.length) / own.rowCount);
  const isChance = matched.length <= rest.length * chance + 3 * Math.sqrt(variance);
  if (!isChance) for (const row of matched) isCopied[row] = 1;
  return {
    repeated: filterRows(allRows(second.rowCount), (row) => isCopied[row] === 1),
    alike: isChance ? matched : allRows(0),
  };
}
