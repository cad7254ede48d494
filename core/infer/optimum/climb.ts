import { inner } from '../../numeric/small-systems';
import { indices } from '../../numeric/sums';
import { checkpoint } from '../../runtime/host';
import { bestWithin, heightOf, type Quadratic } from './barrier';
import { meritOf, type Ramp } from './desirability';
import type { Point } from './factors';
import type { Space } from './space';

export interface Problem {
  space: Space;
  ramps: readonly Ramp[];
  /** Each response at each point. A call is costly, so points come many at a time. */
  predict(points: readonly Point[]): Float64Array[];
}

export interface Trial {
  point: Point;
  responses: number[];
  merit: number;
}

const DIFFERENCE = 2e-4;
const MOST_ROUNDS = 40;
const LEAST_RADIUS = 1e-7;

export function trialsAt({ ramps, predict }: Problem, points: readonly Point[]): Trial[] {
  const predicted = points.length ? predict(points) : [];
  return points.map((point, i) => {
    const responses = predicted.map((values) => values[i]);
    return { point, responses, merit: meritOf(ramps, responses) };
  });
}

export const byMerit = (trials: readonly Trial[]): Trial[] =>
  trials.filter(({ merit }) => merit > -Infinity).sort((a, b) => b.merit - a.merit);

/** Whether two points have the same stepped settings, and the others within a share of their bounds. */
export const areNear = ({ stepped, smooth, freedoms }: Space, a: Point, b: Point, share: number): boolean =>
  stepped.every((k) => a[k] === b[k]) &&
  smooth.every((k) => Math.abs(a[k] - b[k]) <= share * (freedoms[k].high - freedoms[k].low));

/** Unit moves for the differences: none, then forth and back along each direction, then forth along each two. */
function stencilOf(size: number): number[][] {
  const move = (sign: number, ...along: number[]): number[] =>
    indices(size).map((j) => (along.includes(j) ? sign : 0));
  return [
    move(0),
    ...indices(size).flatMap((j) => [move(1, j), move(-1, j)]),
    ...indices(size).flatMap((j) => indices(j).map((k) => move(1, j, k))),
  ];
}

function quadraticOf(y: Float64Array, size: number, step: number): Quadratic {
  const slope = new Float64Array(size);
  const bend = new Float64Array(size * size);
  for (let j = 0, next = 1 + 2 * size; j < size; j++) {
    slope[j] = (y[1 + 2 * j] - y[2 + 2 * j]) / (2 * step);
    bend[j * size + j] = (y[1 + 2 * j] - 2 * y[0] + y[2 + 2 * j]) / step ** 2;
    for (let k = 0; k < j; k++, next++)
      bend[j * size + k] = bend[k * size + j] = (y[next] - y[1 + 2 * j] - y[1 + 2 * k] + y[0]) / step ** 2;
  }
  return { value: y[0], slope, bend };
}

interface Climber {
  trial: Trial;
  /** How far its quadratics are trusted. */
  radius: number;
}

const differenceOf = ({ radius }: Climber): number => Math.min(DIFFERENCE, radius / 4);

/** The best move by the quadratics. The barrier needs a start that is clear of the walls, so it is nudged to the anchor. */
function bestMove(
  { space, ramps }: Problem,
  { trial: { point }, radius }: Climber,
  responses: Quadratic[],
): Float64Array {
  const size = space.directions.length;
  const anchor = space.anchorOf(point) ?? point;
  const shares = (way: number[]): number[] =>
    space.smooth.map((k) => way[k] / (space.freedoms[k].high - space.freedoms[k].low));
  const home = shares(anchor.map((value, k) => value - point[k]));
  const inward = Float64Array.from(space.directions.map(shares), (way) => inner(way, home) / inner(way, way));
  const nudge = Math.min(0.03, radius / 4 / Math.hypot(...inward));
  const bend = new Float64Array(size * size).map((_, at) => (at % (size + 1) ? 0 : -2 / radius ** 2));
  const trust = { value: 1, slope: new Float64Array(size), bend };
  return bestWithin(
    ramps,
    responses,
    [...space.wallsAt(point), trust],
    inward.map((part) => nudge * part),
  );
}

/** Takes each start to the top of its own hill, by a trust region on quadratics fitted to the responses. Best first. */
export function climb(problem: Problem, starts: readonly Trial[]): Trial[] {
  const { space, ramps, predict } = problem;
  const size = space.directions.length;
  const stencil = stencilOf(size);
  const climbers = starts.map((trial): Climber => ({ trial, radius: 1 }));
  let active = size ? climbers : [];
  for (let round = 0; round < MOST_ROUNDS && active.length; round++) {
    checkpoint();
    const heights = predict(
      active.flatMap((each) =>
        stencil.map((u) =>
          space.moved(
            each.trial.point,
            u.map((part) => part * differenceOf(each)),
          ),
        ),
      ),
    );
    const plans = active.map((each, c) => {
      const responses = heights.map((y) =>
        quadraticOf(y.subarray(c * stencil.length), size, differenceOf(each)),
      );
      const move = bestMove(problem, each, responses);
      return {
        move,
        expected: meritOf(
          ramps,
          responses.map((response) => heightOf(response, move)),
        ),
      };
    });
    const trials = trialsAt(
      problem,
      active.map(({ trial }, c) => space.moved(trial.point, plans[c].move)),
    );
    active = active.filter((each, c) => {
      const { move, expected } = plans[c];
      const length = Math.hypot(...move);
      const gain = trials[c].merit - each.trial.merit;
      const hoped = expected - each.trial.merit;
      const isTrue = Math.abs(gain - hoped) < 1e-7 * Math.min(1, Math.abs(hoped)) + 1e-11;
      const isDone = isTrue && length < 0.9 * each.radius;
      if (gain > 0) each.trial = trials[c];
      if (!(gain > 0 && gain > hoped / 4)) each.radius = Math.min(each.radius, length || each.radius) / 4;
      else if (length > 0.9 * each.radius) each.radius *= 2;
      return !isDone && each.radius > LEAST_RADIUS;
    });
    active = active.filter(
      ({ trial }) =>
        !climbers.some(
          (other) => other.trial.merit > trial.merit && areNear(space, other.trial.point, trial.point, 0.01),
        ),
    );
  }
  return byMerit(climbers.map(({ trial }) => trial));
}
