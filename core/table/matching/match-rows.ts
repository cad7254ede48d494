import { storedValues } from '../table';
import { linkBetweenNeighbours, linkByContents } from './corrected';
import { guessesIn } from './guesses';
import { matchByKey } from './keys';
import { linkGapEnds, linkUnchanged } from './unchanged';
import { type ColumnPair, emptyLineup, type Field, fieldOf, type Lineup, link } from './versions';

function isUnchanged({ old, fresh, unknown }: ColumnPair): boolean {
  const skipped = new Set(unknown);
  const isSame =
    old.kind === 'categorical' && fresh.kind === 'categorical'
      ? (row: number): boolean => old.levels[old.codes[row]] === fresh.levels[fresh.codes[row]]
      : (row: number): boolean => Object.is(storedValues(old)[row], storedValues(fresh)[row]);
  return storedValues(old).every((_, row) => isSame(row) || skipped.has(row));
}

/** A column says nothing of a record if it has one value, or was hardly recorded. */
function informative(fields: Field[], oldCount: number): Field[] {
  const fewestUnknown = fields.reduce((least, { unknown }) => Math.min(least, unknown.length), oldCount);
  return fields.filter(
    ({ oldSizes, freshSizes, unknown }) =>
      2 * (unknown.length - fewestUnknown) <= oldCount - fewestUnknown &&
      oldSizes.filter((size, code) => size + freshSizes[code] > 0).length > 1,
  );
}

export interface Match extends Lineup {
  /** For each old row, 1 if its link is only likely. */
  isGuess: Uint8Array;
}

/**
 * Which rows of two versions of a file are the same record: by a column that is unique in both, or else by
 * lining up their contents. Each step takes time in proportion to the cells.
 */
export function matchRows(pairs: readonly ColumnPair[], oldCount: number, freshCount: number): Match {
  const lineup = { ...emptyLineup(oldCount, freshCount), isGuess: new Uint8Array(oldCount) };
  if (pairs.length && oldCount === freshCount && pairs.every(isUnchanged)) {
    for (let row = 0; row < oldCount; row++) link(lineup, row, oldCount + row);
    return lineup;
  }
  const { fields, lineup: keyed } = matchByKey(informative(pairs.map(fieldOf), oldCount));
  if (keyed) {
    const byKey = keyed.partners.slice(0, oldCount);
    // What is left can only be a record whose key was corrected, or was never recorded.
    linkByContents(fields, keyed, { hasKey: true });
    if (fields.length) linkGapEnds(fields, keyed);
    const isAllByKey = byKey.every((partner, row) => partner === keyed.partners[row]);
    const isGuess = isAllByKey ? lineup.isGuess : guessesIn(fields, keyed);
    return { ...keyed, isGuess: isGuess.map((mark, row) => (byKey[row] < 0 ? mark : 0)) };
  }
  if (!fields.length) return lineup;
  linkUnchanged(fields, lineup);
  linkByContents(fields, lineup);
  linkGapEnds(fields, lineup);
  linkBetweenNeighbours(fields, lineup);
  return { ...lineup, isGuess: guessesIn(fields, lineup) };
}
