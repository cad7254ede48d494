import { normalQuantile } from '../numeric/distributions';
import { countBelow, indices } from '../numeric/sums';
import { remember } from '../runtime/remember';
import { eachPrediction, type Outcomes } from './outcomes';

/** A corner nearer than this to the last one, along the two axes together, cannot be seen. */
const LEAST_STEP = 1 / 500;

/** From (1, 1) down to (0, 0), as the threshold rises. */
export const rocCurve = (outcomes: Outcomes): { falseRates: number[]; trueRates: number[] } =>
  remember(rocCurve, [outcomes], () => {
    const falseRates = [1];
    const trueRates = [1];
    let events = outcomes.events.length;
    let others = outcomes.others.length;
    let travelled = 0;
    eachPrediction(outcomes, (_, eventCount, otherCount) => {
      events -= eventCount;
      others -= otherCount;
      travelled += eventCount / outcomes.events.length + otherCount / outcomes.others.length;
      if (travelled < LEAST_STEP && events + others) return;
      falseRates.push(others / outcomes.others.length);
      trueRates.push(events / outcomes.events.length);
      travelled = 0;
    });
    return { falseRates, trueRates };
  });

export interface CalibrationBin {
  count: number;
  /** The mean prediction, and the share of events. */
  predicted: number;
  observed: number;
}

const MOST_BINS = 10;
const LEAST_BIN_ROWS = 15;

/** Rows in bins of like size, by rising prediction. Equal predictions share a bin. */
export const calibrationBins = (outcomes: Outcomes): CalibrationBin[] =>
  remember(calibrationBins, [outcomes], () => {
    const n = outcomes.events.length + outcomes.others.length;
    const binCount = Math.max(2, Math.min(MOST_BINS, Math.floor(n / LEAST_BIN_ROWS)));
    const bins = indices(binCount).map(() => ({ count: 0, total: 0, events: 0 }));
    let below = 0;
    eachPrediction(outcomes, (prediction, eventCount, otherCount) => {
      const count = eventCount + otherCount;
      const bin = bins[Math.floor(((below + count / 2) * binCount) / n)];
      bin.count += count;
      bin.total += count * prediction;
      bin.events += eventCount;
      below += count;
    });
    return bins
      .filter(({ count }) => count)
      .map(({ count, total, events }) => ({ count, predicted: total / count, observed: events / count }));
  });

/** Wilson's interval for a bin's share of events. */
export function shareInterval(
  { count, observed }: CalibrationBin,
  confidence: number,
): { lower: number; upper: number } {
  const z = normalQuantile((1 + confidence) / 2);
  const centre = observed + z ** 2 / (2 * count);
  const half = z * Math.sqrt((observed * (1 - observed)) / count + (z / (2 * count)) ** 2);
  const shrink = 1 + z ** 2 / count;
  return { lower: (centre - half) / shrink, upper: (centre + half) / shrink };
}

/** A prediction this close below the threshold is the threshold, but for rounding. */
const ROUNDING = 1e-12;

export type Classification = Record<
  | 'hits'
  | 'misses'
  | 'falseAlarms'
  | 'rejections'
  | 'accuracy'
  | 'sensitivity'
  | 'specificity'
  | 'precision'
  /** The accuracy of always calling the commoner outcome. */
  | 'guessing',
  number
>;

/** A row is called an event if its prediction is at least the threshold. */
export function classify({ events, others }: Outcomes, threshold: number): Classification {
  const limit = threshold * (1 - ROUNDING);
  const misses = countBelow(events, limit);
  const rejections = countBelow(others, limit);
  const hits = events.length - misses;
  const falseAlarms = others.length - rejections;
  const n = events.length + others.length;
  return {
    hits,
    misses,
    falseAlarms,
    rejections,
    accuracy: (hits + rejections) / n,
    sensitivity: hits / events.length,
    specificity: rejections / others.length,
    precision: hits / (hits + falseAlarms),
    guessing: Math.max(events.length, others.length) / n,
  };
}
