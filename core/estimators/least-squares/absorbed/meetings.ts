import { remember } from '../../../runtime/remember';
import { sharedCodes, sharedFloats } from '../../../runtime/shared';
import type { Pairs } from './pairs';

export interface Meetings {
  /** The pairs of group g are those from `starts[g]` up to `starts[g + 1]`. */
  starts: Int32Array;
  combinations: Int32Array;
  pairWeights: Float64Array;
}

const ROWS_PER_CALL = 2_048;
const GROUPS_PER_CALL = 256;

/** V8 optimizes a loop best, and a kernel only, between calls. */
export function forEachBatch(
  count: number,
  visit: (from: number, to: number) => void,
  size = GROUPS_PER_CALL,
): void {
  for (let from = 0; from < count; from += size) visit(from, Math.min(count, from + size));
}

/** Puts each row's value in the `next` place of its group. */
function place<Values extends Int32Array | Float64Array>(
  sorted: Values,
  values: Values,
  groups: Int32Array,
  next: Int32Array,
  from: number,
  to: number,
): void {
  for (let i = from; i < to; i++) sorted[next[groups[i]]++] = values[i];
}

/** The rows' values, group after group. */
function sortInto<Values extends Int32Array | Float64Array>(
  sorted: Values,
  values: Values,
  groups: Int32Array,
  bounds: Int32Array,
): Values {
  const next = bounds.slice();
  forEachBatch(groups.length, (from, to) => place(sorted, values, groups, next, from, to), ROWS_PER_CALL);
  return sorted;
}

/** The rows in order of their groups, which start at `bounds`. `latest` has one more than the last pair of each combination. */
interface Members {
  bounds: Int32Array;
  weights: Float64Array | undefined;
  latest: Int32Array;
}

/** The pairs take the place of the rows in `combinations`. */
function merge(
  { starts, combinations, pairWeights }: Meetings,
  { bounds, weights, latest }: Members,
  from: number,
  to: number,
): void {
  for (let group = from; group < to; group++) {
    const first = starts[group];
    const end = bounds[group + 1];
    let used = first;
    for (let k = bounds[group]; k < end; k++) {
      const code = combinations[k];
      const last = latest[code];
      // All bits set for a new pair. A branch here would often be mispredicted.
      const isNew = (last - first - 1) >> 31;
      used = (used - isNew) | 0;
      const next = (used & isNew) | (last & ~isNew);
      latest[code] = next;
      combinations[next - 1] = code;
      pairWeights[next - 1] += weights ? weights[k] : 1;
    }
    starts[group + 1] = used;
  }
}

function boundsOf(sizes: Uint32Array): Int32Array {
  const bounds = new Int32Array(sizes.length + 1);
  for (let group = 0; group < sizes.length; group++) bounds[group + 1] = bounds[group] + sizes[group];
  return bounds;
}

/** Sorts the rows by group, and merges each group's that share a combination. */
function findMeetings({ factors: [{ codes, count, sizes }], rest, weights }: Pairs): Meetings {
  const bounds = boundsOf(sizes);
  const members = {
    bounds,
    weights: weights && sortInto(new Float64Array(codes.length), weights, codes, bounds),
    latest: new Int32Array(rest.count),
  };
  const starts = new Int32Array(count + 1);
  const combinations = sortInto(sharedCodes(codes.length), rest.codes, codes, bounds);
  const pairWeights = sharedFloats(codes.length);
  const meetings = { starts, combinations, pairWeights };
  forEachBatch(count, (from, to) => {
    // Pages that are read before they are written would be faulted twice.
    pairWeights.fill(0, starts[from], starts[from] + bounds[to] - bounds[from]);
    merge(meetings, members, from, to);
  });
  return {
    starts,
    combinations: combinations.subarray(0, starts[count]),
    pairWeights: pairWeights.subarray(0, starts[count]),
  };
}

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
