import { openBlockReader, STRIDE_BYTES } from '../design/block-reader';
import type { Layout } from '../design/layout';
import { store, Wide, wideArray, type WideArray } from '../numeric/double-double';
import { packedIndex, packedLength } from '../numeric/symmetric';
import { copyInto } from '../numeric/workspace';
import { checkpoint, defineTask } from '../runtime/host';
import { sharedFloats } from '../runtime/shared';
import type { Data } from '../table/data';
import { BLOCK_ROWS, forEachBlock } from '../table/evaluate';
import { partCount, partRange } from './parts';

/** A function of a row's shifted design values x, over the given columns: w·x, or x′Mx for a packed M. */
export interface Form {
  kind: 'linear' | 'quadratic';
  columns: readonly number[];
  weights: WideArray;
}

interface Pass extends Data {
  layout: Layout;
  /** Weights over the basis. A quadratic's entries off the diagonal are doubled. */
  forms: { kind: Form['kind']; weights: WideArray; out: Float64Array }[];
  exact: boolean;
  parts: number;
}

const runParts = defineTask('row-pass', ({ layout, table, rows, forms, exact, parts }: Pass, part): void => {
  const length = forms.reduce((sum, { weights }) => sum + weights.hi.length, 0);
  const { kernels, regions, slots, read } = openBlockReader(layout, table, exact, {
    weights: length,
    out: BLOCK_ROWS,
  });
  let used = 0;
  const addresses = forms.map(({ weights }) => {
    copyInto(regions.weights, weights, used);
    used += weights.hi.length;
    return regions.weights.address + 8 * (used - weights.hi.length);
  });
  const { out } = regions;
  const width = exact ? 0 : layout.dense.length;

  /** out += slot a × Σ weight × slot b, over the first `count` slots b. The constant's code is 0, so it picks row 0. */
  function addRow(weights: number, a: number, count: number, size: number): void {
    const own = slots[a];
    const together = a < width ? Math.min(count, width) : 0;
    if (together)
      kernels.addCombination(
        out.address,
        own.values.address,
        weights + 8 * packedLength(a),
        slots[0].values.address,
        STRIDE_BYTES,
        together,
        size,
      );
    for (let b = together; b < count; b++)
      kernels.collect(
        out.address,
        weights,
        own.codesAddress,
        own.values.address,
        slots[b].codesAddress,
        slots[b].values.address,
        size,
      );
  }

  const [start, end] = partRange(rows.length, parts, part);
  forEachBlock(rows.subarray(start, end), (block, from) => {
    if (slots.length > 200)
      checkpoint({ label: 'Working through the rows', fraction: (start + from) / rows.length });
    read(block, start + from);
    forms.forEach((form, f) => {
      out.hi.fill(0);
      out.lo.fill(0);
      if (form.kind === 'linear') addRow(addresses[f], 0, slots.length, block.length);
      else for (let a = 0; a < slots.length; a++) addRow(addresses[f], a, a + 1, block.length);
      form.out.set(out.hi.subarray(0, block.length), start + from);
    });
  });
});

function toBasis({ kind, columns, weights }: Form, layout: Layout): WideArray {
  const basis = wideArray(kind === 'linear' ? layout.basisSize : packedLength(layout.basisSize));
  const value = new Wide();
  const add = (at: number, from: number, factor: number): void =>
    store(
      basis,
      at,
      value.set(basis.hi[at], basis.lo[at]).add(factor * weights.hi[from], factor * weights.lo[from]),
    );
  columns.forEach((column, a) => {
    for (const first of layout.columns[column]) {
      if (kind === 'linear') add(first.index, a, first.sign);
      else
        for (let b = 0; b <= a; b++)
          for (const second of layout.columns[columns[b]])
            add(
              packedIndex(first.index, second.index),
              packedIndex(a, b),
              first.sign * second.sign * (a === b ? 1 : 2),
            );
    }
  });
  return basis;
}

/** Each form's value on every row of `data`, in one streaming pass. NaN where a row has a missing value or an unknown level. */
export function evaluateForms(
  layout: Layout,
  { table, rows }: Data,
  forms: readonly Form[],
  exact: boolean,
): Float64Array[] {
  const prepared = forms.map((form) => ({
    kind: form.kind,
    weights: toBasis(form, layout),
    out: sharedFloats(rows.length),
  }));
  const parts = partCount(layout, rows.length, exact);
  runParts({ layout, table, rows, forms: prepared, exact, parts }, parts);
  return prepared.map(({ out }) => out);
}
