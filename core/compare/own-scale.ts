import type { OwnScale } from '../estimators/comparing';
import { comparingOf } from '../estimators/registry-comparing';
import type { Fit } from '../model/fit';

/** NaN for a kind that has no such figures. */
export const ownScale = (fit: Fit): OwnScale =>
  comparingOf(fit).ownScale?.(fit) ?? { r2: NaN, adjustedR2: NaN, residualSquares: NaN };

export const spareRows = (fit: Fit): number => fit.rows.length - fit.size;
