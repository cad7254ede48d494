import type { Covariance, Fit, Link } from '../model/fit';
import { gridOf, type Setting } from '../model/grid';
import { finiteOrNaN } from '../numeric/sums';
import { type Estimate, estimateCombinations } from './estimates';
import { averageRow } from './reference-grid';

// Figures on the scale of z, carried to that of y by the link's plain inverse.

/** NaN for what has no finite value. */
export type Curve = Record<'y' | 'lower' | 'upper', number[]>;

export function curveOf(link: Link, estimates: readonly Estimate[]): Curve {
  const undone = (key: 'estimate' | 'lower' | 'upper'): number[] =>
    estimates.map((estimate) => finiteOrNaN(link.inverse(estimate[key])));
  const isRising = link.direction > 0;
  return {
    y: undone('estimate'),
    lower: undone(isRising ? 'lower' : 'upper'),
    upper: undone(isRising ? 'upper' : 'lower'),
  };
}

/** At design rows of the reference grid, with intervals made on z's scale. */
export const adjustedCurve = (
  fit: Fit,
  rows: readonly Float64Array[],
  confidence: number,
  covariance: Covariance,
): Curve => curveOf(fit.link, estimateCombinations(fit, rows, confidence, covariance, averageRow(fit)));

/** The plain inverse, so that the stationary point of z is also that of these heights. */
export const surfaceHeights = (fit: Fit, settings: readonly Setting[]): Float64Array =>
  fit.linear(gridOf(fit, settings)).fitted.map((z) => finiteOrNaN(fit.link.inverse(z)));

/** The y of a fitted z, or NaN if it has none. */
export const responseAt = (link: Link, z: number): number =>
  link.reaches(z) ? finiteOrNaN(link.inverse(z)) : NaN;

/** A difference in z as the natural logarithm of a ratio. NaN unless the link makes it one. */
export const logRatioOf = ({ ratio }: Link, difference: number): number => difference / (ratio?.unit ?? NaN);

export const ratioOf = (link: Link, difference: number): number => Math.exp(logRatioOf(link, difference));

export const percentChangeOf = (link: Link, difference: number): number =>
  100 * Math.expm1(logRatioOf(link, difference));
