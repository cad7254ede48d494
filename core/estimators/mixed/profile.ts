import type { WideArray } from '../../numeric/double-double';
import { factorize, invert } from '../../numeric/factorize';
import { fallingRoot } from '../../numeric/roots';
import { indices, mean, sum } from '../../numeric/sums';
import { addInto, packedIndex, quadratic, traceOfProduct } from '../../numeric/symmetric';
import { extentOf } from '../../table/table';
import { betweenSums, type Problem } from './problem';

// With γ the groups' variance over the residual variance and aⱼ = 1/(1 + γWⱼ), generalized least squares has the
// cross-products M = within + Σ(aⱼ/Wⱼ)sⱼsⱼ′, whose slope in γ is −B with B = Σaⱼ²sⱼsⱼ′.

export type Criterion = 'reml' | 'ml';

/** Generalized least squares at one γ. */
export interface Point {
  ratio: number;
  values: WideArray;
  /** M⁻¹ over the kept columns, and log|M|. */
  inverse: WideArray;
  logDeterminant: number;
  squares: number;
}

export const shrinkage = (ratio: number, size: number): number => 1 / (1 + ratio * size);

export function pointAt(problem: Problem, ratio: number): Point {
  const { solution, moments } = problem.system;
  const rank = solution.kept.length;
  const matrix = addInto(
    betweenSums(problem, (size) => shrinkage(ratio, size) / size),
    problem.within,
  );
  const factor = factorize(matrix, indices(rank + 1), moments.exact, (column) => column < rank);
  const { inverse, coefficients } = invert(factor);
  return {
    ratio,
    values: coefficients[0],
    inverse,
    logDeterminant: sum(indices(rank).map((k) => Math.log(factor.triangle.hi[packedIndex(k, k)]))),
    squares: factor.remainders[0].leftOver,
  };
}

/** (−b, 1), whose product with a row and its response is the row's residual. */
export function residualWeights({ values }: Point): WideArray {
  const negated = (part: Float64Array, last: number): Float64Array =>
    Float64Array.from([...part.map((value) => -value), last]);
  return { hi: negated(values.hi, 1), lo: negated(values.lo, 0) };
}

export const slopeSums = (problem: Problem, ratio: number): WideArray =>
  betweenSums(problem, (size) => shrinkage(ratio, size) ** 2);

/** The divisor of the residual variance. */
export const divisorOf = ({ system: { rows, solution } }: Problem, criterion: Criterion): number =>
  rows.length - (criterion === 'reml' ? solution.kept.length : 0);

/** −2 log-likelihood at the best residual variance, less the Σ log w that no γ changes. */
export function devianceAt(problem: Problem, point: Point, criterion: Criterion): number {
  const divisor = divisorOf(problem, criterion);
  return (
    sum(problem.sizes.map((size) => Math.log1p(point.ratio * size))) +
    (criterion === 'reml' ? point.logDeterminant : 0) +
    divisor * (Math.log((2 * Math.PI * point.squares) / divisor) + 1)
  );
}

function devianceSlope(problem: Problem, point: Point, criterion: Criterion): number {
  const slopes = slopeSums(problem, point.ratio);
  const { kept } = problem.system.solution;
  return (
    sum(problem.sizes.map((size) => size * shrinkage(point.ratio, size))) -
    (criterion === 'reml' ? traceOfProduct(point.inverse, slopes, kept.length) : 0) -
    (divisorOf(problem, criterion) * quadratic(slopes, residualWeights(point))) / point.squares
  );
}

/** The share of the differences between groups that the terms leave over. */
export function shareLeftToGroups(problem: Problem): number {
  const { inverse, kept } = problem.system.solution;
  return 1 - traceOfProduct(inverse, slopeSums(problem, 0), kept.length) / sum(problem.sizes);
}

/** Values of log(1 + γW̄) between which the deviance's slope is looked at: with unequal groups it may have two minima. */
const LADDER = [0, 0.5, 1.5, 3, 5, 7.5, 10.5, 14, 18, 23, 29, 36, 44, 54, 66];
/** Once γW is this large in every group, the deviance has one minimum at most. */
const SATURATED = 10;

/** The γ ≥ 0 of least deviance. Undefined if the deviance falls without end. */
export function bestPoint(problem: Problem, criterion: Criterion): Point | undefined {
  const usual = mean(problem.sizes);
  const smallest = Math.max(extentOf(problem.sizes).min, 1e-3 * usual);
  const at = (step: number): Point => pointAt(problem, Math.expm1(step) / usual);
  const descent = (step: number): number => -Math.exp(step) * devianceSlope(problem, at(step), criterion);
  const minima: Point[] = [];
  let before = descent(0);
  if (before <= 0) minima.push(at(0));
  for (let k = 1; k < LADDER.length; k++) {
    const least = LADDER[k - 1];
    const most = LADDER[k];
    const after = descent(most);
    if (before > 0 && after <= 0) {
      const from = least + ((most - least) * before) / (before - after);
      const root = fallingRoot(descent, { from, least, most, tolerance: 1e-11 });
      minima.push(at(Math.min(most, Math.max(least, root))));
    }
    if (after <= 0 && (Math.expm1(most) * smallest) / usual > SATURATED) break;
    before = after;
  }
  const deviances = minima.map((point) => devianceAt(problem, point, criterion));
  return minima[deviances.indexOf(Math.min(...deviances))];
}
