import { totalWeight } from '../../linear/moments';
import type { Likelihood } from '../../model/fit';
import { remember } from '../../runtime/remember';
import type { GlmFit } from './fit';
import { linearPredictors } from './per-row';
import { deviance, dispersion, estimatesDispersion, theta } from './statistics';

function logLikelihoodOf(fit: GlmFit): number {
  const { y, weights } = fit.problem;
  // A single yes or no that is fitted perfectly has probability 1.
  if (fit.encoding.outcome && !weights) return -deviance(fit) / 2;
  if (!(dispersion(fit) > 0)) return NaN;
  const likeliest = deviance(fit) / totalWeight(fit.expected.moments);
  const eta = linearPredictors(fit);
  let total = 0;
  for (let i = 0; i < y.length; i++)
    if (Number.isFinite(eta[i]))
      total += fit.family.logLikelihood(
        { y: y[i], eta: eta[i], weight: weights ? weights[i] : 1 },
        likeliest,
      );
  return total;
}

/** As R's logLik(): gamma's dispersion is the deviance per unit of weight, and it or θ counts as a parameter. */
export const likelihoodOf = (fit: GlmFit): Likelihood =>
  remember(likelihoodOf, [fit], () => ({
    measure: estimatesDispersion(fit) ? 'density' : 'probability',
    logLikelihood: logLikelihoodOf(fit),
    repeatedBy: fit.trials ? undefined : fit.plan.spec.weights,
    parameters: fit.size + Number(estimatesDispersion(fit) || theta(fit) > 0),
  }));
