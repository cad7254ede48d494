import type { NeweyWestErrors } from '../design/spec';
import { allRows, type RowSet } from '../table/rows';
import { blankRows, placesInTime, repeatedRows } from '../table/timeline';

/** By default ⌊4(n/100)^(2/9)⌋. */
export const lagOf = ({ lag }: NeweyWestErrors, rowCount: number): number =>
  lag ?? Math.floor(4 * (rowCount / 100) ** (2 / 9));

/** Why some rows have no Newey-West errors. They must make one series, whatever its groups. */
export function orderFault(
  errors: NeweyWestErrors,
  rows: RowSet,
): 'blank' | 'repeated' | 'long-lag' | undefined {
  const { series } = errors;
  if (series && blankRows(series.time, rows).length) return 'blank';
  if (series && repeatedRows(series, rows).length) return 'repeated';
  return lagOf(errors, rows.length) >= rows.length ? 'long-lag' : undefined;
}

/** Each row's rank in time, from 0. */
export function ranksInTime({ series }: NeweyWestErrors, rows: RowSet): Int32Array {
  const ranks = new Int32Array(rows.length);
  (series ? placesInTime(series, rows) : allRows(rows.length)).forEach(
    (place, rank) => (ranks[place] = rank),
  );
  return ranks;
}
