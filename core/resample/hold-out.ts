import { InputError } from '../notice/notice';
import { seededRandom } from '../numeric/random';
import { cellText } from '../table/cell-text';
import type { Data } from '../table/data';
import { filterRows, rowSet, type RowSet } from '../table/rows';
import { columnNamed } from '../table/table';
import { clockOf } from '../table/timeline';
import { groupsOf, shuffledPlaces } from './groups';

export type HoldOutRule =
  | { method: 'random'; share: number; seed: number }
  | { method: 'stratified'; share: number; seed: number; column: string }
  | { method: 'last'; share: number }
  /** The rows whose cell reads as one of `levels`. */
  | { method: 'column'; column: string; levels: string[] };

/** With a time column, the latest rows, and all others of their times. */
function lastRows({ table, rows }: Data, count: number): RowSet {
  const times = clockOf(table)?.time.values;
  if (!times) return rowSet(rows.subarray(Math.max(0, rows.length - count)));
  const known = Float64Array.from(rows, (row) => times[row]).filter((time) => !Number.isNaN(time));
  const first = known.sort()[Math.max(0, known.length - count)];
  return filterRows(rows, (row) => times[row] >= first);
}

function chosenRows({ table, rows }: Data, rule: HoldOutRule): RowSet {
  if (rule.method === 'column') {
    const [column, wanted] = [columnNamed(table, rule.column), new Set(rule.levels)];
    return filterRows(rows, (row) => wanted.has(cellText(column, row)));
  }
  const count = Math.max(1, Math.round(rule.share * rows.length));
  if (rule.method === 'last') return lastRows({ table, rows }, count);
  const random = seededRandom(rule.seed);
  const strata = rule.method === 'stratified' ? groupsOf(columnNamed(table, rule.column), rows) : undefined;
  const places = shuffledPlaces(rows.length, random, strata);
  // Evenly spaced from a random start, so that each stratum gives its share to within one row.
  const start = random.uniform();
  const drawn = new Uint32Array(Math.min(count, rows.length));
  for (let k = 0; k < drawn.length; k++)
    drawn[k] = rows[places[Math.floor(((k + start) * rows.length) / count)]];
  return rowSet(drawn);
}

export const LEAST_FITTING_ROWS = 3;

/** The rows of `data` that a rule sets aside. Throws InputError if that is none, or leaves too few. */
export function rowsToHoldOut(data: Data, rule: HoldOutRule): RowSet {
  const held = chosenRows(data, rule);
  if (!held.length) throw new InputError('No row in use meets this rule, so there is nothing to hold out.');
  if (data.rows.length - held.length < LEAST_FITTING_ROWS)
    throw new InputError(`That would leave fewer than ${LEAST_FITTING_ROWS} rows to fit to. Hold out fewer.`);
  return held;
}
