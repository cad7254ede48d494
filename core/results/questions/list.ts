import type { Result } from '../result';
import { MARGINAL_EFFECTS } from './marginal-effects';
import { OWN_TEST } from './own-test';
import { SLOPES } from './slopes';

/** For every kind that has a covariance. */
export const QUESTIONS: readonly Result[] = [MARGINAL_EFFECTS, SLOPES, OWN_TEST];
