import { tCritical } from '../numeric/distributions';
import { quantiles } from '../numeric/quantiles';

export interface Lenth {
  /** The pseudo standard error. NaN where most effects are exactly 0. */
  pse: number;
  df: number;
  margin: number;
}

const median = (values: readonly number[]): number => (values.length ? quantiles(values, [0.5])[0] : NaN);

/** With s₀ = 1.5 × median |effect|, the PSE is 1.5 × the median of those below 2.5 s₀, and t has m/3 degrees of freedom. */
export function lenth(effects: readonly number[], confidence: number): Lenth {
  const sizes = effects.map(Math.abs);
  const cut = 2.5 * 1.5 * median(sizes);
  // An effect on the cut is left out, whichever way its last digit was rounded.
  const pse = 1.5 * median(sizes.filter((size) => size < cut * (1 - 1e-12))) || NaN;
  const df = sizes.length / 3;
  return { pse, df, margin: tCritical(confidence, df) * pse };
}
