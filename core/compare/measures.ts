import type { Fit } from '../model/fit';

/** AIC and BIC compare only where this is the same. Undefined for a fit without a likelihood. */
export function measureOf(fit: Fit): string | undefined {
  const { measure, repeatedBy } = fit.likelihood?.() ?? {};
  return repeatedBy === undefined ? measure : `${measure}, weighted by ${repeatedBy}`;
}

/** The models that have a likelihood, in sets whose likelihoods compare. */
export function byMeasure<Item extends { fit: Fit }>(items: readonly Item[]): Item[][] {
  const measures = items.map(({ fit }) => measureOf(fit));
  return [...new Set(measures)]
    .filter(Boolean)
    .map((measure) => items.filter((_, k) => measures[k] === measure));
}

export const mixesMeasures = (items: readonly { fit: Fit }[]): boolean => byMeasure(items).length > 1;
