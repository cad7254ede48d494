import type { Plan } from '../../design/plan';
import { withoutResponse } from '../../linear/along-rows';
import type { Coefficients } from '../../linear/coefficients';
import { isSmall } from '../../linear/parts';
import { evaluateForms } from '../../linear/row-pass';
import { MOST_PLAIN_INFLATION, type Solution, solve } from '../../linear/solve';
import { coefficientsOf, responseColumn, type System } from '../../linear/system';
import { weightsOf } from '../../model/observed';
import { targetOf } from '../../model/solving';
import { InputError, unlessRefused } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { copyOf, store, Wide, type WideArray } from '../../numeric/double-double';
import { quantiles } from '../../numeric/quantiles';
import { sum } from '../../numeric/sums';
import { addInto, packedIndex } from '../../numeric/symmetric';
import { checkpoint } from '../../runtime/host';
import { sharedFloats } from '../../runtime/shared';
import { evaluate } from '../../table/evaluate';
import type { RobustFit } from './fit';
import { stepMoments, type Weighting } from './reweighting';

/** Huber's constant, which keeps 95% of least squares' efficiency under normal errors. */
export const HUBER_K = 1.345;
/** The median of |e| for normal errors of SD 1. */
const NORMAL_MEDIAN = 0.6745;
/** Of the root mean square of a step, in scales. Plain reweighting closes in slowly, so it must get ten times as near as Newton's. */
export const TOLERANCE = 1e-11;
const MOST_STEPS = 2_000;
const MOST_SECANT_STEPS = 30;
/** Few rows may have several solutions, and the path then decides. They take R's, as does a table short of long whose fit is not unique. */
const FEW_ROWS = { inAll: 100, perCoefficient: 10 };
const LONG_TABLE = 10_000;
const NEWTON_DAMPING = 0.003;
/** Enough to settle a level that has only outliers, and too little to hold the others back. */
export const FAINT_DAMPING = 1e-6;

interface Problem {
  start: System;
  /** Least squares' own, but with the response's median as the offset: an outlier would drag its mean far off. */
  coefficients: Coefficients;
  /** The response less that offset. */
  target: Float64Array;
  rootWeights?: Float64Array;
  /** The usual size of the weighted target, and of the rounding in a residual. */
  typical: number;
  rounding: number;
}

interface Point {
  values: WideArray;
  residuals: Float64Array;
  scale: number;
}

/** A scale that a step used, and that of the residuals which it left. */
type Trial = Record<'used' | 'found', number>;

const median = (values: Float64Array): number => quantiles(values, [0.5])[0];

function medianSize(values: Float64Array): number {
  const sizes = new Float64Array(values.length);
  for (let i = 0; i < sizes.length; i++) sizes[i] = Math.abs(values[i]);
  return median(sizes);
}

export const scaleOf = (residuals: Float64Array): number => medianSize(residuals) / NORMAL_MEDIAN;

export const areFew = (rowCount: number, size: number): boolean =>
  rowCount < Math.max(FEW_ROWS.inAll, FEW_ROWS.perCoefficient * size);

function problemOf(plan: Plan, start: System): Problem {
  const own = coefficientsOf(start);
  const target = Float64Array.from(evaluate(targetOf(plan, start.encoding), start.table, start.rows));
  const offset = own.intercept ? median(target) : 0;
  for (let i = 0; i < target.length; i++) target[i] -= offset;
  const values = copyOf(own.values);
  store(values, 0, new Wide().set(values.hi[0], values.lo[0]).add(own.offset).add(-offset));
  const weights = weightsOf(plan, start);
  const rootWeights = weights && sharedFloats(weights.length);
  for (let i = 0; weights && rootWeights && i < weights.length; i++) rootWeights[i] = Math.sqrt(weights[i]);
  const usualRoot = rootWeights ? median(rootWeights) : 1;
  const typical = usualRoot * (medianSize(target) || medianSize(target.filter(Boolean)) || 0);
  const rounding = Number.EPSILON * (4 * typical + usualRoot * Math.abs(offset));
  const coefficients = { ...own, layout: withoutResponse(own.layout), values, offset };
  return { start, coefficients, target, rootWeights, typical, rounding };
}

