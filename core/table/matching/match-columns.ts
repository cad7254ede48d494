import { lengthOf } from '../table';
import { matchRows } from './match-rows';
import { agreementOf, type ColumnPair, type Field, fieldOf } from './versions';

const LEAST_AGREEMENT = 0.75;

/** The share of cells that two versions have in common, in any order. */
function overlapOf({ old, fresh, unknown, oldSizes, freshSizes, missing }: Field): number {
  const blanks = (sizes: Int32Array): number => (missing === undefined ? 0 : sizes[missing]);
  const shared = oldSizes.reduce(
    (sum, size, code) => sum + (code === missing ? 0 : Math.min(size, freshSizes[code])),
    0,
  );
  return (
    shared &&
    shared / Math.min(lengthOf(old) - unknown.length - blanks(oldSizes), lengthOf(fresh) - blanks(freshSizes))
  );
}

/**
 * The columns that only changed their names. `candidates` has a list for each column that is gone, which pairs it
 * with new ones, likeliest first. A pair must have the same values, and have them in the same records.
 */
export function renamedColumns(
  named: readonly ColumnPair[],
  candidates: readonly ColumnPair[][],
): ColumnPair[] {
  const taken = new Set<string>();
  const likely: Field[] = [];
  for (const pairs of candidates) {
    const found = pairs.find(
      (pair) => !taken.has(pair.fresh.name) && overlapOf(fieldOf(pair)) >= LEAST_AGREEMENT,
    );
    if (!found) continue;
    taken.add(found.fresh.name);
    likely.push(fieldOf(found));
  }
  if (!likely.length) return [];
  const lineup = matchRows([...named, ...likely], lengthOf(likely[0].old), lengthOf(likely[0].fresh));
  // Agreement beyond chance, as in Cohen's kappa, so that one rare flag does not pass for another.
  return likely.filter(
    (field) => agreementOf(field, lineup) >= LEAST_AGREEMENT + (1 - LEAST_AGREEMENT) * field.coincidence,
  );
}
