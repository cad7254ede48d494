import { LANES } from '../../../design/sweeps';
import { InputError } from '../../../notice/notice';
import { codesIn, type Kernels, openWorkspace, type Region } from '../../../numeric/workspace';
import { checkpoint } from '../../../runtime/host';
import { forEachBatch, meetingsOf } from './meetings';
import type { Pairs } from './pairs';

// With D₁ the largest factor's indicators and D₂ the others', the others' effects solve Sb = D₂′W(x − its means
// by D₁), where S = D₂′WD₂ − D₂′WD₁(D₁′WD₁)⁻¹D₁′WD₂. S is singular, which conjugate gradients do not mind.

/** As shares of a column's sum of squares: what the levels' means may still hold, and what counts as nothing left. */
const TOLERANCE = 1e-26;
export const LEAST_LEFT = 1e-17;
/** Below this, relative to the levels' weights, S is 0 in a direction. */
const LEAST_CURVATURE = 1e-12;

/** A row of `LANES` entries, one for each column, for each group of the largest factor and for each combination. */
export type Lanes = Record<'groups' | 'combinations', Float64Array>;

/** With a row of lanes for each of the other factors' levels. */
type Vector = 'solution' | 'residual' | 'direction' | 'image';

interface Room {
  kernels: Kernels;
  regions: Record<Vector | 'levelWeights' | 'inverses' | 'factors', Region>;
  /** Adds the right sides to `out`. */
  rights(out: Region): void;
  /** out = Sv. */
  times(vector: Region, out: Region): void;
  /** Every effect, given the other factors'. They take the place of the sums. */
  effects(solution: Region): Lanes;
}

/** Passes over the pairs, for `width` vectors at once. It holds the workspace. */
function openPairs(pairs: Pairs, given: Lanes, width: number): Room {
  const { levelWeights, groupWeights, rest } = pairs;
  const meetings = meetingsOf(pairs);
  const vector = LANES * levelWeights.length;
  const { kernels, regions } = openWorkspace({}, false, {
    solution: vector,
    residual: vector,
    direction: vector,
    image: vector,
    levelWeights: levelWeights.length,
    inverses: levelWeights.length,
    factors: 2 * LANES,
    levels: (pairs.levels.length * rest.count) / 2,
    sums: LANES * rest.count,
    values: LANES * rest.count,
    totals: LANES * groupWeights.length,
    starts: meetings.starts.length / 2,
    codes: meetings.combinations.length / 2,
    weights: meetings.pairWeights.length,
  });
  const { sums, values, totals, starts, codes, weights } = regions;
  regions.levelWeights.hi.set(levelWeights);
  regions.inverses.hi.set(levelWeights.map((weight) => 1 / weight));
  codesIn(starts).set(meetings.starts);
  codesIn(codes).set(meetings.combinations);
  weights.hi.set(meetings.pairWeights);
  totals.hi.set(given.groups);
  const levels = pairs.levels.map((own, k) => {
    codesIn(regions.levels).set(own, k * rest.count);
    return regions.levels.address + 4 * k * rest.count;
  });
  /** Gives each combination `sign` times the sum of its levels' entries. */
  const load = ({ address }: Region, sign: number): void => {
    values.hi.fill(0);
    for (const own of levels) kernels.addFromRows(values.address, address, own, sign, rest.count);
  };
  const addByLevel = ({ address }: Region): void => {
    for (const own of levels) kernels.addToRows(sums.address, address, own, rest.count);
  };
  const pass = (into: number, fromTotals: boolean): void =>
    forEachBatch(groupWeights.length, (first, count) =>
      kernels.departures(
        into,
        values.address,
        fromTotals ? totals.address + 8 * LANES * first : 0,
        starts.address + 4 * first,
        codes.address,
        weights.address,
        width,
        count,
      ),
    );
  return {
    kernels,
    regions,
    rights(out) {
      values.hi.fill(0);
      sums.hi.set(given.combinations);
      pass(sums.address, true);
      addByLevel(out);
    },
    times(direction, out) {
      load(direction, 1);
      sums.hi.fill(0);
      pass(sums.address, false);
      out.hi.fill(0);
      addByLevel(out);
    },
    effects(solution) {
      load(solution, -1);
      pass(0, true);
      load(solution, 1);
      given.groups.set(totals.hi);
      given.combinations.set(values.hi);
      return given;
    },
  };
}

/** Conjugate gradients, scaled by the levels' weights. A lane that has finished takes steps of 0. */
function descend({ kernels, regions, rights, times }: Room, squares: readonly number[]): void {
  const { solution, residual, direction, image, levelWeights, inverses, factors } = regions;
  const count = levelWeights.hi.length;
  const dots = (a: Region, b: Region, scales?: Region): number[] => {
    kernels.dotLanes(factors.address, a.address, b.address, scales?.address ?? 0, count);
    return squares.map((_, j) => factors.hi[j]);
  };
  const mix = (
    target: Region,
    keeps: number[],
    source: Region,
    multiples: number[],
    scales?: Region,
  ): void => {
    factors.hi.fill(0).set(keeps);
    factors.hi.set(multiples, LANES);
    kernels.mixLanes(target.address, source.address, factors.address, scales?.address ?? 0, count);
  };
  const ones = squares.map(() => 1);
  rights(residual);
  mix(direction, ones, residual, ones, inverses);
  // The sums of squares that the levels' means still hold.
  let left = dots(residual, residual, inverses);
  const isUnfinished = (own: number, j: number): boolean => own > TOLERANCE * squares[j];
  for (let steps = 0; left.some(isUnfinished); steps++) {
    checkpoint();
    if (steps > 20 * count + 1_000)
      throw new InputError(
        'The absorbed factors’ effects cannot be told apart: their levels are too weakly linked, or the weights too unequal. Absorb fewer factors.',
      );
    times(direction, image);
    const curvatures = dots(direction, image);
    const sizes = dots(direction, direction, levelWeights);
    const lengths = left.map((own, j) => {
      // Rounding can leave a little of the right side where S is 0, and a step that way would have no end.
      const isFlat = own < LEAST_LEFT * squares[j] && curvatures[j] < LEAST_CURVATURE * sizes[j];
      return isFlat || !isUnfinished(own, j) ? 0 : own / curvatures[j];
    });
    mix(solution, ones, direction, lengths);
    mix(
      residual,
      ones,
      image,
      lengths.map((length) => -length),
    );
    const before = left;
    left = dots(residual, residual, inverses).map((now, j) => (lengths[j] ? now : 0));
    mix(
      direction,
      left.map((now, j) => now && now / before[j]),
      residual,
      ones,
      inverses,
    );
  }
}

/** From up to `LANES` columns' weighted sums and sums of squares: the other factors' effects by level, and every effect. All are in lanes. */
export function solveReduced(
  pairs: Pairs,
  sums: Lanes,
  squares: readonly number[],
): { byLevel: Float64Array; effects: Lanes } {
  const room = openPairs(pairs, sums, squares.length);
  descend(room, squares);
  const { solution } = room.regions;
  return { byLevel: solution.hi.slice(), effects: room.effects(solution) };
}
