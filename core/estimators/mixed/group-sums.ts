import { blockRowsFor, openBlockReader } from '../../design/block-reader';
import type { Layout } from '../../design/layout';
import { store, Wide, type WideArray, wideArray } from '../../numeric/double-double';
import { packedLength } from '../../numeric/symmetric';
import { type Groups, inGroupOrder } from '../../resample/groups';
import { checkpoint } from '../../runtime/host';
import type { Data } from '../../table/data';
import { forEachBlock } from '../../table/evaluate';

/** sⱼ = Σwx over each group's rows, on a Layout's basis. Only the columns that a group touches are listed. */
export interface GroupSums {
  count: number;
  /** Group j has the entries from `starts[j]` up to `starts[j + 1]`, by rising column. The first is the constant's, Σw. */
  starts: Uint32Array;
  columns: Uint32Array;
  values: WideArray;
}

/** One row of a block: slot k has `values[k]` at place `i`, in the basis column `codes[k][i]`. */
interface RowVisitor {
  (values: readonly WideArray[], codes: readonly Int32Array[], i: number, place: number): void;
}

/** The same places, but rising within each block, as a reader needs its rows. `seats` says where in its block each went. */
function risingInBlocks(
  places: Uint32Array,
  range: number,
  blockRows: number,
): Record<'rising' | 'seats', Uint32Array> {
  const turns = new Int32Array(range).fill(-1);
  for (let turn = 0; turn < places.length; turn++) turns[places[turn]] = turn;
  const filled = new Uint32Array(Math.ceil(places.length / blockRows));
  const rising = new Uint32Array(places.length);
  const seats = new Uint32Array(places.length);
  for (let place = 0; place < range; place++) {
    const turn = turns[place];
    if (turn < 0) continue;
    const block = Math.floor(turn / blockRows);
    seats[turn] = filled[block]++;
    rising[block * blockRows + seats[turn]] = place;
  }
  return { rising, seats };
}

/** Visits the rows at `places` of `data`, in that order. They are multiplied by the roots of `weights`. */
export function forEachRowAt(
  { layout, exact }: { layout: Layout; exact: boolean },
  { table, rows }: Data,
  places: Uint32Array,
  weights: Float64Array | undefined,
  visit: RowVisitor,
): void {
  const blockRows = blockRowsFor(layout, places.length);
  const reader = openBlockReader(layout, table, blockRows, exact, {});
  const zeros = new Float64Array(blockRows);
  const values = reader.slots.map(({ values: { hi, lo } }) => ({ hi, lo: exact ? lo : zeros }));
  const codes = reader.slots.map((slot) => slot.codes);
  const blockOfRows = new Uint32Array(blockRows);
  const blockOfWeights = weights && new Float64Array(blockRows);
  const { rising, seats } = risingInBlocks(places, rows.length, blockRows);
  forEachBlock(
    rising,
    (block, from) => {
      for (let i = 0; i < block.length; i++) blockOfRows[i] = rows[block[i]];
      if (blockOfWeights) for (let i = 0; i < block.length; i++) blockOfWeights[i] = weights[block[i]];
      reader.read(blockOfRows.subarray(0, block.length), 0, blockOfWeights);
      for (let turn = from; turn < from + block.length; turn++)
        visit(values, codes, seats[turn], places[turn]);
    },
    blockRows,
  );
}

/** One pass, group by group. */
export function groupSums(
  layout: Layout,
  data: Data,
  groups: Groups,
  exact: boolean,
  weights: Float64Array | undefined,
): GroupSums {
  const { basisSize, dense, sparse } = layout;
  const most = groups.sizes.reduce(
    (total, size) => total + Math.min(basisSize, dense.length + size * sparse.length),
    0,
  );
  const starts = new Uint32Array(groups.count + 1);
  const columns = new Uint32Array(most);
  const sums = wideArray(most);
  const running = wideArray(basisSize);
  const { hi, lo } = running;
  const value = new Wide();
  let group = 0;
  let seen = 0;
  const close = (): void => {
    let at = starts[group];
    for (let column = 0; column < basisSize; column++) {
      if (!hi[column]) continue;
      columns[at] = column;
      sums.hi[at] = hi[column];
      sums.lo[at] = lo[column];
      hi[column] = lo[column] = 0;
      at++;
    }
    group++;
    starts[group] = at;
    seen = 0;
  };
  forEachRowAt({ layout, exact }, data, inGroupOrder(groups), weights, (values, codes, i) => {
    const root = values[0];
    for (let k = 0; k < values.length; k++) {
      const column = codes[k][i];
      if (exact) {
        value
          .set(hi[column], lo[column])
          .addProduct(root.hi[i], root.lo[i], values[k].hi[i], values[k].lo[i]);
        store(running, column, value);
      } else hi[column] += root.hi[i] * values[k].hi[i];
    }
    seen++;
    if (seen === groups.sizes[group]) close();
  });
  return { count: groups.count, starts, columns, values: sums };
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
    for (let a = from; a < starts[group + 1]; a++) {
      const scaled = hi[a] * factors[group];
      const row = packedLength(columns[a]);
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
