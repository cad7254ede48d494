import { type Kernels, openWorkspace, type Region, subregion } from '../numeric/workspace';
import { BLOCK_ROWS, compile } from '../table/evaluate';
import type { RowSet } from '../table/rows';
import type { Table } from '../table/table';
import { levelReader } from './factor';
import type { Layout } from './layout';
import { openSweeps, sweepsLength } from './sweeps';

/** The most values in a block: they should fit the second-level cache. */
const MOST_BLOCK_VALUES = 64_000;
const LEAST_BLOCK_ROWS = 256;

/** A multiple of 8, as the kernels take up to 8 rows at a time. */
export function blockRowsFor({ dense, sparse }: Layout, rowCount: number): number {
  const fitting =
    LEAST_BLOCK_ROWS *
    Math.max(1, Math.floor(MOST_BLOCK_VALUES / (dense.length + sparse.length) / LEAST_BLOCK_ROWS));
  return Math.min(BLOCK_ROWS, fitting, 8 * Math.ceil((rowCount + 1) / 8));
}

/** For each row of a block: the basis column that the slot touches, and its value there. */
export interface Slot {
  codes: Int32Array;
  codesAddress: number;
  values: Region;
}

export interface BlockReader<Name extends string> {
  kernels: Kernels;
  regions: Record<Name, Region>;
  /** The dense slots, `strideBytes` apart, then the sparse ones. */
  slots: Slot[];
  strideBytes: number;
  /** How many of the slots are dense. */
  width: number;
  exact: boolean;
  /**
   * Fills the slots from `rows`, which begin at place `from` of the pass. Rows are multiplied by the roots of
   * `weights`, if given. A row with an unknown level gets NaN for its constant.
   */
  read(rows: RowSet, from: number, weights?: Float64Array): void;
}

/** Streams design rows into the kernels' workspace, beside the caller's own `lengths`. */
export function openBlockReader<Name extends string, Narrow extends string = never>(
  { factors, dense, sparse, sweeps }: Layout,
  table: Table,
  blockRows: number,
  exact: boolean,
  lengths: Record<Name, number>,
  narrow = {} as Record<Narrow, number>,
): BlockReader<Name | Narrow> {
  const count = dense.length + sparse.length;
  // Columns a power of two apart would evict each other from the cache.
  const columnStride = blockRows + 8;
  const { kernels, regions } = openWorkspace(
    { ...lengths, values: count * columnStride, codes: (count * blockRows) / 2, roots: blockRows },
    exact,
    { ...narrow, sweeps: sweepsLength(sweeps ?? [], blockRows) },
  );
  const sweep =
    sweeps && openSweeps(sweeps, { kernels, room: regions.sweeps, blockRows, strideBytes: 8 * columnStride });
  const valuesAt = (slot: number): Region => subregion(regions.values, slot * columnStride, blockRows);
  const slots = [...dense, ...sparse].map(({ value }, slot) => {
    const codesAddress = regions.codes.address + 4 * slot * blockRows;
    const codes = new Int32Array(regions.codes.hi.buffer, codesAddress, blockRows).fill(slot);
    return {
      codesAddress,
      codes,
      values: valuesAt(value ? slot : 0),
      evaluate: value && compile(value, table, exact),
    };
  });
  const levels = factors.map(({ source, levels: known }) => ({
    read: levelReader(source, known, table),
    codes: new Int32Array(blockRows),
  }));
  const constant = slots[0].values.hi;
  const unknown: number[] = [];

  function readLevels(rows: RowSet): void {
    unknown.length = 0;
    for (const { read, codes } of levels) {
      read(rows, codes);
      for (let i = codes.indexOf(-1); i >= 0; i = codes.indexOf(-1, i)) {
        unknown.push(i);
        codes[i] = 0;
      }
    }
  }

  function read(rows: RowSet, from: number, weights?: Float64Array): void {
    const size = rows.length;
    const roots = weights ? regions.roots.address : 0;
    readLevels(rows);
    if (weights) for (let i = 0; i < size; i++) regions.roots.hi[i] = Math.sqrt(weights[from + i]);
    for (let position = 0; position < count; position++) {
      const { values, codes, evaluate } = slots[position];
      if (exact || !dense[position]?.given) evaluate?.(rows, values);
      let shift = 0;
      if (position < dense.length) {
        const slot = dense[position];
        shift = slot.shift;
        if (slot.given) values.hi.set(slot.given.subarray(from, from + size));
        for (const contrast of slot.contrasts) {
          multiplyByLevel(values.hi, size, contrast.values, levels[contrast.factor].codes);
          if (exact) multiplyByLevel(values.lo, size, contrast.values, levels[contrast.factor].codes);
        }
      } else {
        const slot = sparse[position - dense.length];
        codes.fill(slot.offset);
        let stride = 1;
        for (const factor of slot.factors) {
          addMultiples(codes, size, stride, levels[factor].codes);
          stride *= factors[factor].levels.length;
        }
      }
      if (evaluate && !sweep && (shift || weights)) kernels.shiftAndScale(values.address, size, shift, roots);
    }
    sweep?.(slots[0].values.address + 8 * columnStride, from, size);
    for (const { values } of slots) {
      if (sweep && weights) kernels.shiftAndScale(values.address, size, 0, roots);
      // The kernels take rows in pairs, so an odd block ends with a row of zeros.
      if (size % 2) values.hi[size] = values.lo[size] = 0;
    }
    for (const i of unknown) constant[i] = NaN;
  }

  return { kernels, regions, slots, strideBytes: 8 * columnStride, width: dense.length, exact, read };
}

function multiplyByLevel(
  values: Float64Array,
  size: number,
  byLevel: readonly number[],
  codes: Int32Array,
): void {
  for (let i = 0; i < size; i++) values[i] *= byLevel[codes[i]];
}

function addMultiples(cells: Int32Array, size: number, stride: number, codes: Int32Array): void {
  for (let i = 0; i < size; i++) cells[i] += stride * codes[i];
}
