import { remember } from '../runtime/remember';
import type { RowSet } from './rows';
import { summaryOf } from './summary';
import type { NumberColumn } from './table';

/** Pearson's r on the rows where both are present. NaN where either is constant there. */
export function correlation(a: NumberColumn, b: NumberColumn, rows: RowSet): { r: number; n: number } {
  return remember(correlation, [a.values, b.values, rows], () => {
    const [xs, ys] = [a.values, b.values];
    const [xMean, yMean] = [summaryOf(a, rows).mean, summaryOf(b, rows).mean];
    let [n, xSum, ySum, xx, yy, xy] = [0, 0, 0, 0, 0, 0];
    for (let i = 0; i < rows.length; i++) {
      const x = xs[rows[i]] - xMean;
      const y = ys[rows[i]] - yMean;
      if (x !== x || y !== y) continue;
      n++;
      xSum += x;
      ySum += y;
      xx += x * x;
      yy += y * y;
      xy += x * y;
    }
    const [xSquares, ySquares] = [xx - (xSum * xSum) / n, yy - (ySum * ySum) / n];
    if (!(xSquares > 1e-12 * xx && ySquares > 1e-12 * yy)) return { r: NaN, n };
    const r = (xy - (xSum * ySum) / n) / Math.sqrt(xSquares) / Math.sqrt(ySquares);
    return { r: Math.max(-1, Math.min(1, r)), n };
  });
}
