import { openBlockReader, STRIDE_BYTES } from '../design/block-reader';
import type { Layout } from '../design/layout';
import { store, Wide, wideArray, type WideArray } from '../numeric/double-double';
import { addInto, packedIndex, packedLength } from '../numeric/symmetric';
import { copyOf } from '../numeric/workspace';
import { checkpoint, defineTask } from '../runtime/host';
import type { Data } from '../table/data';
import { forEachBlock } from '../table/evaluate';
import { partCount, partRange } from './parts';

/** Weighted cross-products of a Layout's columns: the design's, then the extra ones, then the constant. */
export interface Moments {
  size: number;
  /** Packed, and of the shifted columns. */
  sums: WideArray;
  /** What was taken off each column. All 0 without an intercept. */
  shifts: number[];
  rowCount: number;
  /** Whether the products were formed in double-double. */
  exact: boolean;
  /** Per column, the sum of squares that rounding errors are relative to: its own, unless rows were taken away. */
  magnitudes: number[];
}

interface Pass extends Data {
  layout: Layout;
  weights?: Float64Array;
  exact: boolean;
  parts: number;
}

const sumParts = defineTask(
  'cross-products',
  ({ layout, table, rows, weights, exact, parts }: Pass, part) => {
    const reader = openBlockReader(layout, table, exact, { sums: packedLength(layout.basisSize) });
    const { kernels, slots } = reader;
    const sums = reader.regions.sums.address;
    const width = layout.dense.length;
    const [start, end] = partRange(rows.length, parts, part);
    forEachBlock(rows.subarray(start, end), (block, from) => {
      if (width > 200) checkpoint({ label: 'Fitting', fraction: (start + from) / rows.length });
      reader.read(block, start + from, weights);
      kernels.crossProducts(
        sums,
        slots[0].values.address,
        STRIDE_BYTES,
        width,
        block.length + (block.length % 2),
      );
      for (let a = width; a < slots.length; a++)
        for (let b = 0; b <= a; b++)
          kernels.scatter(
            sums,
            slots[a].codesAddress,
            slots[a].values.address,
            slots[b].codesAddress,
            slots[b].values.address,
            block.length,
          );
    });
    return copyOf(reader.regions.sums);
  },
);

function fromBasis(basis: WideArray, { columns }: Layout): WideArray {
  const sums = wideArray(packedLength(columns.length));
  const value = new Wide();
  for (let a = 0, at = 0; a < columns.length; a++)
    for (let b = 0; b <= a; b++, at++) {
      value.set(0);
      for (const first of columns[a])
        for (const second of columns[b]) {
          const from = packedIndex(first.index, second.index);
          const sign = first.sign * second.sign;
          value.add(sign * basis.hi[from], sign * basis.lo[from]);
        }
      store(sums, at, value);
    }
  return sums;
}

/** One streaming pass over the rows. `weights` has one entry per row of `data`. */
export function momentsOf(layout: Layout, data: Data, exact: boolean, weights?: Float64Array): Moments {
  const parts = partCount(layout, data.rows.length, exact);
  const basis = sumParts({ ...data, layout, weights, exact, parts }, parts).reduce((total, part) =>
    addInto(total, part),
  );
  const sums = fromBasis(basis, layout);
  return {
    size: layout.columns.length,
    sums,
    shifts: layout.columns.map(([{ index }]) => layout.dense[index]?.shift ?? 0),
    rowCount: data.rows.length,
    exact,
    magnitudes: layout.columns.map((_, column) => sums.hi[packedIndex(column, column)]),
  };
}

/** The moments of all rows but those of `part`, which must come from the same Layout. */
export const momentsWithout = (total: Moments, part: Moments): Moments => ({
  ...total,
  sums: addInto(copyOf(total.sums), part.sums, -1),
  rowCount: total.rowCount - part.rowCount,
});

export const totalWeight = ({ sums }: Moments): number => sums.hi[sums.hi.length - 1];

/** A column's weighted mean. */
export const meanOf = (moments: Moments, column: number): number =>
  moments.shifts[column] + moments.sums.hi[packedIndex(moments.size - 1, column)] / totalWeight(moments);

/** Σw(a − ā)(b − b̄). */
export function centredProduct({ sums, size }: Moments, a: number, b: number): number {
  const { hi, lo } = sums;
  const [sumA, sumB, weight, product] = [
    packedIndex(size - 1, a),
    packedIndex(size - 1, b),
    hi.length - 1,
    packedIndex(a, b),
  ];
  const correction = new Wide()
    .set(-hi[sumA], -lo[sumA])
    .divide(hi[weight], lo[weight])
    .multiply(hi[sumB], lo[sumB]);
  return correction.add(hi[product], lo[product]).hi;
}

/** Σwa², with the shift put back. */
export const uncentredSquares = (moments: Moments, column: number): number =>
  centredProduct(moments, column, column) + totalWeight(moments) * meanOf(moments, column) ** 2;
