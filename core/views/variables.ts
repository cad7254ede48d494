import { remember } from '../runtime/remember';
import { distributionOf } from '../table/distribution';
import type { RowSet } from '../table/rows';
import type { Column } from '../table/table';

export type VariableView = { name: string } & (
  | { kind: 'categorical'; levelCount: number }
  /** `bars` is a tiny histogram, with heights from 0 to 1. */
  | { kind: 'numeric' | 'date'; bars: number[] }
);

/** Enough for a histogram so small, however many columns are listed. */
const MOST_SAMPLED = 10_000;

function sampleOf(rows: RowSet): RowSet {
  // An odd stride does not fall into step with rows that alternate.
  const stride = Math.ceil(rows.length / MOST_SAMPLED) | 1;
  return stride === 1 ? rows : remember(sampleOf, [rows], () => rows.filter((_, i) => i % stride === 0));
}

export function variableView(column: Column, rows: RowSet): VariableView {
  const { name, kind } = column;
  if (kind === 'categorical') return { name, kind, levelCount: distributionOf(column, rows).levels ?? 0 };
  const { bars } = distributionOf(column, sampleOf(rows));
  return { name, kind, bars: bars.map((count) => count / Math.max(1, ...bars)) };
}
