import type { Layout } from '../../design/layout';
import { store, Wide, type WideArray, wideArray } from '../../numeric/double-double';
import { packedLength } from '../../numeric/symmetric';
import type { Groups } from '../../resample/groups';
import { checkpoint } from '../../runtime/host';
import type { Data } from '../../table/data';
import { type Batch, batchesOf, readPlaces, type Slot } from './batches';

/** sⱼ = Σwx over each group's rows, on a Layout's basis. Only the columns that a group touches are listed. */
export interface GroupSums {
  count: number;
  /** Group j has the entries from `starts[j]` up to `starts[j + 1]`, by rising column. The first is the constant's, Σw. */
  starts: Uint32Array;
  columns: Uint32Array;
  values: WideArray;
}

/** `offsets` say where each row's group begins in `total`. */
function addSlotPlainly(total: Float64Array, offsets: Int32Array, root: Slot, { hi, columns }: Slot): void {
  for (let i = 0; i < offsets.length; i++) total[offsets[i] + columns[i]] += root.hi[i] * hi[i];
}

function addSlotExactly(total: WideArray, offsets: Int32Array, root: Slot, { hi, lo, columns }: Slot): void {
  const value = new Wide();
  for (let i = 0; i < offsets.length; i++) {
    const at = offsets[i] + columns[i];
    store(total, at, value.set(total.hi[at], total.lo[at]).addProduct(root.hi[i], root.lo[i], hi[i], lo[i]));
  }
}

/** Lists what is not 0 in a batch's sums, which have a vector over the basis for each group. */
function append(
  { starts, columns, values }: GroupSums,
  { first, count }: Batch,
  { hi, lo }: WideArray,
): void {
  const basisSize = hi.length / count;
  for (let k = 0, from = 0, at = starts[first]; k < count; k++) {
    for (let column = 0; column < basisSize; column++, from++) {
      if (!hi[from]) continue;
      columns[at] = column;
      values.hi[at] = hi[from];
      values.lo[at] = lo[from];
      at++;
    }
    starts[first + k + 1] = at;
  }
}

/** Each row is read once. */
export function groupSums(
  layout: Layout,
  data: Data,
  { count, codes, sizes }: Groups,
  exact: boolean,
  weights: Float64Array | undefined,
): GroupSums {
  const { basisSize, dense, sparse } = layout;
  const most = sizes.reduce(
    (total, size) => total + Math.min(basisSize, dense.length + size * sparse.length),
    0,
  );
  const sums = {
    count,
    starts: new Uint32Array(count + 1),
    columns: new Uint32Array(most),
    values: wideArray(most),
  };
  for (const batch of batchesOf(codes, count, layout)) {
    const total = wideArray(batch.count * basisSize);
    readPlaces({ layout, exact, weights }, data, batch.places, (slots, block) => {
      const offsets = new Int32Array(block.length);
      for (let i = 0; i < block.length; i++) offsets[i] = (codes[block[i]] - batch.first) * basisSize;
      for (const slot of slots)
        if (exact) addSlotExactly(total, offsets, slots[0], slot);
        else addSlotPlainly(total.hi, offsets, slots[0], slot);
    });
    append(sums, batch, total);
  }
  return sums;
}

/** Wⱼ = Σw over each group's rows. */
export function groupWeights({ count, starts, values }: GroupSums): WideArray {
  const weights = wideArray(count);
  for (let group = 0; group < count; group++) {
    weights.hi[group] = values.hi[starts[group]];
    weights.lo[group] = values.lo[starts[group]];
  }
  return weights;
}

function addExactly({ starts, columns, values }: GroupSums, factors: WideArray, total: WideArray): void {
  const scaled = new Wide();
  const value = new Wide();
  for (let group = 0; group < factors.hi.length; group++)
    for (let a = starts[group]; a < starts[group + 1]; a++) {
      scaled.set(values.hi[a], values.lo[a]).multiply(factors.hi[group], factors.lo[group]);
      const row = packedLength(columns[a]);
      for (let b = starts[group]; b <= a; b++) {
        const at = row + columns[b];
        value.set(total.hi[at], total.lo[at]).addProduct(scaled.hi, scaled.lo, values.hi[b], values.lo[b]);
        store(total, at, value);
      }
    }
}

function addPlainly(
  { starts, columns, values: { hi } }: GroupSums,
  factors: Float64Array,
  total: Float64Array,
): void {
  for (let group = 0; group < factors.length; group++) {
    const from = starts[group];
    const to = starts[group + 1];
    for (let a = from; a < to; a++) {
      const scaled = hi[a] * factors[group];
      const row = (columns[a] * (columns[a] + 1)) >> 1;
      for (let b = from; b <= a; b++) total[row + columns[b]] += scaled * hi[b];
    }
  }
}

/** Σ factorⱼ sⱼsⱼ′, packed and over the basis. */
export function outerSum(sums: GroupSums, basisSize: number, factors: WideArray, exact: boolean): WideArray {
  checkpoint();
  const total = wideArray(packedLength(basisSize));
  if (exact) addExactly(sums, factors, total);
  else addPlainly(sums, factors.hi, total.hi);
  return total;
}

/** sⱼ′v for one group. */
export function alongSums(
  { starts, columns, values }: GroupSums,
  group: number,
  { hi, lo }: WideArray,
): number {
  const total = new Wide().set(0);
  for (let a = starts[group]; a < starts[group + 1]; a++)
    total.addProduct(values.hi[a], values.lo[a], hi[columns[a]], lo[columns[a]]);
  return total.hi;
}
