import { chiSquareUpperTail } from '../../numeric/distributions';
import { mean, sumOfSquares } from '../../numeric/sums';
import { dot } from '../../numeric/vectors';
import { graded, type Graded } from './grade';

export interface Trend extends Graded {
  correlation: number;
}

export function centred(values: Float64Array): Float64Array {
  const centre = mean(values);
  return values.map((value) => value - centre);
}

/** A score test: n times the squared correlation, against χ². p is multiplied by the number `screened`. */
export function trend(x: Float64Array, y: Float64Array, leastShare: number, screened = 1): Trend {
  const correlation = dot(centred(x), centred(y)) / Math.sqrt(sumOfSquares(x) * sumOfSquares(y));
  const share = correlation ** 2;
  return {
    ...graded(Math.min(1, screened * chiSquareUpperTail(x.length * share, 1)), share >= leastShare),
    correlation,
  };
}
