import { mean, sumOfSquares } from '../../numeric/sums';
import { checkpoint } from '../../runtime/host';
import type { RowSet } from '../../table/rows';
import { type Clock, inTimeOrder, isSameSeries, placesInTime, stepOfTime } from '../../table/timeline';

export interface Autocorrelation {
  /** In steps of time. */
  lag: number;
  correlation: number;
  pairs: number;
}

/**
 * Of values that lie 1, 2, … steps apart in one series, up to 10 log₁₀ n. No time may be repeated. As in R's acf with
 * gaps passed through, each sum of products is divided by its number of pairs plus the lag.
 */
export function autocorrelations(clock: Clock, rows: RowSet, values: Float64Array): Autocorrelation[] {
  const sorted = inTimeOrder(clock, rows);
  const step = stepOfTime(clock.time);
  const ticks = new Float64Array(sorted).map((row) => step.tickOf(clock.time.values[row]));
  const series = new Float64Array(placesInTime(clock, rows)).map((place) => values[place]);
  const centre = mean(series);
  const variance = sumOfSquares(series, centre) / series.length;
  const most = Math.floor(10 * Math.log10(Math.max(1, series.length)));
  const products = new Float64Array(most + 1);
  const pairs = new Uint32Array(most + 1);
  let end = 0;
  for (let i = 0; i < sorted.length; i++) {
    if (i % 65_536 === 0) checkpoint();
    while (
      end < sorted.length &&
      ticks[end] - ticks[i] <= most &&
      isSameSeries(clock, sorted[i], sorted[end])
    )
      end++;
    end = Math.max(end, i + 1);
    for (let j = i + 1; j < end; j++) {
      const lag = (ticks[j] - ticks[i]) | 0;
      products[lag] += (series[i] - centre) * (series[j] - centre);
      pairs[lag]++;
    }
  }
  return Array.from(pairs, (count, lag) => ({
    lag,
    correlation: Math.max(-1, Math.min(1, products[lag] / (count + lag) / variance)),
    pairs: count,
  })).filter(({ lag, pairs: count }) => lag > 0 && count > 0);
}
