import { checkpoint } from '../../runtime/host';
import { forLonePairs, type Groups, groupsOf, sizesOf } from './groups';
import { areCoarse, type Field, likenessOf, type Lineup, link, rowHashes } from './versions';

/** Rows with no partner, in both versions, between the same two records or the file's ends. */
export interface Gap {
  old: number;
  oldLength: number;
  fresh: number;
  freshLength: number;
}

const WIDEST_WINDOW = 64;
/** Among many twins, a row that has none counts as unique only if its cells are this unlikely. */
const RARE = 0.002;

/** In a file that was sorted or shuffled, neighbours are neighbours by chance. */
function isOrderKept({ partners, oldCount }: Lineup): boolean {
  const linked = partners.subarray(0, oldCount).filter((partner) => partner >= 0);
  const descents = linked.reduce((count, partner, k) => count + Number(partner < linked[k - 1]), 0);
  return 5 * descents <= linked.length;
}

export function gapsOf(lineup: Lineup): Gap[] {
  const { partners, oldCount } = lineup;
  if (!isOrderKept(lineup)) return [];
  const gaps: Gap[] = [];
  for (let old = 0; old < oldCount; old++) {
    if (partners[old] >= 0 || (old > 0 && partners[old - 1] < 0)) continue;
    const fresh = old > 0 ? partners[old - 1] + 1 : oldCount;
    let oldEnd = old;
    while (oldEnd < oldCount && partners[oldEnd] < 0) oldEnd++;
    let freshEnd = fresh;
    while (freshEnd < partners.length && partners[freshEnd] < 0) freshEnd++;
    const isClosed = freshEnd === (oldEnd < oldCount ? partners[oldEnd] : partners.length);
    if (isClosed && freshEnd > fresh)
      gaps.push({ old, oldLength: oldEnd - old, fresh, freshLength: freshEnd - fresh });
  }
  return gaps;
}

/**
 * Links a gap's ends, where one inserted or deleted block, or one changed row, explains the rest. Where that block
 * could lie in several places, as among twins, the rows that it could cover stay unlinked.
 */
function linkEnds(fields: readonly Field[], lineup: Lineup, gap: Gap): void {
  const { old, oldLength, fresh, freshLength } = gap;
  const shorter = Math.min(oldLength, freshLength);
  const fromStart = (k: number): [number, number] => [old + k, fresh + k];
  const fromEnd = (k: number): [number, number] => [old + oldLength - 1 - k, fresh + freshLength - 1 - k];
  const [head, tail] = [fromStart, fromEnd].map((pairAt) => {
    let length = 0;
    while (length < shorter && !likenessOf(fields, ...pairAt(length)).differing) length++;
    return length;
  });
  const isLevel = oldLength === freshLength;
  if (head + tail < shorter - Number(isLevel)) return;
  for (let k = 0; k < (isLevel ? head : Math.min(head, shorter - tail)); k++) link(lineup, ...fromStart(k));
  for (let k = 0; k < (isLevel ? tail : Math.min(tail, shorter - head)); k++) link(lineup, ...fromEnd(k));
}

/** Links the middle of each run of rows that occurs once in each version, and is too long to do so by chance. */
function linkRuns(rows: Groups, lineup: Lineup): void {
  const { oldCount } = lineup;
  const total = rows.codes.length;
  const sizes = sizesOf(rows, 0, total);
  const surprise = new Float64Array(total + 1);
  rows.codes.forEach((code, row) => (surprise[row + 1] = surprise[row] + Math.log(total / sizes[code])));
  const enough = 2 * Math.log(total) + 3;
  let runs = rows;
  for (let half = 1; 2 * half <= WIDEST_WINDOW; half *= 2) {
    checkpoint();
    const { codes, count } = runs;
    const fits = (row: number): boolean => row + 2 * half <= (row < oldCount ? oldCount : total);
    runs = groupsOf(
      new Float64Array(total).map((_, row) => (fits(row) ? codes[row] * count + codes[row + half] : ~row)),
    );
    forLonePairs(runs, oldCount, (old, fresh) => {
      const middle = old + half;
      const hasTwinBeside =
        rows.codes[middle] === rows.codes[middle - 1] || rows.codes[middle] === rows.codes[middle + 1];
      if (half > 1 && !hasTwinBeside && surprise[old + 2 * half] - surprise[old] > enough)
        link(lineup, middle, fresh + half);
    });
  }
}

function hasUnlinkedTwins({ codes, count }: Groups, { partners, oldCount }: Lineup): boolean {
  const isWaiting = new Uint8Array(count);
  for (let row = 0; row < oldCount; row++) if (partners[row] < 0) isWaiting[codes[row]] = 1;
  return codes.some((code, row) => row >= oldCount && partners[row] < 0 && isWaiting[code] === 1);
}

export function linkGapEnds(fields: readonly Field[], lineup: Lineup): void {
  for (const gap of gapsOf(lineup)) linkEnds(fields, lineup, gap);
}

/** Links rows that read the same in both versions: wherever they are if they have no twin, and else by their neighbours. */
export function linkUnchanged(fields: readonly Field[], lineup: Lineup): void {
  if (!fields.length) return;
  const rows = groupsOf(rowHashes(fields, lineup));
  const isCoarse = areCoarse(fields, lineup.oldCount);
  forLonePairs(rows, lineup.oldCount, (old, fresh) => {
    if (!isCoarse || likenessOf(fields, old, fresh).chance <= RARE) link(lineup, old, fresh);
  });
  linkGapEnds(fields, lineup);
  if (!hasUnlinkedTwins(rows, lineup)) return;
  linkRuns(rows, lineup);
  linkGapEnds(fields, lineup);
}
