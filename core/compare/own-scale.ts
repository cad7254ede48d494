import type { OwnScale } from '../estimators/comparing';
import { estimatorOf } from '../estimators/fit-model';
import type { Fit } from '../model/fit';

/** NaN for a kind that has no such figures. */
export const ownScale = (fit: Fit): OwnScale =>
  estimatorOf(fit.plan).ownScale?.(fit) ?? { r2: NaN, adjustedR2: NaN, residualSquares: NaN };

export const spareRows = (fit: Fit): number => fit.rows.length - fit.size;
