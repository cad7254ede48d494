import { fUpperTail, normalQuantile } from '../../numeric/distributions';
import { seededRandom } from '../../numeric/random';
import { checkpoint } from '../../runtime/host';
import { remember } from '../../runtime/remember';
import type { FEvent } from './family';
import type { GlmFit } from './fit';
import { linearPredictors } from './per-row';
import { dispersion } from './statistics';

const chanceOf = ({ f, numeratorDf, denominatorDf }: FEvent): number =>
  fUpperTail(f, numeratorDf, denominatorDf);

const chanceAgainst = ({ f, numeratorDf, denominatorDf }: FEvent): number =>
  fUpperTail(1 / f, denominatorDf, numeratorDf);

/** The point `share` of the way from P(Y < y) to P(Y ≤ y), as a normal quantile. The smaller tail is used, for its digits. */
function quantileOf({ below, upTo }: { below?: FEvent; upTo?: FEvent }, share: number): number {
  const lower = (1 - share) * (below ? chanceOf(below) : 0) + share * (upTo ? chanceOf(upTo) : 1);
  if (!(lower > 0.99)) return normalQuantile(Math.max(lower, 1e-300));
  const upper = (1 - share) * (below ? chanceAgainst(below) : 1) + share * (upTo ? chanceAgainst(upTo) : 0);
  return -normalQuantile(Math.max(upper, 1e-300));
}

/** Dunn and Smyth's randomized residuals, which are standard normal if the model is right. One per row of the fit. */
export function quantileResiduals(fit: GlmFit, seed = 1): Float64Array {
  return remember(quantileResiduals, [fit, seed], () => {
    const { y, weights } = fit.problem;
    const random = seededRandom(seed);
    const scale = dispersion(fit);
    return linearPredictors(fit).map((eta, i) => {
      if (i % 1_024 === 0) checkpoint();
      const row = { y: y[i], eta, weight: weights ? weights[i] : 1 };
      return scale > 0 ? quantileOf(fit.family.ranks(row, scale), random.uniform()) : NaN;
    });
  });
}
