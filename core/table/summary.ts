import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import type { RowSet } from './rows';
import type { FactorColumn, NumberColumn } from './table';

interface ColumnSummary {
  n: number;
  mean: number;
  sd: number;
  min: number;
  max: number;
}

/** Of the cells that are not missing. The second pass corrects the first's rounding. */
export function summaryOf({ values }: NumberColumn, rows: RowSet): ColumnSummary {
  return remember(summaryOf, [values, rows], () => {
    checkpoint();
    let n = 0;
    let sum = 0;
    let min = Infinity;
    let max = -Infinity;
    for (let i = 0; i < rows.length; i++) {
      const value = values[rows[i]];
      if (value !== value) continue;
      n++;
      sum += value;
      if (value < min) min = value;
      if (value > max) max = value;
    }
    const centre = sum / n;
    let left = 0;
    let squares = 0;
    for (let i = 0; i < rows.length; i++) {
      const deviation = values[rows[i]] - centre;
      if (deviation !== deviation) continue;
      left += deviation;
      squares += deviation * deviation;
    }
    return {
      n,
      mean: centre + left / n,
      sd: Math.sqrt(Math.max(0, squares - (left * left) / n) / (n - 1)),
      min,
      max,
    };
  });
}

/** How many of the rows have each level. */
export function levelCounts({ codes, levels }: FactorColumn, rows: RowSet): Uint32Array {
  return remember(levelCounts, [codes, levels.length, rows], () => {
    const counts = new Uint32Array(levels.length);
    for (let i = 0; i < rows.length; i++) if (codes[rows[i]] >= 0) counts[codes[rows[i]]]++;
    return counts;
  });
}

/** The distinct values on some rows, in order, or null as soon as there are more than `most`. */
export function fewValues(values: ArrayLike<number>, rows: RowSet, most: number): number[] | null {
  const found: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value === value && !found.includes(value) && found.push(value) > most) return null;
  }
  return found.sort((a, b) => a - b);
}
