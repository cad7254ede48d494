import { normalUpperTail, tCritical, tTwoSided } from './distributions';

const STEP = 0.125;

/**
 * P(range of k standard normals > w) = k ∫ φ(z) [Φ(z)ᵏ⁻¹ − (Φ(z) − Φ(z − w))ᵏ⁻¹] dz. The trapezoidal rule
 * converges exponentially on such an integrand, and expm1 keeps the digits of a small tail.
 */
function rangeTail(w: number, k: number): number {
  if (w > 55) return 0;
  let sum = 0;
  for (let z = w / 2 - 8; z < w / 2 + 8; z += STEP) {
    const below = normalUpperTail(-z);
    const beyond = -Math.expm1((k - 1) * Math.log1p(-Math.min(1, normalUpperTail(w - z) / below)));
    sum += Math.exp((-z * z) / 2) * below ** (k - 1) * beyond;
  }
  return (k * STEP * sum) / Math.sqrt(2 * Math.PI);
}

/** A family of comparisons that are judged together. */
export interface Simultaneous {
  /** The adjusted p-value of a difference's t. */
  p(t: number): number;
  /** The multiple of a standard error that gives simultaneous intervals. */
  critical(confidence: number): number;
}

/** For `count` comparisons with df degrees of freedom for the error. `tail` is P(max |z| > w) when the variance is known. */
export function simultaneous(tail: (w: number) => number, count: number, df: number): Simultaneous {
  if (!(count > 1 && df > 0))
    return { p: (t) => tTwoSided(t, df), critical: (confidence) => tCritical(confidence, df) };
  // The outer integral is over log s, on a lattice of ranges that every t shares.
  const step = Math.min(0.05, 0.4 / Math.sqrt(df));
  const tails = new Map<number, number>();
  function p(t: number): number {
    const single = tTwoSided(t, df);
    if (!(single > 0 && single < 1)) return single;
    if (df === Infinity) return Math.min(1, tail(Math.abs(t)));
    const logT = Math.log(Math.abs(t));
    const lowest = -Math.log1p((t * t) / df) / 2 - 25 / df - 5 / Math.sqrt(df);
    let [sum, total] = [0, 0];
    for (let node = Math.floor((logT + lowest) / step); node * step < logT + 5 / Math.sqrt(df); node++) {
      const logS = node * step - logT;
      const density = Math.exp(df * (logS - Math.expm1(2 * logS) / 2));
      if (!tails.has(node)) tails.set(node, tail(Math.exp(node * step)));
      sum += density * (tails.get(node) as number);
      total += density;
    }
    return Math.min(1, sum / total);
  }
  function critical(confidence: number): number {
    // Between one comparison's and Bonferroni's.
    let [low, high] = [tCritical(confidence, df), tCritical(1 - (1 - confidence) / count, df)];
    while (high - low > 1e-10 * high) {
      const middle = (low + high) / 2;
      if (p(middle) > 1 - confidence) low = middle;
      else high = middle;
    }
    return high;
  }
  return { p, critical };
}

/** For all pairs among k means. √2·|t| follows the studentized range. */
export const tukey = (k: number, df: number): Simultaneous =>
  simultaneous((w) => rangeTail(Math.SQRT2 * w, k), (k * (k - 1)) / 2, df);
