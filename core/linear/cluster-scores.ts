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

/** Adds a slot's score × value to the sums that begin at each row's place. */
function addSlot(
  sums: Float64Array,
  { codes, values: { hi } }: Slot,
  places: Int32Array,
  scores: Float64Array,
): void {
  for (let i = 0; i < scores.length; i++) sums[places[i] + codes[i]] += scores[i] * hi[i];
}

/** Where the sums of each row's cluster plus `step` begin. Clusters before the batch count as its first, and those after it as a spare one. */
function findPlaces(
  places: Int32Array,
  clusters: Int32Array,
  step: number,
  count: number,
  size: number,
): void {
  for (let i = 0; i < clusters.length; i++)
    places[i] = size * Math.max(0, Math.min(count, clusters[i] + step));
}

function transposed(sums: Float64Array, count: number, size: number): Float64Array {
  const byColumn = sharedFloats(count * size);
  for (let cluster = 0; cluster < count; cluster++)
    for (let j = 0; j < size; j++) byColumn[j * count + cluster] = sums[cluster * size + j];
  return byColumn;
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
  const size = layout.basisSize;
  // A cluster's sums lie together, so that a row touches one place in memory.
  const sums = new Float64Array(size * (count + 1));
  const blockRows = blockRowsFor(layout, rows.length);
  const reader = openBlockReader(layout, table, blockRows, false, {});
  const places = new Int32Array(blockRows);
  const add = (own: Int32Array, step: number, shares: Float64Array): void => {
    findPlaces(places, own, step, count, size);
    for (const slot of reader.slots) addSlot(sums, slot, places, shares);
  };
  forEachBlock(
    rows,
    (block, from) => {
      checkpoint();
      reader.read(block, from);
      const own = clusters.subarray(from, from + block.length);
      const all = scores.subarray(from, from + block.length);
      const shares = first ? all.map((score, i) => (own[i] + width > first ? score : 0)) : all;
      add(own, -first, shares);
      if (width > 1)
        add(
          own,
          width - first,
          shares.map((score) => -score),
        );
    },
    blockRows,
  );
  // A row in several clusters was added where they start and taken off where they end.
  if (width > 1) for (let at = size; at < sums.length; at++) sums[at] += sums[at - size];
  return transposed(sums, count, size);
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
