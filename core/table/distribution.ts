import { sum } from '../numeric/sums';
import { remember } from '../runtime/remember';
import type { RowSet } from './rows';
import { levelCounts, summaryOf } from './summary';
import type { Column, NumberColumn } from './table';

const BARS = 16;

export interface Distribution {
  missing: number;
  /** Counts in equal bins, or of the first levels. */
  bars: number[];
  /** How many levels occur, for categories. */
  levels?: number;
}

function binCounts(column: NumberColumn, rows: RowSet): number[] {
  const { n, min, max } = summaryOf(column, rows);
  const areWhole = rows.subarray(0, 100).every((row) => !(column.values[row] % 1));
  const wanted = Math.min(BARS, Math.max(5, Math.ceil(1.5 * Math.sqrt(n))));
  // Each bar spans equally many whole numbers, which leaves no false gaps or peaks.
  const span = areWhole || min === max ? max - min + 1 : max - min;
  const width = !areWhole && min < max ? span / wanted : span <= BARS ? 1 : Math.ceil(span / wanted);
  const bins = n && Math.min(BARS, Math.ceil(span / width - 1e-9) || 1);
  const counts = new Uint32Array(bins);
  const perUnit = 1 / width;
  for (let i = 0; i < rows.length; i++) {
    const value = column.values[rows[i]];
    if (value === value) counts[Math.min(bins - 1, ((value - min) * perUnit + 1e-9) | 0)]++;
  }
  return [...counts];
}

/** What a column's header shows. */
export function distributionOf(column: Column, rows: RowSet): Distribution {
  return remember(distributionOf, [column, rows], () => {
    if (column.kind !== 'categorical')
      return { missing: rows.length - summaryOf(column, rows).n, bars: binCounts(column, rows) };
    const counts = levelCounts(column, rows);
    const bars: number[] = [];
    let levels = 0;
    for (let code = 0; code < counts.length; code++)
      if (counts[code] && levels++ < BARS) bars.push(counts[code]);
    return { missing: rows.length - sum(counts), bars, levels };
  });
}
