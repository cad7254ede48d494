import { checkpoint } from '../runtime/host';
import { eigenpairs } from './decompositions';
import { normalQuantile, normalUpperTail } from './distributions';

const BIN = 1 / 256;
/** Beyond 37 a normal tail underflows. */
const BINS = 37 / BIN;
const MOST_POINTS = 2 ** 16;
const MOST_WORK = 2e7;

/** The roots of the primes, whose multiples fill the unit cube evenly: Richtmyer's sequence. */
function strides(count: number): number[] {
  const primes: number[] = [];
  for (let n = 2; primes.length < count; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  return primes.map(Math.sqrt);
}

/**
 * Given Zⱼ = z > 0, each other Zᵢ is ρz + Rᵢ with R independent of z, so Zⱼ is the largest in size once z passes
 * τⱼ = max(Rᵢ/(1 − ρ), −Rᵢ/(1 + ρ)). This is the expected number of τ in each bin.
 */
function thresholdShares(correlations: number[][]): Float64Array {
  const count = correlations.length;
  const axes = eigenpairs(correlations).sort((a, b) => b.value - a.value);
  const root = correlations.map((_, i) =>
    axes.map(({ value, vector }) => Math.sqrt(Math.max(0, value)) * vector[i]),
  );
  const reciprocals = (sign: number): number[][] =>
    correlations.map((row) => row.map((rho) => (Math.abs(rho) < 1 - 1e-12 ? 1 / (1 + sign * rho) : 0)));
  const [above, below] = [-1, 1].map(reciprocals);
  const points = Math.min(MOST_POINTS, Math.ceil(MOST_WORK / count ** 2));
  const steps = strides(count);
  const shares = new Float64Array(BINS + 1);
  const normals = new Float64Array(count);
  const z = new Float64Array(count);
  for (let point = 1; point <= points; point++) {
    if (point % 1024 === 0) checkpoint();
    for (let k = 0; k < count; k++) normals[k] = normalQuantile((point * steps[k]) % 1);
    z.fill(0);
    for (let i = 0; i < count; i++) for (let k = 0; k < count; k++) z[i] += root[i][k] * normals[k];
    for (let j = 0; j < count; j++) {
      let threshold = 0;
      let mirrored = 0;
      for (let i = 0; i < count; i++) {
        const rest = z[i] - correlations[j][i] * z[j];
        threshold = Math.max(threshold, rest * above[j][i], -rest * below[j][i]);
        mirrored = Math.max(mirrored, -rest * above[j][i], rest * below[j][i]);
      }
      shares[Math.min(BINS, Math.floor(threshold / BIN))] += 0.5 / points;
      shares[Math.min(BINS, Math.floor(mirrored / BIN))] += 0.5 / points;
    }
  }
  return shares;
}

/**
 * P(max |Zⱼ| > w) = Σⱼ E[2Φ(−max(w, τⱼ))] for standard normals with any correlations. One fixed set of points serves
 * every w, and the error is relative, so small tails keep about three digits.
 */
export function largestNormalTail(correlations: number[][]): (w: number) => number {
  const shares = thresholdShares(correlations);
  // At the edge of each bin, as a multiple of a single normal's tail.
  const multiples = new Float64Array(BINS + 1);
  let passed = correlations.length;
  let ahead = 0;
  for (let bin = BINS; bin >= 0; bin--) {
    passed -= shares[bin];
    ahead += shares[bin] * normalUpperTail((bin + 0.5) * BIN);
    multiples[bin] = Math.max(1, passed + ahead / normalUpperTail(bin * BIN));
  }
  return (w) => {
    const bin = Math.min(BINS - 1, Math.floor(w / BIN));
    const share = Math.min(1, w / BIN - bin);
    return 2 * normalUpperTail(w) * (multiples[bin] + share * (multiples[bin + 1] - multiples[bin]));
  };
}
