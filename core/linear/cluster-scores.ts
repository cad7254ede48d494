import { blockRowsFor, openBlockReader, type Slot } from '../design/block-reader';
import { givenLayout, type Layout } from '../design/layout';
import type { WideArray } from '../numeric/double-double';
import { indices } from '../numeric/sums';
import { addInto } from '../numeric/symmetric';
import type { GroupCodes } from '../resample/groups';
import { checkpoint } from '../runtime/host';
import { sharedFloats } from '../runtime/shared';
import { forEachBlock } from '../table/evaluate';
import { allRows } from '../table/rows';
import { createTable } from '../table/table';
import { momentsOf } from './moments';
import type { System } from './system';

/** With more sums than this, the clusters are taken a batch at a time. */
const MOST_SUMS = 2 ** 24;

/** `clusters` and `scores` are those of the block's rows. */
function addSlot(
  sums: Float64Array,
  { codes, values: { hi } }: Slot,
  clusters: Int32Array,
  scores: Float64Array,
  first: number,
  count: number,
  width: number,
): void {
  for (let i = 0; i < scores.length; i++) {
    const place = clusters[i] - first;
    const end = place + width;
    if (end <= 0 || place >= count) continue;
    const share = scores[i] * hi[i];
    sums[codes[i] * count + (place > 0 ? place : 0)] += share;
    if (width > 1 && end < count) sums[codes[i] * count + end] -= share;
  }
}

/** Σ score × x over each of the `count` clusters from `first` on: `count` sums for each basis column in turn. */
function scoreSums(
  { layout, table, rows }: System,
  scores: Float64Array,
  clusters: Int32Array,
  first: number,
  count: number,
  width: number,
): Float64Array {
  const sums = sharedFloats(layout.basisSize * count);
  const blockRows = blockRowsFor(layout, rows.length);
  const reader = openBlockReader(layout, table, blockRows, false, {});
  forEachBlock(
    rows,
    (block, from) => {
      checkpoint();
      reader.read(block, from);
      const own = scores.subarray(from, from + block.length);
      for (const slot of reader.slots) addSlot(sums, slot, clusters.subarray(from), own, first, count, width);
    },
    blockRows,
  );
  // A row in several clusters was added where they start and taken off where they end.
  if (width > 1) for (let at = 0; at < sums.length; at++) if (at % count) sums[at] += sums[at - 1];
  return sums;
}

/** The same columns, with a cluster's sums for each row. They follow the constant that every layout starts with. */
function layoutOfSums({ basisSize, columns }: Layout, sums: Float64Array, count: number): Layout {
  const given = indices(basisSize).map((j) => sums.subarray(j * count, (j + 1) * count));
  return {
    ...givenLayout(given),
    columns: columns.map((parts) => parts.map(({ index, sign }) => ({ index: index + 1, sign }))),
  };
}

/**
 * Σ uu′ over the clusters, where u is the sum of score × x over a cluster's rows. Packed, and of the layout's columns.
 * Each row is in `width` clusters, from its code on.
 */
export function clusterProducts(
  system: System,
  scores: Float64Array,
  { codes, count }: Pick<GroupCodes, 'codes' | 'count'>,
  width = 1,
): WideArray {
  const { layout, moments } = system;
  const batch = Math.floor(MOST_SUMS / layout.basisSize);
  return indices(Math.ceil(count / batch))
    .map((k) => {
      const size = Math.min(batch, count - k * batch);
      const sums = scoreSums(system, scores, codes, k * batch, size, width);
      const data = { table: createTable([], size), rows: allRows(size) };
      return momentsOf(layoutOfSums(layout, sums, size), data, moments.exact).sums;
    })
    .reduce((total, part) => addInto(total, part));
}
