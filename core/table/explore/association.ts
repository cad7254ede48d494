import { chiSquareUpperTail, normalQuantile, tTwoSided } from '../../numeric/distributions';
import { indices, sum } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import { correlation } from '../correlation';
import { orderRows } from '../order';
import { filterRows, type RowSet } from '../rows';
import { type NumberColumn } from '../table';
import { completeRows } from './groups';

export interface Correlation {
  r: number;
  n: number;
  p: number;
}

const byT = (r: number, n: number): number =>
  n > 2 ? tTwoSided(r * Math.sqrt((n - 2) / ((1 - r) * (1 + r))), n - 2) : NaN;

export function pearson(a: NumberColumn, b: NumberColumn, rows: RowSet): Correlation {
  const { r, n } = correlation(a, b, rows);
  return { r, n, p: byT(r, n) };
}

/** Fisher's: tanh(atanh r ± z / √(n − 3)). */
export function pearsonInterval({ r, n }: Correlation, confidence: number): number[] {
  const reach = n > 3 ? -normalQuantile((1 - confidence) / 2) / Math.sqrt(n - 3) : NaN;
  return [-reach, reach].map((step) => Math.tanh(Math.atanh(r) + step));
}

/** By table position, less their mean. Ties share their mean rank. `others` leaves out the rows that it lacks. */
function centredRanks(column: NumberColumn, rows: RowSet, others?: NumberColumn): Float64Array {
  const present = completeRows(rows, [column]);
  const whole = remember(centredRanks, [column, present], () => orderRows(present, column, false));
  const order = others ? filterRows(whole, (row) => !Number.isNaN(others.values[row])) : whole;
  const { values } = column;
  const ranks = new Float64Array(values.length);
  for (let from = 0, to = 0; from < order.length; from = to) {
    while (to < order.length && values[order[to]] === values[order[from]]) to++;
    for (let i = from; i < to; i++) ranks[order[i]] = (from + to - order.length) / 2;
  }
  return ranks;
}

const MOST_PERMUTED = 9;

/** How many of the n! orders have each sum of squared differences in rank, built up over the sets of ranks used. */
function orderCounts(n: number): Float64Array {
  return remember(orderCounts, [n], () => {
    const size = (n ** 3 - n) / 3 + 1;
    const counts = indices(2 ** n).map(() => new Float64Array(size));
    counts[0][0] = 1;
    counts.forEach((before, used) => {
      const free = indices(n).filter((rank) => !(used & (1 << rank)));
      for (const rank of free) {
        const step = (n - free.length - rank) ** 2;
        for (let total = step; total < size; total++)
          counts[used | (1 << rank)][total] += before[total - step];
      }
    });
    return counts[2 ** n - 1];
  });
}

/** Pearson's r of the ranks, among the rows that have both. Its p is exact for up to nine rows without ties. */
export function spearman(a: NumberColumn, b: NumberColumn, rows: RowSet): Correlation {
  return remember(spearman, [a, b, rows], () => {
    const [x, y] = [
      [a, b],
      [b, a],
    ].map(([column, other]) =>
      completeRows(rows, [other]) === rows
        ? remember(spearman, [column, rows], () => centredRanks(column, rows))
        : centredRanks(column, rows, other),
    );
    let [n, xx, yy, xy] = [0, 0, 0, 0];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (Number.isNaN(a.values[row]) || Number.isNaN(b.values[row])) continue;
      n++;
      xx += x[row] * x[row];
      yy += y[row] * y[row];
      xy += x[row] * y[row];
    }
    const r = Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy)));
    const hasTies = xx + yy < (n ** 3 - n) / 6;
    if (n < 3 || n > MOST_PERMUTED || hasTies) return { r, n, p: byT(r, n) };
    const counts = orderCounts(n);
    const asExtreme = sum(counts.subarray(0, xx + yy - 2 * Math.abs(xy) + 1));
    return { r, n, p: Math.min(1, (2 * asExtreme) / sum(counts)) };
  });
}

export interface Independence extends Record<
  'chiSquare' | 'df' | 'p' | 'cramersV' | 'leastExpected',
  number
> {
  /** How many cells expect fewer than five rows. */
  smallCells: number;
}

/** Pearson's Σ(O − E)² / E, without a continuity correction. No row or column may be empty. */
export function independence(counts: readonly number[][]): Independence {
  const rowTotals = counts.map(sum);
  const columnTotals = counts[0].map((_, j) => sum(counts.map((row) => row[j])));
  const n = sum(rowTotals);
  const expected = rowTotals.flatMap((down) => columnTotals.map((across) => (down * across) / n));
  const chiSquare = sum(counts.flat().map((count, k) => (count - expected[k]) ** 2 / expected[k]));
  const df = (rowTotals.length - 1) * (columnTotals.length - 1);
  return {
    chiSquare,
    df,
    p: chiSquareUpperTail(chiSquare, df),
    cramersV: Math.sqrt(chiSquare / n / (Math.min(rowTotals.length, columnTotals.length) - 1)),
    leastExpected: Math.min(...expected),
    smallCells: expected.filter((count) => count < 5).length,
  };
}
