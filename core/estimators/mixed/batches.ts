import { blockRowsFor, openBlockReader } from '../../design/block-reader';
import type { Layout } from '../../design/layout';
import type { WideArray } from '../../numeric/double-double';
import { countsOf } from '../../numeric/sums';
import { inGroupOrder } from '../../resample/groups';
import type { Data } from '../../table/data';
import { forEachBlock } from '../../table/evaluate';
import { allRows } from '../../table/rows';

/** The `count` groups from `first`, which are few enough to have a vector over the basis each, and their rows' places, rising. */
export interface Batch {
  first: number;
  count: number;
  places: Uint32Array;
}

const MOST_BATCH_ENTRIES = 2e6;

/** Those that have rows. A row whose group is −1 is in none. */
export function batchesOf(groups: Int32Array, groupCount: number, { basisSize }: Layout): Batch[] {
  const size = Math.max(1, Math.floor(MOST_BATCH_ENTRIES / basisSize));
  if (groupCount <= size && groups.length && !groups.includes(-1))
    return [{ first: 0, count: groupCount, places: allRows(groups.length) }];
  const codes = new Int32Array(groups.length);
  for (let i = 0; i < codes.length; i++) codes[i] = Math.floor(groups[i] / size) + 1;
  const sizes = countsOf(codes, Math.ceil(groupCount / size) + 1);
  const order = inGroupOrder({ codes, sizes });
  const batches: Batch[] = [];
  for (let first = 0, batch = 1, from = sizes[0]; first < groupCount; first += size, batch++) {
    const places = order.subarray(from, from + sizes[batch]);
    if (places.length) batches.push({ first, count: Math.min(size, groupCount - first), places });
    from += places.length;
  }
  return batches;
}

/** For each row of a block: a value, and the basis column that it is in. The first slot is the constant. */
export interface Slot extends WideArray {
  columns: Int32Array;
}

/** Reads the rows at `places` of `data`, a block at a time. They are multiplied by the roots of `weights`. */
export function readPlaces(
  { layout, exact, weights }: { layout: Layout; exact: boolean; weights?: Float64Array },
  { table, rows }: Data,
  places: Uint32Array,
  visit: (slots: readonly Slot[], block: Uint32Array) => void,
): void {
  const blockRows = blockRowsFor(layout, places.length);
  const reader = openBlockReader(layout, table, blockRows, exact, {});
  const zeros = new Float64Array(blockRows);
  const slots = reader.slots.map(({ codes, values: { hi, lo } }) => ({
    columns: codes,
    hi,
    lo: exact ? lo : zeros,
  }));
  const blockOfRows = new Uint32Array(blockRows);
  const blockOfWeights = weights && new Float64Array(blockRows);
  forEachBlock(
    places,
    (block) => {
      for (let i = 0; i < block.length; i++) blockOfRows[i] = rows[block[i]];
      if (blockOfWeights) for (let i = 0; i < block.length; i++) blockOfWeights[i] = weights[block[i]];
      reader.read(blockOfRows.subarray(0, block.length), 0, blockOfWeights);
      visit(slots, block);
    },
    blockRows,
  );
}
