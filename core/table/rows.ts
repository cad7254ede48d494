import { remember } from '../runtime/remember';
import { sharedIndices } from '../runtime/shared';

/**
 * Table positions, from 0, in increasing order. It is the one way to
 * name some of a table's rows. Results are remembered by a RowSet's identity, so an operation that removes nothing returns its input.
 */
export type RowSet = Uint32Array;

export function allRows(count: number): RowSet {
  return remember(allRows, [count], () => {
    const rows = sharedIndices(count);
    for (let row = 0; row < count; row++) rows[row] = row;
    return rows;
  });
}

/** From positions in any order, with or without repeats. */
export function rowSet(positions: ArrayLike<number>): RowSet {
  const sorted = sharedIndices(positions.length);
  sorted.set(positions);
  return filterRows(sorted.sort(), (row, i) => i === 0 || row !== sorted[i - 1]);
}

/** `keep` gets each row and its place in `rows`, in order. */
export function filterRows(rows: RowSet, keep: (row: number, i: number) => boolean): RowSet {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (keep(rows[i], i)) kept[count++] = rows[i];
  if (count === rows.length) return rows;
  const result = sharedIndices(count);
  result.set(kept.subarray(0, count));
  return result;
}

function filterByMembership(rows: RowSet, others: RowSet, isMember: boolean): RowSet {
  return remember(filterByMembership, [rows, others, isMember], () => {
    let next = 0;
    return filterRows(rows, (row) => {
      while (next < others.length && others[next] < row) next++;
      return (next < others.length && others[next] === row) === isMember;
    });
  });
}

export function intersectRows(a: RowSet, b: RowSet): RowSet {
  if (a === b) return a;
  return a.length <= b.length ? filterByMembership(a, b, true) : filterByMembership(b, a, true);
}

export function subtractRows(rows: RowSet, removed: RowSet): RowSet {
  if (rows === removed) return allRows(0);
  return removed.length ? filterByMembership(rows, removed, false) : rows;
}

/** The rows of a table whose `rowIds` are among `ids`. */
export function rowsWithIds(rowIds: Uint32Array, ids: Uint32Array): RowSet {
  if (!ids.length) return allRows(0);
  return remember(rowsWithIds, [rowIds, ids], () => {
    const isWanted = new Uint8Array(ids.reduce((most, id) => Math.max(most, id), 0) + 1);
    for (const id of ids) isWanted[id] = 1;
    return filterRows(allRows(rowIds.length), (row) => isWanted[rowIds[row]] === 1);
  });
}

/** 1 at each of `rows`, among `rowCount`. */
export function maskOf(rows: RowSet, rowCount: number): Uint8Array {
  return remember(maskOf, [rows, rowCount], () => {
    const mask = new Uint8Array(rows.length && rowCount);
    for (let i = 0; i < rows.length; i++) mask[rows[i]] = 1;
    return mask;
  });
}
