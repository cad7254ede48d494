import type { Curve } from '../links';
import type { ResponseFamily } from '../responses';

/** One row of unit weight. `Family.weigh` reads y and η, and writes the rest, so that a pass allocates nothing. */
export interface Row {
  y: number;
  eta: number;
  /** The log-likelihood's slope in η, at dispersion 1. */
  score: number;
  /** Minus its second derivative, as observed and as expected. */
  curvature: number;
  information: number;
  deviance: number;
}

export const emptyRow = (): Row => ({
  y: NaN,
  eta: NaN,
  score: NaN,
  curvature: NaN,
  information: NaN,
  deviance: NaN,
});

/** Beyond this η a weight is kept from underflowing, so that a row that is running off is still seen to run. */
export const FURTHEST_ETA = 300;

/** A row with its fitted mean and the weight that the user gave it. */
export interface Observation {
  y: number;
  eta: number;
  weight: number;
}

/** That F on these degrees of freedom exceeds f. */
export interface FEvent {
  f: number;
  numeratorDf: number;
  denominatorDf: number;
}

export type FamilyName = 'logistic' | 'probit' | 'poisson' | 'negbin' | 'gamma';

/** A distribution of y with a link. */
export interface Family extends Curve, ResponseFamily {
  /** Whether the observed curvature is the expected one. */
  isCanonical: boolean;
  link(mean: number): number;
  /** A mean close to y that is inside the range. */
  start(y: number, weight: number): number;
  weigh(row: Row): void;
  /** What the row adds to the log-likelihood, as R counts it. */
  logLikelihood(row: Observation, dispersion: number): number;
  /** Events as likely as Y < y and as Y ≤ y. Undefined is an event that is impossible, or certain. */
  ranks(row: Observation, dispersion: number): { below?: FEvent; upTo?: FEvent };
}

/** x log y, which is 0 whenever x is. */
export const timesLog = (x: number, y: number): number => (x ? x * Math.log(y) : 0);
