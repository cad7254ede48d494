import type { RowSet } from './rows';
import type { Column } from './table';

/** `rows` by a column's values or level order. Ties, and missing cells at the end, keep the table's order. */
export function orderRows(rows: RowSet, column: Column, descending: boolean): Uint32Array {
  const sign = descending ? -1 : 1;
  const keys = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const key = column.kind === 'categorical' ? column.codes[rows[i]] : column.values[rows[i]];
    keys[i] = key !== key || (key < 0 && column.kind === 'categorical') ? Infinity : sign * key;
  }
  // Sorting bare numbers and then looking each up is several times quicker than sorting with a comparison.
  const sorted = keys.toSorted();
  const taken = new Uint32Array(rows.length);
  const order = new Uint32Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    let low = 0;
    for (let high = rows.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (sorted[middle] < keys[i]) low = middle + 1;
      else high = middle;
    }
    order[low + taken[low]++] = rows[i];
  }
  return order;
}
