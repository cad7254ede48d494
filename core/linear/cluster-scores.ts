import { blockRowsFor, openBlockReader, type Slot } from '../design/block-reader';
import { givenLayout, type Layout, tableRead } from '../design/layout';
import { copyInto, type WideArray } from '../numeric/double-double';
import { indices, sum } from '../numeric/sums';
import { addInto } from '../numeric/symmetric';
import { subtract, transposeInto } from '../numeric/vectors';
import { codesIn } from '../numeric/workspace';
import type { GroupCodes } from '../resample/groups';
import { defineTask } from '../runtime/host';
import { sharedFloats } from '../runtime/shared';
import type { Data } from '../table/data';
import { forEachBlock } from '../table/evaluate';
import { allRows, type RowSet } from '../table/rows';
import { createTable } from '../table/table';
import { momentsOf } from './moments';
import { groupedPartCount, partRange } from './parts';
import { formOnBlock, type RowForm, toBasis } from './row-pass';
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

/** Each row's score: listed, or its weight times a linear form, which spares a pass of their own. */
export type Scores = Float64Array | { form: RowForm; weights?: Float64Array };

/** The `count` clusters from `first` on. Each row is in `width` clusters, from its code on. */
interface Batch extends Data {
  layout: Layout;
  scores: Scores;
  clusters: Int32Array;
  first: number;
  count: number;
  width: number;
  isOnlyBatch: boolean;
}

/** Σ score × x over each cluster's rows in a part. Until the end a cluster's sums lie together, so that a row touches one place in memory. */
const sumParts = defineTask(
  'cluster-scores',
  (batch: Batch, part): { sums: Float64Array; squares: number } => {
    const { layout, table, rows, scores, clusters, first, count, width } = batch;
    const size = layout.basisSize;
    const blockRows = blockRowsFor(layout, rows.length);
    const tables = { sums: size * (count + 1), shares: blockRows, places: blockRows / 2 };
    const reader = openBlockReader(
      layout,
      table,
      blockRows,
      false,
      { form: size, out: blockRows, squares: 1 },
      tables,
    );
    const { kernels, regions, slots, strideBytes, read } = reader;
    const { sums, shares, out, squares } = regions;
    if ('form' in scores) copyInto(regions.form, toBasis(scores.form, layout), 0);
    const readScores = (from: number, length: number): Float64Array => {
      if ('form' in scores) {
        formOnBlock(reader, regions.form.address, 'linear', length);
        if (scores.weights) for (let i = 0; i < length; i++) out.hi[i] *= scores.weights[from + i];
      } else out.hi.set(scores.subarray(from, from + length));
      kernels.dot(squares.address, out.address, out.address, length);
      return out.hi.subarray(0, length);
    };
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
      const all = readScores(from, block.length);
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
    return { sums: transposeInto(sharedFloats(size * count), sums.hi, size), squares: squares.hi[0] };
  },
);

/** `count` sums for each basis column in turn. */
function scoreSums(batch: Batch): { columns: Float64Array[]; squares: number } {
  const { layout, rows, count, width } = batch;
  const size = layout.basisSize;
  const parts = sumParts(batch, groupedPartCount(rows.length, count));
  const all = parts[0].sums;
  for (const { sums } of parts.slice(1)) subtract(all, -1, sums);
  const columns = indices(size).map((j) => {
    const sums = all.subarray(j * count, (j + 1) * count);
    // A row in several clusters was added where they start and taken off where they end.
    if (width > 1) for (let k = 1; k < count; k++) sums[k] += sums[k - 1];
    return sums;
  });
  return { columns, squares: sum(parts.map(({ squares }) => squares)) };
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
 * Each row is in `width` clusters, from its code on. `squares` is Σ score².
 */
export function clusterProducts(
  system: System,
  scores: Scores,
  { codes, count }: Pick<GroupCodes, 'codes' | 'count'>,
  width = 1,
): { products: WideArray; squares: number } {
  const { layout, moments, table, rows } = system;
  const pass = { layout, table: tableRead(layout, table), rows, scores, clusters: codes, width };
  const batch = Math.floor(MOST_SUMS / layout.basisSize);
  const batches = indices(Math.ceil(count / batch)).map((k) => {
    const size = Math.min(batch, count - k * batch);
    const { columns, squares } = scoreSums({
      ...pass,
      first: k * batch,
      count: size,
      isOnlyBatch: size === count,
    });
    const data = { table: createTable([], size), rows: allRows(size) };
    return { products: momentsOf(layoutOfSums(layout, columns), data, moments.exact).sums, squares };
  });
  return batches.reduce((total, { products }) => ({ ...total, products: addInto(total.products, products) }));
}
