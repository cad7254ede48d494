import type { Layout } from '../design/layout';
import { packedLength } from '../numeric/symmetric';
import { BLOCK_ROWS } from '../table/evaluate';

const WORK_PER_PART = 8e6;
const MOST_PARTS = 16;
/** Each part copies a matrix over the basis; together they should stay this small. */
const MOST_COPIED_ENTRIES = 2e6;

/** About the multiplications that a pass spends on one row. */
export function workPerRow({ dense, sparse }: Layout): number {
  const slots = dense.length + sparse.length;
  return packedLength(dense.length) + 8 * sparse.length * slots + 10 * slots;
}

/** It depends on the problem and not on the machine, so sums merge alike on any number of cores. */
export function partCount(layout: Layout, rowCount: number, exact: boolean): number {
  const byWork = Math.floor((rowCount * workPerRow(layout) * (exact ? 10 : 1)) / WORK_PER_PART);
  const byMemory = Math.max(2, Math.floor(MOST_COPIED_ENTRIES / packedLength(layout.basisSize)));
  return Math.max(1, Math.min(MOST_PARTS, byWork, byMemory));
}

/** The places in a pass's rows that one part covers. */
export function partRange(rowCount: number, parts: number, part: number): [number, number] {
  const size = BLOCK_ROWS * Math.ceil(rowCount / parts / BLOCK_ROWS);
  return [Math.min(rowCount, part * size), Math.min(rowCount, (part + 1) * size)];
}
