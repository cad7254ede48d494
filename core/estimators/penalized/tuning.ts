import { InputError } from '../../notice/notice';
import { evenlySpaced, sum } from '../../numeric/sums';
import type { Folds } from '../../resample/folds';
import { checkpoint } from '../../runtime/host';
import { largestSize } from './vectors';
import type { FoldLosses, Problem } from './problem';
import { scaledOf } from './scaled';

export const GRID_SIZE = 100;
export const TUNING_LABEL = 'Tuning the penalty';

/** The penalties to try, from the largest. Where no column bears on the response, any would do. */
export function gridOf({ moments }: Problem, alpha: number): number[] {
  const { gradient } = scaledOf(moments);
  const top = largestSize(gradient) || 1;
  const bottom = top * (moments.rowCount > gradient.length ? 1e-4 : 1e-2);
  return evenlySpaced(Math.log(top / Math.max(alpha, 0.001)), Math.log(bottom), GRID_SIZE).map(Math.exp);
}

/** The left-out loss for each unit of weight, at each penalty of the grid. */
export interface Tuning {
  losses: number[];
  /** Its standard error, from how the folds differ. */
  errors: number[];
  /** Places in the grid: of the least loss, and of the largest penalty within one standard error of that. */
  chosen: { least: number; one_se: number };
}

export function tune(problem: Problem, folds: Folds, grid: readonly number[], alpha: number): Tuning {
  const repeats = folds.assignments.length;
  const parts: FoldLosses[] = [];
  for (const part of problem.leftOut(grid, alpha)) {
    parts.push(part);
    const isLong = folds.rows.length * problem.moments.size > 100_000;
    checkpoint(isLong ? { label: TUNING_LABEL, fraction: parts.length / folds.count / repeats } : undefined);
  }
  if (!parts.length)
    throw new InputError(
      'No fold leaves both outcomes to fit, so the penalty cannot be tuned. Choose other folds.',
    );
  const weight = sum(parts.map((part) => part.weight));
  const losses = grid.map((_, k) => sum(parts.map((part) => part.losses[k])) / weight);
  const errors = losses.map((loss, k) => {
    const squares = sum(parts.map((part) => part.weight * (part.losses[k] / part.weight - loss) ** 2));
    return Math.sqrt(squares / weight / Math.max(1, parts.length / repeats - 1));
  });
  // Losses that differ only by rounding tie, and a tie takes the larger penalty.
  const firstWithin = (limit: number): number => losses.findIndex((loss) => loss <= limit * (1 + 1e-13));
  const least = firstWithin(Math.min(...losses));
  return { losses, errors, chosen: { least, one_se: firstWithin(losses[least] + errors[least]) } };
}

/** Between two penalties of the grid, in proportion to their logarithms. NaN beyond its ends. */
export function lossAt(grid: readonly number[], losses: readonly number[], lambda: number): number {
  const k = grid.findIndex((other) => other <= lambda);
  if (grid[k] === lambda) return losses[k];
  if (k < 1) return NaN;
  const share = Math.log(lambda / grid[k]) / Math.log(grid[k - 1] / grid[k]);
  return losses[k] + share * (losses[k - 1] - losses[k]);
}