function pointAt(
  { start, coefficients, target, rootWeights }: Problem,
  values: WideArray,
  isClose: boolean,
): Point {
  const { layout, kept, isDelicate } = coefficients;
  const exact = isDelicate || (isClose && isSmall(layout, target.length));
  const [residuals] = evaluateForms(
    layout,
    start,
    [{ kind: 'linear', columns: kept, weights: values }],
    exact,
  );
  for (let i = 0; i < residuals.length; i++)
    residuals[i] = (target[i] - residuals[i]) * (rootWeights ? rootWeights[i] : 1);
  return { values, residuals, scale: scaleOf(residuals) };
}

const notConverged = (why: string): InputError =>
  new InputError(`The robust fit did not converge: ${why}. Try fewer terms, or least squares.`);

function stepFrom({ start, coefficients, rootWeights }: Problem, weighting: Weighting): Solution {
  const { layout, kept, isDelicate } = coefficients;
  const solved = (exact: boolean): Solution =>
    solve(stepMoments(layout, start, { ...weighting, rootWeights }, exact), kept, responseColumn(start));
  const tried = solved(isDelicate);
  const isRough = tried.aliased.length > 0 || tried.inflation > MOST_PLAIN_INFLATION ** 2;
  const step = isRough && !isDelicate ? solved(true) : tried;
  if (step.aliased.length)
    throw notConverged('the only rows that could settle a coefficient have no weight left');
  return step;
}

/** Residuals that are tiny beside the response need more digits. */
const stepped = (problem: Problem, { values, scale }: Point, step: Solution): Point =>
  pointAt(problem, addInto(copyOf(values), step.coefficients), scale < 1e-3 * problem.typical);

/** Huber's loss, at a fixed limit. */
function loss({ residuals }: Point, limit: number): number {
  let total = 0;
  for (let i = 0; i < residuals.length; i++) {
    const size = Math.abs(residuals[i]);
    total += size <= limit ? (size * size) / 2 : limit * (size - limit / 2);
  }
  return total;
}

/** A scale this small is on its way to 0. */
const leastScale = ({ typical, rounding }: Problem): number => 1e-12 * typical + rounding;

/** The scale that would give itself back, by the secant through two trials, once they are close to it. */
function nextScale(now: Trial, before: Trial): number {
  const rate = (now.found - before.found) / (now.used - before.used);
  const gap = now.found - now.used;
  return Math.abs(rate) < 0.7 && Math.abs(gap) < 0.01 * now.used ? now.used + gap / (1 - rate) : now.found;
}

/** Whether the rows within the limit settle every coefficient, so that no other fit is as good. */
const isUnique = ({ start }: Problem, { kept, inverse }: Solution): boolean =>
  kept.every((_, k) => inverse.hi[packedIndex(k, k)] < 5 * start.solution.inverse.hi[packedIndex(k, k)]);

/**
 * Steps until the estimates stop moving, or the scale vanishes. With a `leastDamping` of 1 they are the plain
 * reweighting steps of MASS::rlm. With less they are close to Newton's, wherever that lowers the loss.
 * What is reached from a `guess` stands only if the fit is unique, so that the guess leaves no trace in it.
 */
