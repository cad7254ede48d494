import { columnRef } from '../formula/expression';
import { quantilesIn } from '../numeric/quantiles';
import { rankingOf } from '../numeric/ranking';
import { sum } from '../numeric/sums';
import { remember } from '../runtime/remember';
import { evaluate } from './evaluate';
import type { RowSet } from './rows';
import { levelCounts, summaryOf } from './summary';
import { createTable, type FactorColumn, type NumberColumn } from './table';

type NumberFigures = Record<'n' | 'mean' | 'sd' | 'min' | 'q1' | 'median' | 'q3' | 'max', number>;

export const describeNumbers = (column: NumberColumn, rows: RowSet): NumberFigures =>
  remember(describeNumbers, [column, rows], () => {
    const { n, mean, sd, min, max } = summaryOf(column, rows);
    const values = evaluate(columnRef(column.name), createTable([column]), rows);
    const [q1, median, q3] = quantilesIn(rankingOf(values), [0.25, 0.5, 0.75]);
    // A centred column's mean is only rounding.
    return { n, mean: Math.abs(mean) < 2 ** -50 * sd ? 0 : mean, sd, min, q1, median, q3, max };
  });

interface LevelFigures {
  n: number;
  levels: number;
  /** The first, if several tie. */
  commonest: string | null;
  share: number;
}

export const describeLevels = (column: FactorColumn, rows: RowSet): LevelFigures =>
  remember(describeLevels, [column, rows], () => {
    const counts = levelCounts(column, rows);
    const n = sum(counts);
    const top = counts.reduce((best, count, code) => (count > counts[best] ? code : best), 0);
    return {
      n,
      levels: counts.filter(Boolean).length,
      commonest: n ? column.levels[top] : null,
      share: counts[top] / n,
    };
  });
