import type { Fit } from '../../model/fit';
import { modelledValues, weightsOf } from '../../model/observed';
import { predictedValues } from '../../model/own-predictions';
import { quantiles } from '../../numeric/quantiles';
import { countBelow, evenlySpaced, indices } from '../../numeric/sums';
import { checkpoint } from '../../runtime/host';

const MOST_BINS = 40;

interface Bin {
  /** The mean fitted probability, and the mean of y less it. */
  fitted: number;
  residual: number;
  /** Of that mean residual, if the model is right. */
  standardError: number;
}

/** Gelman and Hill's binned residuals of a binomial model: about √n bins of equal size, in which ties stay together. */
export function binnedResiduals(fit: Fit): Bin[] {
  checkpoint();
  const y = modelledValues(fit);
  const weights = weightsOf(fit.plan, fit);
  const fitted = predictedValues(fit, 'naive');
  const count = Math.min(MOST_BINS, Math.floor(Math.sqrt(y.length)));
  const cuts = Float64Array.from(quantiles(fitted, evenlySpaced(0, 1, count + 1).slice(1, -1)));
  const sums = indices(count).map(() => ({ weight: 0, fitted: 0, y: 0, variance: 0 }));
  for (let i = 0; i < y.length; i++) {
    const bin = sums[countBelow(cuts, fitted[i])];
    const weight = weights ? weights[i] : 1;
    bin.weight += weight;
    bin.fitted += weight * fitted[i];
    bin.y += weight * y[i];
    // One outcome that counts w times varies w times as much as w trials do.
    bin.variance += weight * weight * fitted[i] * (1 - fitted[i]);
  }
  return sums
    .filter(({ weight }) => weight > 0)
    .map((bin) => ({
      fitted: bin.fitted / bin.weight,
      residual: (bin.y - bin.fitted) / bin.weight,
      standardError: Math.sqrt(bin.variance) / bin.weight,
    }));
}
