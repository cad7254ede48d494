import { type BlockReader, blockRowsFor, openBlockReader } from '../design/block-reader';
import { type Layout, tableRead } from '../design/layout';
import { copyInto, store, Wide, type WideArray, wideArray } from '../numeric/double-double';
import { packedIndex, packedLength } from '../numeric/symmetric';
import { checkpoint, defineTask } from '../runtime/host';
import { sharedFloats } from '../runtime/shared';
import type { Data } from '../table/data';
import { forEachBlock } from '../table/evaluate';
import type { RowSet } from '../table/rows';
import { isLongPass, partCount, partRange } from './parts';

/** A function of a row's shifted design values x, over the given columns: w·x, or x′Mx for a packed M. */
export interface RowForm {
  kind: 'linear' | 'quadratic';
  columns: readonly number[];
  weights: WideArray;
}

interface Pass extends Data {
  layout: Layout;
  /** Weights over the basis. A quadratic's entries off the diagonal are doubled. */
  forms: { kind: RowForm['kind']; weights: WideArray; out: Float64Array }[];
  exact: boolean;
  parts: number;
}

/** A form's values on the `size` rows that were last read. `weights` is the address of what `toBasis` made of it. */
export function formOnBlock(
  reader: BlockReader<'out'>,
  weights: number,
  kind: RowForm['kind'],
  size: number,
): Float64Array {
  const { kernels, slots, strideBytes, exact } = reader;
  const { out } = reader.regions;
  const isQuadratic = kind === 'quadratic';
  const width = exact ? 0 : reader.width;
  out.hi.fill(0);
  if (exact) out.lo.fill(0);
  else kernels.addForm(out.address, weights, isQuadratic, slots[0].values.address, strideBytes, width, size);
  // A linear form pairs each slot with the constant, whose code 0 picks the weights' first row.
  const collect = (a: number, b: number): void =>
    kernels.collect(
      out.address,
      weights,
      slots[a].codesAddress,
      slots[a].values.address,
      slots[b].codesAddress,
      slots[b].values.address,
      size,
    );
  for (let a = width; a < slots.length; a++)
    if (isQuadratic) for (let b = 0; b <= a; b++) collect(a, b);
    else collect(0, a);
  return out.hi;
}

const runParts = defineTask('row-pass', ({ layout, table, rows, forms, exact, parts }: Pass, part): void => {
  const length = forms.reduce((sum, { weights }) => sum + weights.hi.length, 0);
  const blockRows = blockRowsFor(layout, rows.length);
  const reader = openBlockReader(layout, table, blockRows, exact, {
    weights: length,
    out: blockRows,
  });
  const { regions, read } = reader;
  let used = 0;
  const addresses = forms.map(({ weights }) => {
    copyInto(regions.weights, weights, used);
    used += weights.hi.length;
    return regions.weights.address + 8 * (used - weights.hi.length);
  });
  const [start, end] = partRange(rows.length, parts, part);
  const isLong = isLongPass(layout, rows.length, exact);
  const visit = (block: RowSet, from: number): void => {
    if (isLong) checkpoint({ label: 'Working through the rows', fraction: (start + from) / rows.length });
    read(block, start + from);
    forms.forEach((form, f) => {
      const values = formOnBlock(reader, addresses[f], form.kind, block.length);
      form.out.set(values.subarray(0, block.length), start + from);
    });
  };
  forEachBlock(rows.subarray(start, end), visit, blockRows);
});

export function toBasis({ kind, columns, weights }: RowForm, layout: Layout): WideArray {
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
  forms: readonly RowForm[],
  exact: boolean,
): Float64Array[] {
  const prepared = forms.map((form) => ({
    kind: form.kind,
    weights: toBasis(form, layout),
    out: sharedFloats(rows.length),
  }));
  const parts = partCount(layout, rows.length, exact);
  runParts({ layout, table: tableRead(layout, table), rows, forms: prepared, exact, parts }, parts);
  return prepared.map(({ out }) => out);
}
