import { codesIn, openWorkspace } from '../../../numeric/workspace';
import { remember } from '../../../runtime/remember';
import { sharedCodes, sharedCopy } from '../../../runtime/shared';
import type { Pairs } from './pairs';

export interface Meetings {
  /** The pairs of group g are those from `starts[g]` up to `starts[g + 1]`. */
  starts: Int32Array;
  combinations: Int32Array;
  pairWeights: Float64Array;
}

const ROWS_PER_CALL = 8_192;
const GROUPS_PER_CALL = 1_024;

/** For a kernel, which V8 can optimize only between calls. */
export function forEachBatch(groups: number, visit: (first: number, count: number) => void): void {
  for (let first = 0; first < groups; first += GROUPS_PER_CALL)
    visit(first, Math.min(GROUPS_PER_CALL, groups - first));
}

/** Sorts the rows by group, and merges each group's that share a combination. */
function findMeetings({ factors: [largest], rest, weights: given }: Pairs): Meetings {
  const rowCount = largest.codes.length;
  const blockRows = Math.min(rowCount, ROWS_PER_CALL);
  const { kernels, regions } = openWorkspace({}, false, {
    bounds: (largest.count + 1) / 2,
    starts: (largest.count + 1) / 2,
    latest: rest.count / 2,
    rowGroups: blockRows / 2,
    rowCodes: blockRows / 2,
    rowWeights: blockRows,
    codes: rowCount / 2,
    weights: rowCount,
  });
  const { bounds, starts, latest, rowGroups, rowCodes, rowWeights, codes, weights } = regions;
  // Each group's next place ends as the start of the group after it.
  const next = bounds.address + 4;
  codesIn(bounds).set(largest.sizes, 1);
  kernels.sumEarlier(next, largest.count);
  for (let from = 0; from < rowCount; from += blockRows) {
    const to = Math.min(rowCount, from + blockRows);
    codesIn(rowGroups).set(largest.codes.subarray(from, to));
    codesIn(rowCodes).set(rest.codes.subarray(from, to));
    if (given) rowWeights.hi.set(given.subarray(from, to));
    kernels.placeMembers(
      codes.address,
      weights.address,
      next,
      rowGroups.address,
      rowCodes.address,
      given ? rowWeights.address : 0,
      to - from,
    );
  }
  forEachBatch(largest.count, (first, count) =>
    kernels.mergeMembers(
      codes.address,
      weights.address,
      given !== undefined,
      bounds.address + 4 * first,
      starts.address + 4 * first,
      latest.address,
      count,
    ),
  );
  const pairs = codesIn(starts)[largest.count];
  const combinations = sharedCodes(pairs);
  combinations.set(codesIn(codes).subarray(0, pairs));
  return {
    starts: codesIn(starts).slice(0, largest.count + 1),
    combinations,
    pairWeights: sharedCopy(weights.hi.subarray(0, pairs)),
  };
}

/** The first call takes the workspace. */
export const meetingsOf = (pairs: Pairs): Meetings =>
  remember(meetingsOf, [pairs], () => findMeetings(pairs));

function countSets(pairs: Pairs): number {
  const { factors, levels } = pairs;
  const { starts, combinations } = meetingsOf(pairs);
  if (factors.length < 2) return 0;
  const parents = Int32Array.from({ length: factors[1].count }, (_, level) => level);
  const rootOf = (pair: number): number => {
    let level = levels[0][combinations[pair]];
    while (parents[level] !== level) {
      parents[level] = parents[parents[level]];
      level = parents[level];
    }
    return level;
  };
  let sets = parents.length;
  for (let group = 0; group < factors[0].count && sets > 1; group++)
    for (let pair = starts[group] + 1; pair < starts[group + 1]; pair++) {
      const root = rootOf(pair - 1);
      const other = rootOf(pair);
      if (other !== root) sets--;
      parents[other] = root;
    }
  return sets;
}

/** How many sets of the second factor's levels no level of the largest links to each other. It finds the meetings on the way. */
export const unlinkedSets = (pairs: Pairs): number => remember(unlinkedSets, [pairs], () => countSets(pairs));
