import type { RowSet } from './rows';
import { levelCounts, summaryOf, total } from './summary';
import { createMemo } from '../runtime/memo';
import type { Column, NumberColumn } from './table';

const BARS = 16;

export interface Distribution {
  missing: number;
  /** Counts in equal bins, or of the first levels. */
  bars: number[];
  /** How many levels occur, for categories. */
  levels?: number;
}

const kept = createMemo<Distribution>(20_000);

function binCounts(column: NumberColumn, rows: RowSet): number[] {
  const { n, min, max } = summaryOf(column, rows);
  // A few whole numbers get a bar each, which leaves no false gaps.
  const areWhole = rows.subarray(0, 100).every((row) => !(column.values[row] % 1));
  const wanted =
    min === max || (areWhole && max - min < BARS)
      ? Math.round(max - min) + 1
      : Math.max(5, Math.ceil(1.5 * Math.sqrt(n)));
  const bins = n && Math.min(BARS, wanted);
  const counts = new Uint32Array(bins);
  const perUnit = min < max ? bins / (max - min) : 0;
  for (let i = 0; i < rows.length; i++) {
    const value = column.values[rows[i]];
    if (value === value) counts[Math.min(bins - 1, ((value - min) * perUnit) | 0)]++;
  }
  return [...counts];
}

/** What a column's header shows. */
export function distributionOf(column: Column, rows: RowSet): Distribution {
  return kept([column, rows], () => {
    if (column.kind !== 'categorical')
      return { missing: rows.length - summaryOf(column, rows).n, bars: binCounts(column, rows) };
    const counts = levelCounts(column, rows).filter(Boolean);
    return {
      missing: rows.length - total(counts),
      bars: [...counts.subarray(0, BARS)],
      levels: counts.length,
    };
  });
}
