import type { LeastSquaresFit } from '../estimators/least-squares/fit';
import { type Quality, scorer, type Scores } from '../estimators/least-squares/likelihood';
import { totalSquares } from '../estimators/least-squares/statistics';

export interface SearchFigures extends Scores {
  r2: number;
  adjustedR2: number;
}

/** For the models among the terms of `fit`, which are never fitted themselves. */
export function figuresWithin(fit: LeastSquaresFit): (quality: Quality) => SearchFigures {
  const score = scorer(fit.plan, fit.rows);
  const total = totalSquares(fit);
  const n = fit.rows.length;
  return ({ rank, sse }) => ({
    ...score({ rank, sse }),
    r2: 1 - sse / total,
    adjustedR2: 1 - ((sse / (n - rank)) * (n - Number(fit.encoding.intercept))) / total,
  });
}
