import { type Moments, totalWeight } from '../../linear/moments';
import { packedIndex, packedLength } from '../../numeric/symmetric';

/** The slopes' columns, centred and scaled to SD 1 with divisor n. */
export interface Scaled {
  weight: number;
  /** Of the shifted columns: one for each slope, and then the response's. */
  means: Float64Array;
  /** Likewise. It is 0 for a constant. */
  spreads: Float64Array;
  /** x′(z − z̄)/n for each slope. */
  gradient: Float64Array;
  /** x′xⱼ/n for each slope. */
  correlations(j: number): Float64Array;
}

/** Below this share of the sums that it was taken from, a sum of squares is rounding. */
const LEAST_VARIATION = 1e-13;

export function scaledOf(moments: Moments): Scaled {
  const { size, magnitudes } = moments;
  const sums = moments.sums.hi;
  const count = size - 3;
  const weight = totalWeight(moments);
  const means = sums.subarray(packedLength(size - 1) + 1, -1).map((total) => total / weight);
  const spreads = means.map((mean, j) => {
    const squares = sums[packedIndex(j + 1, j + 1)] - weight * mean * mean;
    return squares > LEAST_VARIATION * magnitudes[j + 1] ? Math.sqrt(squares / weight) : 0;
  });
  function products(j: number, unit: number): Float64Array {
    const column = new Float64Array(count);
    for (let k = 0; k < count && spreads[j]; k++)
      if (spreads[k])
        column[k] = (sums[packedIndex(j + 1, k + 1)] / weight - means[j] * means[k]) / (spreads[k] * unit);
    return column;
  }
  return {
    weight,
    means,
    spreads,
    gradient: products(count, 1),
    correlations: (j) => products(j, spreads[j]),
  };
}

export const inOwnUnits = (values: Float64Array, { spreads }: Scaled): Float64Array =>
  values.map((value, j) => value && value / spreads[j]);