function settle(problem: Problem, leastDamping: number, guess?: WideArray): Point {
  const count = problem.target.length;
  const { isDelicate } = problem.coefficients;
  const noise =
    Number.EPSILON * problem.typical * (isDelicate ? 1 : Math.sqrt(problem.start.solution.inflation));
  // Least squares may be far off, where Newton's step would overshoot.
  let damping = guess ? leastDamping : 1;
  let point = pointAt(problem, guess ?? problem.coefficients.values, false);
  let scale = point.scale;
  let last: Trial = { used: NaN, found: NaN };
  for (let steps = 0; point.scale > leastScale(problem); steps++) {
    if (guess && steps === MOST_SECANT_STEPS) break;
    if (steps === MOST_STEPS)
      throw notConverged(`its estimates were still moving after ${countText(MOST_STEPS)} steps`);
    checkpoint();
    const limit = HUBER_K * scale;
    const step = stepFrom(problem, { residuals: point.residuals, limit, damping });
    const next = stepped(problem, point, step);
    const size = Math.sqrt(sum(step.sequential) / count) + Math.abs(scale - point.scale);
    if (size < (damping < 1 ? 10 : 1) * TOLERANCE * scale + noise) {
      if (damping === leastDamping && isUnique(problem, step)) return next;
      if (guess) break;
      return leastDamping === 1 || count >= LONG_TABLE ? next : settle(problem, 1);
    }
    if (damping < 1 && loss(next, limit) > loss(point, limit) * (1 + 1e-12)) {
      damping = Math.min(1, 10 * damping);
      continue;
    }
    const trial = { used: scale, found: next.scale };
    scale = damping < 1 && steps < MOST_SECANT_STEPS ? nextScale(trial, last) : next.scale;
    last = trial;
    point = next;
    damping = Math.max(leastDamping, damping / 5);
  }
  return guess ? settle(problem, leastDamping) : point;
}

/** An earlier fit's estimates on this problem's shifted columns, if it has the same columns and a scale. */
function guessFrom(near: RobustFit, { start, coefficients }: Problem): WideArray | undefined {
  const namesIn = ({ encoding, solution }: System): string =>
    solution.kept.map((column) => encoding.columns[column].name).join();
  if (!near.scale || coefficients.isDelicate || namesIn(near.start) !== namesIn(start)) return undefined;
  const values = copyOf(near.coefficients.values);
  const intercept = new Wide()
    .set(values.hi[0], values.lo[0])
    .add(near.coefficients.offset)
    .add(-coefficients.offset);
  coefficients.kept.forEach((column, k) => {
    const shift = start.moments.shifts[column] - near.start.moments.shifts[column];
    intercept.addProduct(values.hi[k], values.lo[k], shift, 0);
  });
  store(values, 0, intercept);
  return values;
}

/** Huber's M-estimate, with the scale estimated afresh at each step. `near` is a fit of the same plan. */
export function huberEstimate(
  plan: Plan,
  start: System,
  near?: RobustFit,
): Pick<RobustFit, 'coefficients' | 'scale' | 'limit'> {
  const problem = problemOf(plan, start);
  const isFew = areFew(start.rows.length, start.solution.kept.length);
  const guess = near && !isFew ? guessFrom(near, problem) : undefined;
  const warm = guess && unlessRefused(() => settle(problem, NEWTON_DAMPING, guess));
  const point = warm ?? settle(problem, isFew ? 1 : NEWTON_DAMPING);
  const least = leastScale(problem);
  const scale = point.scale > least ? point.scale : 0;
  const limit = scale ? HUBER_K * scale : 1e3 * least;
  // With no scale left, the fit is the one through the rows that lie on it.
  const last = { residuals: point.residuals, limit, damping: FAINT_DAMPING, ignoresOutliers: true };
  const values = scale ? point.values : addInto(copyOf(point.values), stepFrom(problem, last).coefficients);
  const { magnitudes } = problem.coefficients;
  // Rounding is judged by the usual row, and not by the outliers.
  const usualSquares = start.rows.length * (scale ? problem.typical : 100 * problem.typical) ** 2;
  const coefficients = {
    ...problem.coefficients,
    layout: start.layout,
    values,
    magnitudes: magnitudes.with(responseColumn(start), usualSquares),
  };
  return { coefficients, scale, limit };
}
