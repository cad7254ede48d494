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
  /** Writes x′xⱼ/n for each slope. */
  correlate(j: number, column: Float64Array): void;
}

/** What a path needs that reads the rows themselves. It can be sent to another thread. */
export type Scaling = Pick<Scaled, 'weight' | 'spreads' | 'gradient'>;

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
  const inverses = spreads.map((spread) => spread && 1 / spread);
  const perWeight = 1 / weight;
  function products(j: number, column: Float64Array, factor: number): void {
    const mean = means[j];
    // Along row j + 1 of the packed sums as far as the diagonal, and then down that column.
    let at = (packedLength(j + 1) + 1) | 0;
    for (let k = 0; k < count; k++) {
      column[k] = (sums[at] * perWeight - mean * means[k]) * inverses[k] * factor;
      at += k < j ? 1 : k + 2;
    }
  }
  const gradient = new Float64Array(count);
  if (spreads[count]) products(count, gradient, 1);
  return { weight, means, spreads, gradient, correlate: (j, column) => products(j, column, inverses[j]) };
}

export const inOwnUnits = (values: Float64Array, { spreads }: Scaling): Float64Array =>
  values.map((value, j) => value && value / spreads[j]);
