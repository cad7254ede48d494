import type { FamilyName } from '../family';

const NORMAL = 'tests and intervals of coefficients are Wald’s, from the normal distribution';
const TRIALS = 'Any weights are numbers of trials.';

const METHODS: Record<FamilyName, string> = {
  logistic: `Logistic models are fitted by maximum likelihood; ${NORMAL}, and terms are tested by likelihood ratio. ${TRIALS}`,
  probit: `Probit models are fitted by maximum likelihood; ${NORMAL}, and terms are tested by likelihood ratio. ${TRIALS}`,
  poisson: `Poisson models have a log link and are fitted by maximum likelihood; ${NORMAL}, and terms are tested by likelihood ratio.`,
  negbin: `Negative binomial models have a log link and variance μ + μ²/θ, and are fitted by maximum likelihood; with θ taken as known, ${NORMAL}, and terms are tested by likelihood ratio.`,
  gamma:
    'Gamma models have a log link and are fitted by maximum likelihood, with Pearson’s dispersion; tests and intervals of coefficients are Wald’s, from t, and terms are tested by the fall in deviance over the dispersion.',
};

/** For the report's Methods. */
export const methodsOf = (name: FamilyName): string => METHODS[name];
