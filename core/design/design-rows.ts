import type { Expression } from '../formula/expression';
import { mean } from '../numeric/sums';
import type { Data } from '../table/data';
import { forEachBlock } from '../table/evaluate';
import { blockRowsFor, openBlockReader } from './block-reader';
import type { Encoding } from './encoding';
import { type Layout, layoutOf } from './layout';

/** The design columns written out, one array each, with NaN for a row that has an unknown level. It takes rows × columns of memory. */
export function designColumns(
  encoding: Encoding,
  { table, rows }: Data,
  allocate = (length: number): Float64Array => new Float64Array(length),
): Float64Array[] {
  const layout = layoutOf(encoding, [], true);
  const blockRows = blockRowsFor(layout, rows.length);
  const reader = openBlockReader(layout, table, blockRows, false, {});
  const columns = encoding.columns.map(() => allocate(rows.length));
  const constant = reader.slots[0].values.hi;
  forEachBlock(
    rows,
    (block, from) => {
      reader.read(block, from);
      columns.forEach((column, j) => {
        const values = reader.slots[layout.columns[j][0].index].values.hi;
        // Adding 0 turns −0 into 0.
        for (let i = 0; i < block.length; i++) column[from + i] = values[i] * constant[i] + 0;
      });
    },
    blockRows,
  );
  return columns;
}

const SAMPLE_ROWS = 128;

/**
 * Shifts each dense column by about its mean, taken from an even sample. With an intercept in the model that
 * changes no fit, and it keeps a large common offset from using up the cross-products' digits.
 */
function centred(layout: Layout, { table, rows }: Data): Layout {
  const count = Math.min(rows.length, SAMPLE_ROWS);
  const places = Uint32Array.from({ length: count }, (_, i) => Math.floor((i * rows.length) / count));
  const reader = openBlockReader(layout, table, blockRowsFor(layout, count), false, {});
  reader.read(
    places.map((place) => rows[place]),
    0,
  );
  const dense = layout.dense.map((slot, position) => {
    const { given } = slot;
    const sample = given
      ? Array.from(places, (place) => given[place])
      : reader.slots[position].values.hi.subarray(0, count);
    return position === 0 || slot.contrasts.length ? slot : { ...slot, shift: mean(sample) };
  });
  return { ...layout, dense };
}

/** The layout that a pass over `data` should use. `extras` are as for `layoutOf`. */
export function layoutFor(
  encoding: Encoding,
  extras: readonly (Expression | Float64Array)[],
  data: Data,
): Layout {
  const plain = layoutOf(encoding, extras);
  return encoding.intercept ? centred(plain, data) : plain;
}
