import { type BlockReader, blockRowsFor, openBlockReader } from '../design/block-reader';
import { type Layout, tableRead } from '../design/layout';
import { copyOf, store, Wide, type WideArray, wideArray } from '../numeric/double-double';
import { addInto, packedIndex, packedLength, sumOfParts } from '../numeric/symmetric';
import { checkpoint, defineTask } from '../runtime/host';
import type { Data } from '../table/data';
import { forEachBlock } from '../table/evaluate';
import type { RowSet } from '../table/rows';
import { isLongPass, partCount, partRange } from './parts';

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
  /** Per column, what is rounding from work done on it before the products were formed. */
  floors?: number[];
}

/** The group, from 0, of each row of a pass. */
interface Grouping {
  count: number;
  codes: Int32Array;
}

interface Pass extends Data {
  layout: Layout;
  weights?: Float64Array;
  exact: boolean;
  parts: number;
  groups?: Grouping;
}

const GROUP_BLOCK_ROWS = 255;

/** Blocks of one group each. All groups advance together, so each stretch of a column is fetched from memory once. */
function forEachGroupBlock(
  { rows, weights }: Pass,
  { count, codes }: Grouping,
  [start, end]: [number, number],
  blockRows: number,
  visit: (block: RowSet, weights: Float64Array | undefined, group: number) => void,
): void {
  const [waiting, sizes] = [new Uint32Array(count * blockRows), new Uint32Array(count)];
  const theirWeights = weights && new Float64Array(waiting.length);
  const flush = (group: number): void => {
    const from = group * blockRows;
    if (sizes[group]) visit(waiting.subarray(from, from + sizes[group]), theirWeights?.subarray(from), group);
    sizes[group] = 0;
  };
  for (let i = start; i < end; i++) {
    const group = codes[i];
    const at = group * blockRows + sizes[group]++;
    waiting[at] = rows[i];
    if (theirWeights) theirWeights[at] = weights[i];
    if (sizes[group] === blockRows) flush(group);
  }
  for (let group = 0; group < count; group++) flush(group);
}

/** Adds those of the `size` rows that were last read to the packed matrix at the address `sums`. */
export function addCrossProducts(reader: BlockReader<never>, sums: number, size: number): void {
  const { kernels, slots, strideBytes, width, exact } = reader;
  const values = slots[0].values.address;
  kernels.crossProducts(sums, values, strideBytes, width, size + (size % 2));
  const together = exact ? 0 : width - (width % 2);
  for (let a = width; a < slots.length; a++) {
    const [codes, own] = [slots[a].codesAddress, slots[a].values.address];
    if (together) kernels.scatterAcross(sums, codes, own, values, strideBytes, together, size);
    for (let b = together; b <= a; b++)
      kernels.scatter(sums, codes, own, slots[b].codesAddress, slots[b].values.address, size);
  }
}

const sumParts = defineTask('cross-products', (pass: Pass, part) => {
  const { layout, table, rows, weights, exact, parts, groups } = pass;
  const length = packedLength(layout.basisSize);
  const blockRows = blockRowsFor(layout, groups ? GROUP_BLOCK_ROWS : rows.length);
  const reader = openBlockReader(layout, table, blockRows, exact, { sums: length * (groups?.count ?? 1) });
  const addBlock = (size: number, group: number): void =>
    addCrossProducts(reader, reader.regions.sums.address + 8 * length * group, size);
  const [start, end] = partRange(rows.length, parts, part);
  const isLong = isLongPass(layout, rows.length, exact);
  if (groups)
    forEachGroupBlock(pass, groups, [start, end], blockRows, (block, ownWeights, group) => {
      checkpoint();
      reader.read(block, 0, ownWeights);
      addBlock(block.length, group);
    });
  else
    forEachBlock(
      rows.subarray(start, end),
      (block, from) => {
        if (isLong) checkpoint({ label: 'Fitting', fraction: (start + from) / rows.length });
        reader.read(block, start + from, weights);
        addBlock(block.length, 0);
      },
      blockRows,
    );
  return copyOf(reader.regions.sums);
});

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

function basisSums(pass: Omit<Pass, 'parts'>): WideArray {
  const parts = partCount(pass.layout, pass.rows.length, pass.exact);
  return sumOfParts(sumParts({ ...pass, table: tableRead(pass.layout, pass.table), parts }, parts));
}

export function momentsFrom(basis: WideArray, layout: Layout, rowCount: number, exact: boolean): Moments {
  const sums = fromBasis(basis, layout);
  return {
    size: layout.columns.length,
    sums,
    shifts: layout.columns.map(([{ index }]) => layout.dense[index]?.shift ?? 0),
    rowCount,
    exact,
    magnitudes: layout.columns.map((_, column) => sums.hi[packedIndex(column, column)]),
  };
}

/** One streaming pass over the rows. `weights` has one entry per row of `data`. */
export const momentsOf = (
  layout: Layout,
  { table, rows }: Data,
  exact: boolean,
  weights?: Float64Array,
): Moments => momentsFrom(basisSums({ table, rows, layout, weights, exact }), layout, rows.length, exact);

const sumSets = defineTask(
  'cross-products-of-sets',
  (
    { sets, ...shared }: Pick<Pass, 'layout' | 'table'> & { sets: Pick<Pass, 'rows' | 'weights'>[] },
    part,
  ): Moments => {
    const [basis] = sumParts({ ...shared, ...sets[part], exact: false, parts: 1 }, 1);
    return momentsFrom(basis, shared.layout, sets[part].rows.length, false);
  },
);

/** The moments of several sets of rows, a thread to each. It suits a wide design, whose sums are costly to merge. */
export const momentsOfSets = (
  layout: Layout,
  table: Data['table'],
  sets: Pick<Pass, 'rows' | 'weights'>[],
): Moments[] => sumSets({ layout, table, sets }, sets.length);

/** Each group's moments, in one pass. The layout must have no `given` columns. */
export function momentsByGroup(
  layout: Layout,
  { table, rows }: Data,
  exact: boolean,
  weights: Float64Array | undefined,
  groups: Grouping & { sizes: Uint32Array },
): Moments[] {
  const { count, codes, sizes } = groups;
  const basis = basisSums({ table, rows, layout, weights, exact, groups: { count, codes } });
  const length = basis.hi.length / count;
  return Array.from(sizes, (size, group) =>
    momentsFrom(copyOf(basis, group * length, (group + 1) * length), layout, size, exact),
  );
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

/** False if a column is undefined on some row, or so large that its products could overflow. */
export const isSquarable = ({ magnitudes }: Moments, column: number): boolean => magnitudes[column] < 1e290;
