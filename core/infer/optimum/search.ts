import { type Random, seededRandom } from '../../numeric/random';
import { indices } from '../../numeric/sums';
import { checkpoint } from '../../runtime/host';
import { areNear, byMerit, climb, type Problem, type Trial, trialsAt } from './climb';
import type { Factor, Freedom, Point } from './factors';
import type { Space } from './space';

const SAMPLES = 600;
const MOST_ROWS_TRIED = 100;
/** Every combination of stepped settings is tried, up to this many: with smooth factors, and without. */
const MOST_COMBINATIONS = { mixed: 1_000, stepped: 20_000 };
const STARTS = 12;
const APART = 0.25;
const MOST_STEPPING_ROUNDS = 40;
/** As a share of its bounds. The barrier stops this close to one. */
const SNAP = 1e-6;

const countOf = ({ choices, low, high }: Freedom): number => choices?.length ?? high - low + 1;
const settingOf = ({ choices, low }: Freedom, k: number): number => choices?.[k] ?? low + k;

function combinationsOf({ freedoms, stepped, smooth }: Space, random: Random): Point[] {
  const total = stepped.reduce((product, k) => product * countOf(freedoms[k]), 1);
  const most = smooth.length ? MOST_COMBINATIONS.mixed : MOST_COMBINATIONS.stepped;
  return indices(Math.min(total, most)).map((serial) => {
    const point = freedoms.map(({ low }) => low);
    let rest = serial;
    for (const k of stepped) {
      const count = countOf(freedoms[k]);
      point[k] = settingOf(freedoms[k], total > most ? Math.floor(count * random.uniform()) : rest % count);
      rest = Math.floor(rest / count);
    }
    return point;
  });
}

/** The nearest that the space allows, on the way from its anchor. */
function brought(space: Space, point: Point): Point[] {
  const anchor = space.anchorOf(point);
  return anchor ? [space.towards(anchor, point)] : [];
}

/** Some of the data's own rows, which find a region too thin for chance to hit. */
function rowPoints({ freedoms }: Space, factors: readonly Factor[]): Point[] {
  const count = factors[0].values.length;
  const tried = Math.min(count, MOST_ROWS_TRIED);
  return indices(tried).map((i) =>
    freedoms.map(({ low, high, isWhole }, k) => {
      const value = factors[k].values[Math.floor((i * count) / tried)];
      return Math.min(high, Math.max(low, isWhole ? Math.round(value) : value));
    }),
  );
}

/** A third lie towards corners, a third on the edge, and a third inside. */
function samplesAround(space: Space, anchor: Point, count: number, random: Random): Point[] {
  const { directions, freedoms, smooth } = space;
  return indices(directions.length ? count : 0).map((i) => {
    if (i % 3 === 0 && directions.length === smooth.length) {
      const corner = anchor.slice();
      for (const k of smooth) corner[k] = random.uniform() < 0.5 ? freedoms[k].low : freedoms[k].high;
      return space.towards(anchor, corner);
    }
    const far = space.moved(
      anchor,
      directions.map(() => 1e3 * (random.uniform() - 0.5)),
    );
    const isOnEdge = i % 3 === 1 && directions.length > 1;
    return space.towards(anchor, far, isOnEdge ? 1 : random.uniform() ** (1 / directions.length));
  });
}

/** The best that are not near a better one. */
function startsAmong(space: Space, trials: readonly Trial[], most: number): Trial[] {
  const starts: Trial[] = [];
  const apart = APART * Math.min(1, space.smooth.length / 3);
  for (const trial of byMerit(trials)) {
    if (starts.length === most) break;
    if (!starts.some(({ point }) => areNear(space, point, trial.point, apart))) starts.push(trial);
  }
  return starts;
}

/** With one stepped factor changed, or two whole numbers moved by 1. */
function neighboursOf({ stepped, freedoms }: Space, point: Point): Point[] {
  const strides = (k: number, sizes: number[]): number[] =>
    sizes
      .flatMap((size) => [point[k] - size, point[k] + size])
      .filter((value) => value >= freedoms[k].low && value <= freedoms[k].high);
  const wholes = stepped.filter((k) => !freedoms[k].choices);
  const doublings = indices(40).map((power) => 2 ** power);
  return [
    ...stepped.flatMap((k) =>
      (freedoms[k].choices ?? strides(k, doublings)).flatMap((value) =>
        value === point[k] ? [] : [point.with(k, value)],
      ),
    ),
    ...wholes.flatMap((j, place) =>
      wholes
        .slice(0, place)
        .flatMap((k) =>
          strides(j, [1]).flatMap((a) => strides(k, [1]).map((b) => point.with(j, a).with(k, b))),
        ),
    ),
  ];
}

function snapped(problem: Problem, best: Trial): Trial {
  const point = best.point.map((value, k) => {
    const { low, high } = problem.space.freedoms[k];
    return [low, high].find((end) => Math.abs(value - end) <= SNAP * (high - low)) ?? value;
  });
  const [trial] = trialsAt(problem, [point]);
  return trial.merit > best.merit - 1e-7 * (1 + Math.abs(best.merit)) ? trial : best;
}

/** The setting of greatest merit, from a seeded sample and climbs from its best. Undefined if none can be predicted. */
export function bestSetting(problem: Problem, factors: readonly Factor[]): Trial | undefined {
  const { space } = problem;
  const random = seededRandom(1);
  const rows = rowPoints(space, factors).flatMap((point) => brought(space, point));
  const anchors = [...new Set([...combinationsOf(space, random), ...rows].map(space.anchorOf))].filter(
    (anchor) => anchor !== undefined,
  );
  const each = Math.min(SAMPLES, Math.ceil((4 * SAMPLES) / anchors.length));
  const samples = anchors.flatMap((anchor) => samplesAround(space, anchor, each, random));
  const trials = trialsAt(problem, [...anchors, ...rows, ...samples]);
  let best = climb(problem, startsAmong(space, trials, STARTS * Math.min(3, anchors.length))).at(0);
  for (let round = 0; best && round < MOST_STEPPING_ROUNDS; round++) {
    checkpoint();
    const near = neighboursOf(space, best.point).flatMap((point) => brought(space, point));
    const next = climb(problem, startsAmong(space, trialsAt(problem, near), STARTS)).at(0);
    if (!next || next.merit <= best.merit + 1e-10) break;
    best = next;
  }
  return best && snapped(problem, best);
}
