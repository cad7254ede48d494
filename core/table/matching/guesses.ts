import { groupsOf, sizesOf } from './groups';
import { type Field, likenessOf, type Lineup, rowHashes } from './versions';

/** Evidence is −log of the chance of a coincidence. */
const ENOUGH = Math.log(1000);

/** Whether the versions differ only in one cell, or in one block of rows that was inserted or deleted. */
function hasOneChange(fields: readonly Field[], { partners, oldCount }: Lineup): boolean {
  const freshCount = partners.length - oldCount;
  const shorter = Math.min(oldCount, freshCount);
  const differing = (old: number, fresh: number): number => likenessOf(fields, old, fresh).differing;
  let head = 0;
  while (head < shorter && !differing(head, oldCount + head)) head++;
  let tail = 0;
  while (head + tail < shorter && !differing(oldCount - 1 - tail, partners.length - 1 - tail)) tail++;
  if (head + tail === shorter) return true;
  return oldCount === freshCount && head + tail === shorter - 1 && differing(head, oldCount + head) === 1;
}

/** What each linked old row's own cells say for its link, and whether they are unchanged. */
function evidenceOf(
  fields: readonly Field[],
  lineup: Lineup,
): { own: Float64Array; isIntact: Uint8Array; contents: ArrayLike<number> } {
  const { partners, oldCount } = lineup;
  const rows = groupsOf(rowHashes(fields, lineup));
  const sizes = sizesOf(rows, 0, partners.length);
  const unrepeated = fields.filter(({ oldSizes }) => oldSizes.every((size) => size < 2));
  const own = new Float64Array(oldCount);
  const isIntact = new Uint8Array(oldCount);
  partners.subarray(0, oldCount).forEach((fresh, old) => {
    if (fresh < 0) return;
    const { chance, differing } = likenessOf(fields, old, fresh);
    const twins = Math.max(0, sizes[rows.codes[old]] - 2);
    const isSingledOut = !differing && !twins && likenessOf(unrepeated, old, fresh).agreeing > 0;
    own[old] = isSingledOut ? ENOUGH : -Math.log(Math.max(chance, twins / partners.length));
    isIntact[old] = Number(!differing);
  });
  return { own, isIntact, contents: rows.codes };
}

/**
 * Marks the old rows whose link is likely but not certain. A link is certain if the row, with the unchanged rows that
 * run on from it, could hardly agree by chance: both upwards and downwards, since a change may hide on either side.
 */
export function guessesIn(fields: readonly Field[], lineup: Lineup): Uint8Array {
  const { partners, oldCount } = lineup;
  const isGuess = new Uint8Array(oldCount);
  if (hasOneChange(fields, lineup)) return isGuess;
  const { own, isIntact, contents } = evidenceOf(fields, lineup);
  const sweep = (first: number, firstFresh: number, step: 1 | -1): void => {
    let evidence = 0;
    for (let row = first; row >= 0 && row < oldCount; row += step) {
      const before = row - step;
      const runsOn = isIntact[row] && isIntact[before] && partners[before] === partners[row] - step;
      if (row === first && isIntact[row] && partners[row] === firstFresh) evidence = ENOUGH;
      else if (!runsOn) evidence = own[row];
      // Twins side by side could have slid along each other.
      else if (contents[row] !== contents[before]) evidence += own[row];
      if (partners[row] >= 0 && evidence < ENOUGH) isGuess[row] = 1;
    }
  };
  sweep(0, oldCount, 1);
  sweep(oldCount - 1, partners.length - 1, -1);
  return isGuess;
}
