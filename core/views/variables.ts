import { createMemo } from '../runtime/memo';
import type { RowSet } from '../table/rows';
import { levelCounts } from '../table/summary';
import { type Column, extentOf } from '../table/table';

export type VariableView = { name: string } & (
  | { kind: 'categorical'; levelCount: number }
  /** `bars` is a tiny histogram, with heights from 0 to 1. */
  | { kind: 'numeric' | 'date'; bars: number[] }
);

const MOST_SAMPLED = 5_000;
const views = createMemo<VariableView>(20_000);

function barsOf(values: Float64Array, rows: RowSet): number[] {
  // An odd stride does not fall into step with rows that alternate.
  const stride = Math.ceil(rows.length / MOST_SAMPLED) | 1;
  const sample = Float64Array.from(
    { length: Math.ceil(rows.length / stride) },
    (_, i) => values[rows[i * stride]],
  );
  const { min, max } = extentOf(sample);
  const counts = Array<number>(sample.length < 50 ? 5 : 9).fill(0);
  for (const value of sample)
    if (value === value)
      counts[
        Math.min(
          counts.length - 1,
          Math.floor(counts.length * (max > min ? (value - min) / (max - min) : 0.5)) || 0,
        )
      ]++;
  const tallest = Math.max(1, ...counts);
  return counts.map((count) => count / tallest);
}

export const variableView = (column: Column, rows: RowSet): VariableView =>
  views([column, rows], () =>
    column.kind === 'categorical'
      ? { name: column.name, kind: column.kind, levelCount: levelCounts(column, rows).filter(Boolean).length }
      : { name: column.name, kind: column.kind, bars: barsOf(column.values, rows) },
  );
