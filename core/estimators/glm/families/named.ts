import type { Family, FamilyName } from '../family';
import { LOGISTIC, PROBIT } from './binomial';
import { counts, GAMMA } from './log-link';

/** A family as plain data, which can travel to other threads. */
export interface FamilyKey {
  name: FamilyName;
  /** Infinite but for the negative binomial. */
  theta: number;
}

const FIXED: Record<FamilyName, Family> = {
  logistic: LOGISTIC,
  probit: PROBIT,
  poisson: counts(Infinity),
  negbin: counts(Infinity),
  gamma: GAMMA,
};

export const familyOf = ({ name, theta }: FamilyKey): Family =>
  theta < Infinity ? counts(theta) : FIXED[name];
