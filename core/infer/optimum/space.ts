import { eigenpairs } from '../../numeric/decompositions';
import { inner, leastInBox } from '../../numeric/small-systems';
import { indices } from '../../numeric/sums';
import type { Quadratic } from './barrier';
import type { Freedom, Point } from './factors';
import { distanceIn, type Region } from './region';

/** The region within the user's bounds, as the factors that vary smoothly move through it. */
export interface Space {
  freedoms: readonly Freedom[];
  /** The factors that vary smoothly, and those that vary in steps. */
  smooth: number[];
  stepped: number[];
  /** The ways in which a point can move, each about as long as the space is wide. */
  directions: number[][];
  moved(point: Point, u: ArrayLike<number>): Point;
  /** A point well inside that has the same stepped settings, if there is one. */
  anchorOf(point: Point): Point | undefined;
  /** The last point inside on the way from an anchor to another with its stepped settings. */
  towards(anchor: Point, point: Point, most?: number): Point;
  /** Functions of a move from the point, which are positive inside. */
  wallsAt(point: Point): Quadratic[];
}

/** The ellipsoid has no width along an axis this steep. */
const RIGID = 1e10;
const INSETS = [0.05, 1e-3, 1e-9];
/** Where the ellipsoid does not decide, an anchor is in the middle of the bounds. */
const TO_MIDDLE = 1e-8;

const gramOf = (columns: number[][]): number[][] => columns.map((a) => columns.map((b) => inner(a, b)));

export function spaceOf(region: Region, freedoms: readonly Freedom[]): Space {
  const varied = indices(freedoms.length).filter((k) => freedoms[k].low < freedoms[k].high);
  const stepped = varied.filter((k) => freedoms[k].choices || freedoms[k].isWhole);
  const smooth = varied.filter((k) => !stepped.includes(k));
  const widths = freedoms.map(({ low, high }) => high - low);
  const columns = smooth.map((k) => region.axes.map((axis) => axis[k] * widths[k]));
  const gram = gramOf(columns);
  const directions = (smooth.length ? eigenpairs(gram) : [])
    .filter(({ value }) => value < RIGID)
    .map(({ value, vector }) =>
      widths.map(
        (width, k) => (width * (vector[smooth.indexOf(k)] ?? 0)) / Math.sqrt(Math.max(1, value / 4)),
      ),
    );
  const turned = directions.map((direction) => region.axes.map((axis) => inner(axis, direction)));
  const bend = Float64Array.from(gramOf(turned).flat(), (value) => -2 * value);
  const damped = Float64Array.from(gram.flatMap((row, j) => row.with(j, row[j] + TO_MIDDLE)));
  const anchors = new Map<string, Point | undefined>();

  function findAnchor(point: Point): Point | undefined {
    if (!region.hasLevels(point)) return undefined;
    const middle = point.map((value, k) => (smooth.includes(k) ? freedoms[k].low + widths[k] / 2 : value));
    const offsets = region.coordinates(middle);
    const pull = Float64Array.from(columns, (column) => -inner(column, offsets));
    for (const inset of INSETS) {
      const ends = [inset - 0.5, 0.5 - inset].map((end) => smooth.map(() => end));
      const shares = leastInBox(damped, pull, ends[0], ends[1]);
      const anchor = middle.map((value, k) => value + widths[k] * (shares[smooth.indexOf(k)] ?? 0));
      if (distanceIn(region, anchor) < 1) return anchor;
    }
    return undefined;
  }

  return {
    freedoms,
    smooth,
    stepped,
    directions,
    moved(point, u) {
      const next = point.slice();
      for (let j = 0; j < u.length; j++) if (u[j]) for (const k of smooth) next[k] += u[j] * directions[j][k];
      return next;
    },
    anchorOf(point) {
      const key = stepped.map((k) => point[k]).join();
      if (!anchors.has(key)) anchors.set(key, findAnchor(point));
      return anchors.get(key);
    },
    towards(anchor, point, most = 1) {
      const way = point.map((value, k) => value - anchor[k]);
      const from = region.coordinates(anchor);
      const along = region.axes.map((axis) => inner(axis, way));
      const a = inner(along, along);
      const b = inner(along, from);
      let length = a ? (Math.sqrt(b * b + a * (1 - inner(from, from))) - b) / a : Infinity;
      for (const k of smooth)
        if (way[k])
          length = Math.min(length, ((way[k] > 0 ? freedoms[k].high : freedoms[k].low) - anchor[k]) / way[k]);
      const share = Math.min(1, length) * most;
      return anchor.map((value, k) => value + share * way[k]);
    },
    wallsAt(point) {
      const offsets = region.coordinates(point);
      const sides = smooth.flatMap((k) => {
        const slope = Float64Array.from(directions, (direction) => direction[k] / widths[k]);
        return [
          { value: (point[k] - freedoms[k].low) / widths[k], slope, bend: undefined },
          {
            value: (freedoms[k].high - point[k]) / widths[k],
            slope: slope.map((part) => -part),
            bend: undefined,
          },
        ];
      });
      const slope = Float64Array.from(turned, (each) => -2 * inner(each, offsets));
      return [...sides, { value: 1 - inner(offsets, offsets), slope, bend }];
    },
  };
}
