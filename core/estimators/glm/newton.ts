import { totalWeight } from '../../linear/moments';
import { type Solution, solve } from '../../linear/solve';
import { responseColumn } from '../../linear/system';
import { copyOf, type WideArray, wideArray } from '../../numeric/double-double';
import { mean, sum } from '../../numeric/sums';
import { addOn, type Problem, type Span, spanOf, withinSpan } from './problem';
import { FAINTEST, provesMaximum, restsOnFaintRows, type Runaway, runawayNear } from './runaway';
import { type Scored, scoreAt } from './scoring';

/** The likelihood at `values`, with Newton's step from there as the solution's coefficients. */
export interface Point extends Scored {
  values: WideArray;
  solution: Solution;
}

/** With neither a maximum nor a runaway, the steps led nowhere. */
interface Ascent {
  span: Span;
  /** Its last step is taken already. It was too small to change the rest of the record. */
  maximum?: Point;
  runaway?: Runaway;
}

/** Of the root mean square of a step in η. */
export const TOLERANCE = 1e-10;
/** Enough where only the estimates or the deviance are read: the last step is taken, and leaves its square. */
export const LOOSE_TOLERANCE = 1e-6;
/** A step this small changes no standard error in its first six digits. */
const NEARLY_THERE = 3e-7;
/** A sample's fit is further than this from the whole's anyway. It is only a start, so it needs no proof. */
export const SAMPLE_TOLERANCE = 0.03;
/** From this many rows, a pass is not spent on confirming what quadratic convergence foretells. */
const LONG_TABLE = 100_000;
const MOST_STEPS = 200;
const MOST_HALVINGS = 50;
/** No step moves the typical row further. */
const LONGEST_STEP = 20;
/** Plain doubles still give a step of six digits, and the next step mends the rest. */
const MOST_INFLATION_ON_THE_WAY = 1e10;
/** Once a step gains less deviance than this per unit of weight, rows that are still moving are running off. */
const STALLED = 1e-4;

export function pointAt(
  problem: Problem,
  columns: readonly number[],
  values: WideArray | undefined,
  exact: boolean,
  weighting?: 'expected',
): Point {
  const scored = scoreAt(problem, values, exact, weighting);
  const size = responseColumn(problem);
  return { ...scored, values: values ?? wideArray(size), solution: solve(scored.moments, columns, size) };
}

/** Newton's decrement δ′X′WXδ: the deviance that the step promises to gain. */
export const promiseOf = ({ solution }: Point): number => sum(solution.sequential);

/** Huge weights on some rows must not hide the steps of the others. */
const stepSize = (point: Point): number =>
  Math.sqrt(promiseOf(point) / Math.min(totalWeight(point.moments), point.moments.rowCount)) || 0;

const stepped = ({ values, solution }: Point, share = 1): WideArray =>
  addOn(copyOf(values), solution.kept, solution.coefficients, share);

/** Halves the step until the deviance does not rise by more than its rounding. */
function nextPoint(problem: Problem, columns: readonly number[], point: Point): Point | undefined {
  const weight = totalWeight(point.moments);
  const allowed = point.deviance + 1e-12 * (point.deviance + weight);
  const first = Math.min(1, LONGEST_STEP / Math.sqrt(promiseOf(point) / weight));
  for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
    const next = pointAt(problem, columns, stepped(point, first / 2 ** halvings), point.moments.exact);
    if (next.deviance <= allowed && next.deviance < Infinity && !Number.isNaN(promiseOf(next))) return next;
  }
  return undefined;
}

function firstPoint(problem: Problem, columns: readonly number[], start?: WideArray): Point & { span: Span } {
  const tried = pointAt(problem, columns, start, false);
  const isClear = !tried.solution.needsExact && !tried.solution.aliased.length;
  const span = isClear ? { kept: [...columns], aliased: [] } : spanOf(problem, columns);
  const point = isClear ? tried : pointAt(problem, span.kept, start && withinSpan(start, span), !start);
  return { ...(start ? point : pointAt(problem, span.kept, stepped(point), false)), span };
}

function needsExact(point: Point): boolean {
  const { moments, solution } = point;
  if (moments.exact) return false;
  if (solution.aliased.length || solution.inflation > MOST_INFLATION_ON_THE_WAY) return true;
  return solution.needsExact && stepSize(point) < NEARLY_THERE;
}

/** Whether a small step is rounding, or shrinks so fast that the next would be far within the tolerance. */
function isLastStep(size: number, lastSize: number, rowCount: number): boolean {
  if (size > NEARLY_THERE || lastSize === Infinity) return false;
  return size > lastSize / 2 || (rowCount >= LONG_TABLE && size * (size / lastSize) ** 2 < TOLERANCE / 100);
}

/** Newton's method on some of the design columns. It gives a maximum or a runaway only with the proof of it. */
export function ascend(
  problem: Problem,
  columns: readonly number[],
  start?: WideArray,
  tolerance = TOLERANCE,
): Ascent {
  const { span, ...first } = firstPoint(problem, columns, start);
  const stalled = STALLED * (problem.weights?.length ? mean(problem.weights) : 1);
  let point: Point | undefined = first;
  let exists = tolerance === SAMPLE_TOLERANCE;
  let lastSize = Infinity;
  for (let steps = 0; point && steps < MOST_STEPS; steps++) {
    if (needsExact(point)) point = pointAt(problem, span.kept, point.values, true);
    const { solution, moments, values, leastPull } = point;
    const promise = promiseOf(point);
    if (Number.isNaN(promise)) break;
    const size = stepSize(point);
    const isWhole = !solution.aliased.length;
    // A row moves by at most √(promise/weight), which spares most fits the pass that `provesMaximum` makes.
    exists ||= isWhole && promise < leastPull / 4;
    if (!exists && (promise < stalled || !isWhole)) {
      const step = addOn(wideArray(values.hi.length), solution.kept, solution.coefficients, 1);
      exists = isWhole && provesMaximum(problem, step, moments.exact);
      const runaway = exists
        ? undefined
        : (runawayNear(problem, span.kept, step) ?? runawayNear(problem, span.kept, values));
      if (runaway) return { span, runaway };
    }
    const isSettled = size < tolerance || isLastStep(size, lastSize, moments.rowCount);
    if (isSettled && leastPull < FAINTEST && restsOnFaintRows(problem, span.kept, values)) break;
    if (exists && isWhole && isSettled) return { span, maximum: { ...point, values: stepped(point) } };
    // The only rows that could settle some column have no weight left, yet they pull both ways.
    if (!isWhole && isSettled) break;
    lastSize = size;
    point = nextPoint(problem, span.kept, point);
  }
  return { span };
}
