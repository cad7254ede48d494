import type { System } from '../../linear/system';
import type { Fit } from '../../model/fit';

/** A Fit with its working storage, which only this folder and the searches may see. */
export interface LeastSquaresFit extends Fit, System {}

export const isLeastSquares = (fit: Fit): fit is LeastSquaresFit => 'solution' in fit;
