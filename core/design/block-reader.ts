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

/**
 * A piece of the work on a block. `roots` is an address, or 0 without weights. The pieces are chosen once and kept
 * small, as V8 takes a core for many milliseconds to optimize one loop that holds them all.
 */
type Step = (rows: RowSet, from: number, roots: number) => void;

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
  const slots = [...dense, ...sparse].map(({ value }, slot): Slot => {
    const codesAddress = regions.codes.address + 4 * slot * blockRows;
    const codes = new Int32Array(regions.codes.hi.buffer, codesAddress, blockRows).fill(slot);
    return { codesAddress, codes, values: valuesAt(value ? slot : 0) };
  });
  const levels = factors.map(() => new Int32Array(blockRows));
  const unknown: number[] = [];

  const levelSteps = factors.map(({ source, levels: known }, k): Step => {
    const readLevels = levelReader(source, known, table);
    return (rows) => {
      readLevels(rows, levels[k]);
      takeUnknown(levels[k], unknown);
    };
  });
  const slotSteps = slots.flatMap(({ values, codes }, position): Step[] => {
    const slot = dense[position] ?? sparse[position - dense.length];
    const { given, contrasts = [], shift = 0 } = dense[position] ?? {};
    const steps: Step[] = [];
    const evaluate = slot.value && (exact || !given) && compile(slot.value, table, exact);
    if (evaluate) steps.push((rows) => evaluate(rows, values));
    if (given) steps.push(({ length }, from) => values.hi.set(given.subarray(from, from + length)));
    for (const { values: byLevel, factor } of contrasts)
      for (const part of exact ? [values.hi, values.lo] : [values.hi])
        steps.push(({ length }) => multiplyByLevel(part, length, byLevel, levels[factor]));
    if (position >= dense.length) {
      const { offset, factors: crossed } = sparse[position - dense.length];
      steps.push(() => codes.fill(offset));
      crossed.reduce((stride, factor) => {
        steps.push(({ length }) => addMultiples(codes, length, stride, levels[factor]));
        return stride * factors[factor].levels.length;
      }, 1);
    }
    if (slot.value && !sweep) steps.push(scaling(values, shift));
    return steps;
  });
  function scaling({ address }: Region, shift: number): Step {
    return ({ length }, _, roots) => (shift || roots) && kernels.shiftAndScale(address, length, shift, roots);
  }
  const sweepSteps: Step[] = sweep
    ? [
        ({ length }, from) => sweep(slots[0].values.address + 8 * columnStride, from, length),
        ...slots.map(({ values }) => scaling(values, 0)),
      ]
    : [];
  const steps = [...levelSteps, ...slotSteps, ...sweepSteps];

  function read(rows: RowSet, from: number, weights?: Float64Array): void {
    const size = rows.length;
    const roots = weights ? regions.roots.address : 0;
    if (weights) takeRoots(regions.roots.hi, size, weights, from);
    steps.forEach((step) => step(rows, from, roots));
    // The kernels take rows in pairs, so an odd block ends with a row of zeros.
    if (size % 2) for (const { values } of slots) values.hi[size] = values.lo[size] = 0;
    while (unknown.length) slots[0].values.hi[unknown.pop() as number] = NaN;
  }

  return { kernels, regions, slots, strideBytes: 8 * columnStride, width: dense.length, exact, read };
}

/** Notes where the codes are −1, and makes those 0. */
function takeUnknown(codes: Int32Array, unknown: number[]): void {
  for (let i = codes.indexOf(-1); i >= 0; i = codes.indexOf(-1, i)) {
    unknown.push(i);
    codes[i] = 0;
  }
}

function takeRoots(roots: Float64Array, size: number, weights: Float64Array, from: number): void {
  for (let i = 0; i < size; i++) roots[i] = Math.sqrt(weights[from + i]);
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
