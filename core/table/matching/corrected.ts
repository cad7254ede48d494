import { checkpoint } from '../../runtime/host';
import { forLonePairs, groupsOf } from './groups';
import { type Gap, gapsOf } from './unchanged';
import {
  addToHashes,
  areCoarse,
  type Field,
  type Likeness,
  likenessOf,
  type Lineup,
  link,
  linkCount,
  rowHashes,
} from './versions';

/** The chance of a coincidence that is put up with: anywhere in the file, against a key, and between the same neighbours. */
const MOST_CHANCE = { anywhere: 0.01, againstKey: 1e-4, inGap: 0.2 };
const LONGEST_GAP = 12;
const SEVERAL = -2;

/** Whether two rows share too much to be different records, given how many others could have done so. */
export const isTelling = ({ agreeing, differing, chance }: Likeness, rivals: number): boolean =>
  agreeing >= Math.max(2, differing) && chance * rivals <= MOST_CHANCE.anywhere;

/** Links the pairs that `search` proposes, but for rows that it proposes with more than one other. */
function linkUnrivalled(
  lineup: Lineup,
  search: (propose: (old: number, fresh: number) => void) => void,
): void {
  const proposed = new Int32Array(lineup.partners.length).fill(-1);
  const note = (row: number, other: number): void => {
    proposed[row] = proposed[row] === -1 || proposed[row] === other ? other : SEVERAL;
  };
  search((old, fresh) => {
    note(old, fresh);
    note(fresh, old);
  });
  for (let old = 0; old < lineup.oldCount; old++)
    if (proposed[old] >= 0 && proposed[proposed[old]] === old) link(lineup, old, proposed[old]);
}

/** As `forLonePairs` by hash, at least for unlinked rows. A sieve on the hashes' last bits spares grouping the others. */
function forLonePairsLeft(
  hashes: Float64Array,
  { partners, oldCount }: Lineup,
  visit: (old: number, fresh: number) => void,
): void {
  const sieve = new Uint8Array(2 ** Math.ceil(Math.log2(oldCount / 4 + 1)));
  const mask = sieve.length - 1;
  for (let row = 0; row < oldCount; row++) if (partners[row] < 0) sieve[hashes[row] & mask] = 1;
  const rows: number[] = [];
  for (let row = 0; row < hashes.length; row++) if (sieve[hashes[row] & mask]) rows.push(row);
  const split = rows.findLastIndex((row) => row < oldCount) + 1;
  const groups = groupsOf(new Float64Array(rows).map((row) => hashes[row]));
  forLonePairs(groups, split, (old, fresh) => visit(rows[old], rows[fresh]));
}

/** Links corrected rows wherever they are, if one cell, or all cells but one, single them out in both versions. */
export function linkByContents(fields: readonly Field[], lineup: Lineup, { hasKey = false } = {}): void {
  const { partners, oldCount } = lineup;
  const linked = linkCount(lineup);
  const unlinked = [oldCount - linked, partners.length - oldCount - linked];
  if (unlinked.includes(0)) return;
  const rivals = Math.max(...unlinked);
  const hashes = rowHashes(fields, lineup);
  linkUnrivalled(lineup, (propose) => {
    // A wide row is met once for each column, and compared only the first time.
    const compared = new Int32Array(oldCount).fill(-1);
    const consider = (old: number, fresh: number): void => {
      if (partners[old] >= 0 || partners[fresh] >= 0 || compared[old] === fresh) return;
      compared[old] = fresh;
      const likeness = likenessOf(fields, old, fresh);
      const outweighsKey = likeness.differing <= 1 && likeness.chance * rivals <= MOST_CHANCE.againstKey;
      if ((!hasKey || outweighsKey) && isTelling(likeness, rivals)) propose(old, fresh);
    };
    fields.forEach((field, place) => {
      checkpoint();
      forLonePairs(field, oldCount, consider);
      const others = hashes.slice();
      addToHashes(others, field, place, -1);
      forLonePairsLeft(others, lineup, consider);
    });
  });
}

function mayBeCorrected(likeness: Likeness, gap: Gap, isInPlace: boolean): boolean {
  const rivals = gap.oldLength * gap.freshLength;
  if (likeness.differing > 1) return isTelling(likeness, rivals);
  return likeness.agreeing > 0 && (isInPlace || likeness.chance * rivals <= MOST_CHANCE.inGap);
}

/** Links corrected rows that lie between the same two records, in a file that is mostly as it was. */
export function linkBetweenNeighbours(fields: readonly Field[], lineup: Lineup): void {
  if (2 * linkCount(lineup) < lineup.oldCount) return;
  const longest = areCoarse(fields, lineup.oldCount) ? 1 : LONGEST_GAP;
  linkUnrivalled(lineup, (propose) => {
    for (const gap of gapsOf(lineup)) {
      const { old, oldLength, fresh, freshLength } = gap;
      if (Math.max(oldLength, freshLength) > longest) continue;
      for (let i = 0; i < oldLength; i++)
        for (let j = 0; j < freshLength; j++) {
          const isInPlace = oldLength === freshLength && i === j;
          if (mayBeCorrected(likenessOf(fields, old + i, fresh + j), gap, isInPlace))
            propose(old + i, fresh + j);
        }
    }
  });
}
