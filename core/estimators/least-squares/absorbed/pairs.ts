import { crossedGroups, type GroupCodes, inGroupOrder } from '../../../resample/groups';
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
  /** The pairs of group g are those from `starts[g]` up to `starts[g + 1]`. */
  starts: Uint32Array;
  combinations: Int32Array;
  pairWeights: Float64Array;
  /** Each row's combination. */
  rest: GroupCodes;
}

function weightsByLevel({ codes, count, sizes }: GroupCodes, weights?: Float64Array): Float64Array {
  if (!weights) return Float64Array.from(sizes);
  const sums = new Float64Array(count);
  for (let i = 0; i < codes.length; i++) sums[codes[i]] += weights[i];
  return sums;
}

/** Each level of `fine`'s level of `coarse`, plus `first`. It is one of them where there are several. */
function levelsWithin(fine: GroupCodes, coarse: GroupCodes, first = 0): Int32Array {
  const levels = new Int32Array(fine.count);
  for (let i = 0; i < fine.codes.length; i++) levels[fine.codes[i]] = first + coarse.codes[i];
  return levels;
}

/** Whether each level of `fine` lies within one level of `coarse`. */
export function isNestedIn(fine: GroupCodes, coarse: GroupCodes): boolean {
  if (fine.count < coarse.count) return false;
  const levels = levelsWithin(fine, coarse);
  for (let i = 0; i < fine.codes.length; i++) if (levels[fine.codes[i]] !== coarse.codes[i]) return false;
  return true;
}

function meetings(
  largest: GroupCodes,
  rest: GroupCodes,
  weights?: Float64Array,
): Pick<Pairs, 'starts' | 'combinations' | 'pairWeights'> {
  const order = inGroupOrder(largest);
  const starts = new Uint32Array(largest.count + 1);
  const combinations = new Int32Array(order.length);
  const pairWeights = new Float64Array(order.length);
  const latestPair = new Int32Array(rest.count).fill(-1);
  for (let group = 0, k = 0, count = 0; group < largest.count; group++) {
    for (const end = k + largest.sizes[group]; k < end; k++) {
      const combination = rest.codes[order[k]];
      if (latestPair[combination] < starts[group]) latestPair[combination] = count++;
      combinations[latestPair[combination]] = combination;
      pairWeights[latestPair[combination]] += weights ? weights[order[k]] : 1;
    }
    starts[group + 1] = count;
  }
  const count = starts[largest.count];
  return {
    starts,
    combinations: combinations.subarray(0, count),
    pairWeights: pairWeights.subarray(0, count),
  };
}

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
  const levels = others.map((factor, k) => levelsWithin(rest, factor, firsts[k]));
  const groupWeights = weightsByLevel(largest, weights);
  return {
    factors,
    weights,
    groupWeights,
    levelWeights,
    firsts,
    rest,
    levels,
    ...meetings(largest, rest, weights),
  };
}
