import type { Covariance, Fit } from '../model/fit';
import type { PredictorOf } from '../model/grid';
import { tukey } from '../numeric/studentized-range';
import { indices } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import { forEachDf } from './degrees';
import { type Estimate, estimateCombinations } from './estimates';
import { adjustedRows } from './reference-grid';

type Factor = PredictorOf<'factor'>;

/** With more levels than this, each is compared with the reference level only. */
export const MOST_LEVELS_PAIRED = 60;

const levelRows = (fit: Fit, { name, stored }: Factor): Float64Array[] =>
  adjustedRows(fit, { name, values: indices(stored.length) });

/** One per level, on the model's scale. NaN where an empty cell would be needed. */
export const adjustedMeans = (
  fit: Fit,
  factor: Factor,
  confidence: number,
  covariance: Covariance,
): Estimate[] => estimateCombinations(fit, levelRows(fit, factor), confidence, covariance);

/** The first level's mean less the second's, with Tukey's p and simultaneous interval. */
export interface Pair extends Estimate {
  first: number;
  second: number;
}

export function tukeyPairs(fit: Fit, factor: Factor, confidence: number, covariance: Covariance): Pair[] {
  const rows = levelRows(fit, factor);
  const { reference } = factor.variable;
  const levels = indices(rows.length);
  const isEveryPair = levels.length <= MOST_LEVELS_PAIRED;
  // The reference level comes first, as after R's relevel().
  const order = [reference, ...levels.filter((level) => level !== reference)];
  const pairs = isEveryPair
    ? order.flatMap((first, i) => order.slice(i + 1).map((second) => ({ first, second })))
    : order.slice(1).map((first) => ({ first, second: reference }));
  const differences = pairs.map(({ first, second }) =>
    rows[first].map((value, j) => value - rows[second][j]),
  );
  const estimates = estimateCombinations(fit, differences, confidence, covariance);
  const rangeFor = forEachDf((df) => {
    const range = tukey(levels.length, df);
    return { p: range.p, critical: range.critical(confidence) };
  });
  return pairs.map((pair, i) => {
    checkpoint();
    const { estimate, standardError, t, df = covariance.df } = estimates[i];
    const range = rangeFor(df);
    const margin = range.critical * standardError;
    return {
      ...pair,
      ...estimates[i],
      p: range.p(t),
      lower: estimate - margin,
      upper: estimate + margin,
    };
  });
}
