import type { Layout } from '../design/layout';
import { sweepsLength } from '../design/sweeps';
import { packedLength } from '../numeric/symmetric';

const WORK_PER_PART = 8e6;
const MOST_PARTS = 16;
/** Each part copies a matrix over the basis, and any sweeps; together they should stay this small. */
const MOST_COPIED_ENTRIES = 2e6;

/** About the multiplications that a pass spends on one row. */
function workPerRow({ dense, sparse }: Layout): number {
  const slots = dense.length + sparse.length;
  return packedLength(dense.length) + 8 * sparse.length * slots + 10 * slots;
}

const totalWork = (layout: Layout, rowCount: number, exact: boolean): number =>
  rowCount * workPerRow(layout) * (exact ? 10 : 1);

/** Whether a pass takes long enough to show its own progress. */
export const isLongPass = (layout: Layout, rowCount: number, exact: boolean): boolean =>
  totalWork(layout, rowCount, exact) > 4e9;

/** It depends on the problem and not on the machine, so sums merge alike on any number of cores. */
export function partCount(layout: Layout, rowCount: number, exact: boolean): number {
  const byWork = Math.floor(totalWork(layout, rowCount, exact) / WORK_PER_PART);
  const copied = packedLength(layout.basisSize) + sweepsLength(layout.sweeps ?? [], 0);
  const byMemory = Math.max(2, Math.floor(MOST_COPIED_ENTRIES / copied));
  return Math.max(1, Math.min(MOST_PARTS, byWork, byMemory));
}

/** Below this, sending a pass by groups to other threads costs more than it saves. */
export const MANY_GROUPED_ROWS = 100_000;

/** For a pass in which each part keeps sums or effects of every group, and so needs many rows to repay them. */
export const groupedPartCount = (rowCount: number, groups: number): number =>
  rowCount >= Math.max(MANY_GROUPED_ROWS, 4 * groups) ? 2 : 1;

/** The places in a pass's rows that one part covers. */
export function partRange(rowCount: number, parts: number, part: number): [number, number] {
  const size = Math.ceil(rowCount / parts);
  return [Math.min(rowCount, part * size), Math.min(rowCount, (part + 1) * size)];
}

/** Up to this much work, double-double costs only a few milliseconds. */
const MOST_WORK_ALWAYS_EXACT = 3e6;

export const isSmall = (layout: Layout, rowCount: number): boolean =>
  rowCount * workPerRow(layout) <= MOST_WORK_ALWAYS_EXACT;
