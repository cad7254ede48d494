import { blockRowsFor, openBlockReader, type Slot } from '../design/block-reader';
import { givenLayout, type Layout } from '../design/layout';
import type { WideArray } from '../numeric/double-double';
import { indices } from '../numeric/sums';
import { addInto } from '../numeric/symmetric';
import { summedColumn } from '../numeric/vectors';
import { codesIn } from '../numeric/workspace';
import type { GroupCodes } from '../resample/groups';
import { defineTask } from '../runtime/host';
import { sharedCopy, sharedFloats } from '../runtime/shared';
import type { Data } from '../table/data';
import { forEachBlock } from '../table/evaluate';
import { allRows, type RowSet } from '../table/rows';
import { createTable } from '../table/table';
import { momentsOf } from './moments';
import { groupedPartCount, partRange } from './parts';
import type { System } from './system';

/** With more sums than this, the clusters are taken a batch at a time. */
const MOST_SUMS = 2 ** 24;

/** Adds a sparse slot's score × value to the sums of each row's cluster. */
function addSlot(
  sums: Float64Array,
  size: number,
  slot: Slot,
  places: Int32Array,
  scores: Float64Array,
): void {
  const {
    codes,
    values: { hi },
  } = slot;
  for (let i = 0; i < scores.length; i++) sums[size * places[i] + codes[i]] += scores[i] * hi[i];
}

/** Each row's cluster plus `step`. Clusters before the batch count as its first, and those after it as a spare one. */
function findPlaces(places: Int32Array, clusters: Int32Array, step: number, count: number): void {
  for (let i = 0; i < clusters.length; i++) places[i] = Math.max(0, Math.min(count, clusters[i] + step));
}

/** The `count` clusters from `first` on. Each row is in `width` clusters, from its code on. */
interface Batch extends Data {
  layout: Layout;
  scores: Float64Array;
  clusters: Int32Array;
  first: number;
  count: number;
  width: number;
  isOnlyBatch: boolean;
}

/** Σ score × x over each cluster's rows in a part. A cluster's sums lie together, so that a row touches one place in memory. */
const sumParts = defineTask('cluster-scores', (batch: Batch, part): Float64Array => {
  const { layout, table, rows, scores, clusters, first, count, width } = batch;
  const size = layout.basisSize;
  const blockRows = blockRowsFor(layout, rows.length);
  const lengths = { sums: size * (count + 1), shares: blockRows, places: blockRows / 2 };
  const { kernels, regions, slots, strideBytes, read } = openBlockReader(
    layout,
    table,
    blockRows,
    false,
    {},
    lengths,
  );
  const { sums, shares } = regions;
  const places = codesIn(regions.places);
  const add = (own: Int32Array, step: number, signed: Float64Array): void => {
    if (batch.isOnlyBatch && !step) places.set(own);
    else findPlaces(places, own, step, count);
    shares.hi.set(signed);
    const dense = layout.dense.length;
    kernels.addByCode(
      sums.address,
      size,
      regions.places.address,
      shares.address,
      slots[0].values.address,
      strideBytes,
      dense,
      own.length,
    );
    for (const slot of slots.slice(dense)) addSlot(sums.hi, size, slot, places, signed);
  };
  const [start, end] = partRange(rows.length, groupedPartCount(rows.length, count), part);
  const visit = (block: RowSet, offset: number): void => {
    const from = start + offset;
    read(block, from);
    const own = clusters.subarray(from, from + block.length);
    const all = scores.subarray(from, from + block.length);
    const signed = first ? all.map((score, i) => (own[i] + width > first ? score : 0)) : all;
    add(own, -first, signed);
    if (width > 1)
      add(
        own,
        width - first,
        signed.map((score) => -score),
      );
  };
  forEachBlock(rows.subarray(start, end), visit, blockRows);
  return sharedCopy(sums.hi.subarray(0, size * count));
});

/** `count` sums for each basis column in turn. */
function scoreSums(batch: Batch): Float64Array[] {
  const { layout, rows, count, width } = batch;
  const size = layout.basisSize;
  const parts = sumParts(batch, groupedPartCount(rows.length, count));
  return indices(size).map((j) => {
    const sums = summedColumn(parts, size, j, sharedFloats(count));
    // A row in several clusters was added where they start and taken off where they end.
    if (width > 1) for (let k = 1; k < count; k++) sums[k] += sums[k - 1];
    return sums;
  });
}

/** The same columns, with a cluster's sums for each row. They follow the constant that every layout starts with. */
function layoutOfSums({ columns }: Layout, given: Float64Array[]): Layout {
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
  const { layout, moments, table, rows } = system;
  const pass = { layout, table, rows, scores, clusters: codes, width };
  const batch = Math.floor(MOST_SUMS / layout.basisSize);
  return indices(Math.ceil(count / batch))
    .map((k) => {
      const size = Math.min(batch, count - k * batch);
      const sums = scoreSums({ ...pass, first: k * batch, count: size, isOnlyBatch: size === count });
      const data = { table: createTable([], size), rows: allRows(size) };
      return momentsOf(layoutOfSums(layout, sums), data, moments.exact).sums;
    })
    .reduce((total, part) => addInto(total, part));
}
