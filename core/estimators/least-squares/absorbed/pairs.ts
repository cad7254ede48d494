import { crossedGroups, type GroupCodes } from '../../../resample/groups';
import { sharedCodes } from '../../../runtime/shared';

/**
 * How the largest factor's levels meet the others'. The other factors' levels are numbered in one sequence, and
 * a combination is one level of each of them. A pair is a group of the largest with a combination that occurs in it.
 */
export interface Pairs {
  /** The largest first. */
  factors: readonly GroupCodes[];
  weights: Float64Array | undefined;
  /** Of each level of the largest factor, and of each of the others' levels. */
  groupWeights: Float64Array;
  levelWeights: Float64Array;
  /** Where each of the other factors starts among those levels. */
  firsts: number[];
  /** For each of the other factors, its level in each combination. */
  levels: Int32Array[];
  /** Each row's combination. */
  rest: GroupCodes;
}

function weightsByLevel({ codes, count, sizes }: GroupCodes, weights?: Float64Array): Float64Array {
  if (!weights) return new Float64Array(sizes);
  const sums = new Float64Array(count);
  for (let i = 0; i < codes.length; i++) sums[codes[i]] += weights[i];
  return sums;
}

/** Each level of `fine`'s level of `coarse`. Undefined unless each lies within one. */
function levelsWithin(fine: GroupCodes, coarse: GroupCodes): Int32Array | undefined {
  const levels = new Int32Array(fine.count).fill(-1);
  if (fine.codes === coarse.codes) return levels.map((_, level) => level);
  const inner = fine.codes;
  const outer = coarse.codes;
  for (let i = 0; i < inner.length; i++) {
    if (levels[inner[i]] < 0) levels[inner[i]] = outer[i];
    else if (levels[inner[i]] !== outer[i]) return undefined;
  }
  return levels;
}

export const isNestedIn = (fine: GroupCodes, coarse: GroupCodes): boolean =>
  fine.codes === coarse.codes || levelsWithin(fine, coarse) !== undefined;

/** A factor whose levels are unions of a larger one's adds nothing, and is left out. */
export function pairsOf(all: readonly GroupCodes[], weights?: Float64Array): Pairs {
  const sorted = all.toSorted((a, b) => b.count - a.count);
  const factors = sorted.filter((coarse, k) => !sorted.slice(0, k).some((fine) => isNestedIn(fine, coarse)));
  const [largest, ...others] = factors;
  const firsts = others.reduce((starts, { count }, k) => [...starts, starts[k] + count], [0]);
  const levelWeights = new Float64Array(firsts[others.length]);
  others.forEach((factor, k) => levelWeights.set(weightsByLevel(factor, weights), firsts[k]));
  const { length } = largest.codes;
  const rest = others.length
    ? others.reduce((a, b) => crossedGroups(a, b))
    : { count: 1, codes: sharedCodes(length), sizes: Uint32Array.of(length) };
  const levels = others.map((factor, k) =>
    (levelsWithin(rest, factor) as Int32Array).map((level) => firsts[k] + level),
  );
  const groupWeights = weightsByLevel(largest, weights);
  return { factors, weights, groupWeights, levelWeights, firsts, rest, levels };
}
