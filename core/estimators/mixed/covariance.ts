import type { Covariance } from '../../model/fit';
import { sum } from '../../numeric/sums';
import { quadratic, sandwich, times, traceOfProduct } from '../../numeric/symmetric';
import { copyOf } from '../../numeric/double-double';
import { betweenSums, type Problem } from './problem';
import { divisorOf, type Point, residualWeights, shrinkage, slopeSums } from './profile';

/**
 * σ²M⁻¹, with Satterthwaite's degrees of freedom. A variance v with ∂log v/∂γ = ρ has 1/(g′H⁻¹g) of them, where
 * g = (ρ, 1) and H is the Hessian of the REML deviance in γ and log σ². At γ = 0 they are least squares' own.
 */
export function covarianceAt(problem: Problem, point: Point): Covariance {
  const { ratio, inverse, squares } = point;
  const df = divisorOf(problem, 'reml');
  const scale = squares / df;
  if (!ratio) return { matrix: inverse, scale, df, satterthwaite: { slope: inverse, df: () => df } };
  const rank = point.values.hi.length;
  const slopes = slopeSums(problem, ratio);
  const bends = betweenSums(problem, (size) => size * shrinkage(ratio, size) ** 3);
  const slope = sandwich(inverse, slopes, rank, problem.system.moments.exact);
  const weights = residualWeights(point);
  const pull = copyOf(times(slopes, weights), 0, rank);
  const inRatio =
    2 * traceOfProduct(inverse, bends, rank) -
    traceOfProduct(slope, slopes, rank) -
    sum(problem.sizes.map((size) => (size * shrinkage(ratio, size)) ** 2)) +
    (2 * (quadratic(bends, weights) - quadratic(inverse, pull))) / scale;
  const inBoth = quadratic(slopes, weights) / scale;
  const curvature = inRatio - inBoth ** 2 / df;
  return {
    matrix: inverse,
    scale,
    df,
    satterthwaite: { slope, df: (rate) => 1 / (1 / df + (rate - inBoth / df) ** 2 / curvature) },
  };
}
