import type { System } from '../../linear/system';
import type { Fit } from '../../model/fit';
import type { Absorbed } from './absorbed/within';

/** A Fit with its working storage, which only this folder and the searches may see. */
export interface LeastSquaresFit extends Fit, System {
  /** With it, the System is that of the columns with the absorbed factors swept out. */
  absorbed?: Absorbed;
}

export type AbsorbedFit = LeastSquaresFit & { absorbed: Absorbed };

export const isLeastSquares = (fit: Fit): fit is LeastSquaresFit => 'solution' in fit;
