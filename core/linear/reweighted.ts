import { blockRowsFor, openBlockReader } from '../design/block-reader';
import type { Layout } from '../design/layout';
import { copyInto, copyOf, type WideArray } from '../numeric/double-double';
import { packedLength } from '../numeric/symmetric';
import { checkpoint } from '../runtime/host';
import type { Data } from '../table/data';
import { forEachBlock } from '../table/evaluate';
import { addCrossProducts } from './moments';
import { isLongPass, partRange } from './parts';
import { formOnBlock } from './row-pass';

/** A pass in which each row's weight and response follow from its fitted value. */
export interface ReweightedPass extends Data {
  /** Its one extra column is room for the response. */
  layout: Layout;
  /** The coefficients, as `toBasis` gives them. */
  basis: WideArray;
  exact: boolean;
  parts: number;
}

/** The `size` rows from place `from` of the pass. */
export interface ReweightedBlock {
  from: number;
  size: number;
  /** x′b. */
  fitted: Float64Array;
  /** To be filled with √w, and with the response before it is weighted. */
  roots: Float64Array;
  response: Float64Array;
}

/** One part's cross-products over the basis. Each block is read once, and weighted while it is still in the cache. */
export function reweightedSums(
  { layout, table, rows, basis, exact, parts }: ReweightedPass,
  part: number,
  reweight: (block: ReweightedBlock) => void,
): WideArray {
  const blockRows = blockRowsFor(layout, rows.length);
  const reader = openBlockReader(layout, table, blockRows, exact, {
    sums: packedLength(layout.basisSize),
    basis: layout.basisSize,
    out: blockRows,
    factors: blockRows,
  });
  const { kernels, slots } = reader;
  const { sums, factors } = reader.regions;
  copyInto(reader.regions.basis, basis);
  const response = slots[reader.width - 1].values.hi;
  // Plain indicators share the constant's values.
  const addresses = new Set(slots.map(({ values }) => values.address));
  const [start, end] = partRange(rows.length, parts, part);
  const isLong = isLongPass(layout, rows.length, exact);
  forEachBlock(
    rows.subarray(start, end),
    (block, from) => {
      if (isLong) checkpoint({ label: 'Fitting', fraction: (start + from) / rows.length });
      const size = block.length;
      reader.read(block, start + from);
      const fitted = formOnBlock(reader, reader.regions.basis.address, 'linear', size);
      reweight({ from: start + from, size, fitted, roots: factors.hi, response });
      for (const address of addresses) kernels.shiftAndScale(address, size, 0, factors.address);
      addCrossProducts(reader, sums.address, size);
    },
    blockRows,
  );
  return copyOf(sums);
}
