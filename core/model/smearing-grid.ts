import { mean } from '../numeric/sums';

/** Smearing a general power costs rows², so above this many residuals it works from groups of them. */
export const MOST_EXACT_SMEARING = 2_000;

const GROUPS = 500;

/** The values in order, cut into runs of nearly equal length. */
export function sortedRuns(values: Float64Array, count: number): Float64Array[] {
  const sorted = values.toSorted();
  const edge = (k: number): number => Math.round((k * sorted.length) / count);
  return Array.from({ length: count }, (_, k) => sorted.subarray(edge(k), edge(k + 1)));
}

/** What to average over. With a `step`, the average is interpolated between knots that small fraction of the residuals' spread apart. */
export function smearingGrid(errors: Float64Array): { sample: Float64Array; step?: number } {
  if (errors.length <= MOST_EXACT_SMEARING) return { sample: errors };
  const sample = Float64Array.from(sortedRuns(errors, GROUPS), (run) => mean(run));
  return { sample, step: (sample[GROUPS - 1] - sample[0]) / GROUPS || 1e-9 };
}
