import { eigenpairs } from '../../numeric/decompositions';
import { inner } from '../../numeric/small-systems';
import { indices, mean } from '../../numeric/sums';
import { checkpoint } from '../../runtime/host';
import type { Factor, Point } from './factors';

/** Where the data is, besides each factor's own range. Nuisance factors have no part in it. */
export interface Region {
  /** One for each axis of the ellipsoid, over all the factors. None where the whole box is covered. */
  axes: number[][];
  /** A point's place along each axis. It is inside if their squares add up to at most 1. */
  coordinates(point: Point): number[];
  /** Whether each two of its levels have occurred together. */
  hasLevels(point: Point): boolean;
}

/** A smaller variance, with ranges of 1, is an exact tie between numbers, as in a mixture. */
const FLAT = 1e-13;
/** Lets the furthest row in after rounding. */
const SLACK = 1 + 1e-7;
const MOST_SWEEPS = 50;

const pairsOf = (items: readonly number[]): number[][] =>
  items.flatMap((a, k) => items.slice(0, k).map((b) => [a, b]));

function pairsSeen(a: Float64Array, b: Float64Array): Map<number, Set<number>> {
  const seen = new Map<number, Set<number>>();
  for (let i = 0; i < a.length; i++) (seen.get(a[i]) ?? seen.set(a[i], new Set()).get(a[i]))?.add(b[i]);
  return seen;
}

/** Every row is a corner or the centre, and each two numbers have been tried at all four of their corners. */
function isTwoLevel(numbers: readonly Factor[]): boolean {
  const sideOf = ({ values, min, max }: Factor, i: number): number =>
    (2 * values[i] - min - max) / (max - min);
  const isEverywhere = (i: number, size: number): boolean =>
    numbers.every((factor) => Math.abs(Math.abs(sideOf(factor, i)) - size) < 1e-9);
  if (!numbers[0].values.every((_, i) => isEverywhere(i, 1) || isEverywhere(i, 0))) return false;
  return pairsOf(indices(numbers.length)).every(([j, k]) => {
    const [a, b] = [numbers[j], numbers[k]];
    const seen = pairsSeen(a.values, b.values);
    return [a.min, a.max].every((end) => seen.get(end)?.has(b.min) && seen.get(end)?.has(b.max));
  });
}

/** A number, on a range of 1, as its mean plus an effect for each factor's level, fitted by sweeping in turn. */
function centred(
  { values, min, max }: Factor,
  groups: readonly Factor[],
): { centre: number; left: Float64Array; effects: Map<number, number>[] } {
  const centre = mean(values);
  const left = values.map((value) => (value - centre) / (max - min));
  const effects = groups.map(() => new Map<number, number>());
  for (let sweep = 0, moved = 1; sweep < MOST_SWEEPS && moved > 1e-9; sweep++) {
    checkpoint();
    moved = 0;
    for (const [g, { values: codes }] of groups.entries()) {
      const cells = new Map<number, { total: number; count: number }>();
      for (let i = 0; i < left.length; i++) {
        const cell = cells.get(codes[i]) ?? { total: 0, count: 0 };
        if (!cell.count++) cells.set(codes[i], cell);
        cell.total += left[i];
      }
      const shifts = new Map([...cells].map(([code, { total, count }]) => [code, total / count]));
      for (let i = 0; i < left.length; i++) left[i] -= shifts.get(codes[i]) ?? 0;
      for (const [code, shift] of shifts) {
        effects[g].set(code, (effects[g].get(code) ?? 0) + shift * (max - min));
        moved = Math.max(moved, Math.abs(shift));
      }
    }
  }
  return { centre, left, effects };
}

/** The principal axes of some centred columns, scaled so that the furthest row is at a distance of 1. */
function enclosingAxes(columns: readonly Float64Array[]): { axes: number[][]; isFlat: boolean } {
  const count = columns[0].length;
  const lower = columns.map((a, j) => columns.slice(0, j + 1).map((b) => inner(a, b) / count));
  const pairs = eigenpairs(lower.map((_, j) => lower.map((_, k) => lower[Math.max(j, k)][Math.min(j, k)])));
  const axes = pairs.map(({ value, vector }) =>
    vector.map((part) => part / Math.sqrt(Math.max(FLAT, value))),
  );
  const distances = new Float64Array(count);
  const along = new Float64Array(count);
  for (const axis of axes) {
    checkpoint();
    along.fill(0);
    columns.forEach((column, j) => {
      for (let i = 0; i < count; i++) along[i] += axis[j] * column[i];
    });
    for (let i = 0; i < count; i++) distances[i] += along[i] * along[i];
  }
  const reach = Math.sqrt(SLACK * distances.reduce((a, b) => Math.max(a, b), 1));
  return {
    axes: axes.map((axis) => axis.map((part) => part / reach)),
    isFlat: pairs.some(({ value }) => value < FLAT),
  };
}

/** The rule is in docs/methods.md. */
export function regionOf(factors: readonly Factor[]): Region {
  const counted = indices(factors.length).filter(
    (k) => !factors[k].nuisance && factors[k].min < factors[k].max,
  );
  const groups = counted.filter((k) => factors[k].levels);
  const places = counted.filter((k) => !factors[k].levels);
  const numbers = places.map((k) => factors[k]);
  const cells = pairsOf(groups).map(([a, b]) => ({
    a,
    b,
    seen: pairsSeen(factors[a].values, factors[b].values),
  }));
  const hasLevels = (point: Point): boolean =>
    cells.every(({ a, b, seen }) => seen.get(point[a])?.has(point[b]));
  const box = { axes: [], coordinates: () => [], hasLevels };
  if (!numbers.length) return box;
  const parts = numbers.map((number) =>
    centred(
      number,
      groups.map((k) => factors[k]),
    ),
  );
  const enclosing = enclosingAxes(parts.map(({ left }) => left));
  if (!enclosing.isFlat && isTwoLevel(numbers)) return box;
  const axes = enclosing.axes.map((axis) =>
    factors.map(({ min, max }, k) => (places.includes(k) ? axis[places.indexOf(k)] / (max - min) : 0)),
  );
  const centres = parts.map(({ centre, effects }) => ({ centre, effects }));
  return {
    axes,
    hasLevels,
    coordinates(point) {
      const offsets = point.slice();
      centres.forEach(({ centre, effects }, j) => {
        offsets[places[j]] -= groups.reduce((total, k, g) => total + (effects[g].get(point[k]) ?? 0), centre);
      });
      return axes.map((axis) => inner(axis, offsets));
    },
  };
}

/** Squared: 1 on the ellipsoid's edge. */
export function distanceIn(region: Region, point: Point): number {
  const coordinates = region.coordinates(point);
  return inner(coordinates, coordinates);
}
