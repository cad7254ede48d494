import type { Layout } from '../../design/layout';
import { type Moments, momentsFrom } from '../../linear/moments';
import { partCount } from '../../linear/parts';
import { type ReweightedPass, reweightedSums } from '../../linear/reweighted';
import { wideArray } from '../../numeric/double-double';
import { sumOfParts } from '../../numeric/symmetric';
import { defineTask } from '../../runtime/host';
import type { Data } from '../../table/data';

export interface Weighting {
  /** √w·e and √w, for each row. */
  residuals: Float64Array;
  rootWeights?: Float64Array;
  limit: number;
  /** The share of Huber's weight that a row beyond the limit keeps. Its pull stays the same, so 0 would be Newton's step. */
  damping: number;
  /** Whether the rows beyond the limit have no pull at all. */
  ignoresOutliers?: boolean;
}

const sumParts = defineTask('huber', (pass: ReweightedPass & Weighting, part) => {
  const { residuals, rootWeights, limit, damping, ignoresOutliers } = pass;
  const stretch = ignoresOutliers ? 0 : 1 / damping;
  return reweightedSums(pass, part, ({ from, size, roots, response }) => {
    for (let k = 0, i = from; k < size; k++, i++) {
      const root = rootWeights ? rootWeights[i] : 1;
      const distance = Math.abs(residuals[i]);
      const isWithin = distance <= limit;
      roots[k] = isWithin ? root : root * Math.sqrt((damping * limit) / distance);
      response[k] = (residuals[i] / root) * (isWithin ? 1 : stretch);
    }
  });
});

/** One pass over the rows. Regressing the response of these moments on the design gives the next step. */
export function stepMoments(
  layout: Layout,
  { table, rows }: Data,
  weighting: Weighting,
  exact: boolean,
): Moments {
  const parts = partCount(layout, rows.length, exact);
  const pass = { table, rows, layout, exact, parts, basis: wideArray(layout.basisSize), ...weighting };
  const sums = sumOfParts(sumParts(pass, parts));
  return momentsFrom(sums, layout, rows.length, exact);
}
