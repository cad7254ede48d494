import { countsOf, indices } from '../../numeric/sums';
import type { Folds } from '../../resample/folds';
import { sharedCodes } from '../../runtime/shared';
import type { RowSet } from '../../table/rows';

const LEAST_FOLDS = 3;

/** Where each of `some` is among `rows`, if they all are. */
function placesAmong(rows: RowSet, some: RowSet): Uint32Array | undefined {
  const places = new Uint32Array(some.length);
  for (let i = 0, place = 0; i < some.length; i++) {
    while (rows[place] < some[i]) place++;
    if (rows[place] !== some[i]) return undefined;
    places[i] = place;
  }
  return places;
}

function restricted(
  codes: Int32Array,
  count: number,
  places: Uint32Array,
): { codes: Int32Array; count: number } {
  const kept = sharedCodes(places.length);
  for (let i = 0; i < places.length; i++) kept[i] = codes[places[i]];
  const sizes = countsOf(kept, count);
  const left = indices(count).filter((fold) => sizes[fold]);
  const renumbered = new Int32Array(count);
  left.forEach((fold, place) => (renumbered[fold] = place));
  for (let i = 0; i < kept.length; i++) kept[i] = renumbered[kept[i]];
  return { codes: kept, count: left.length };
}

/** What is left of the folds on some of their rows. Undefined where new ones must be drawn. */
export function foldsLeft(folds: Folds, rows: RowSet): Folds | undefined {
  const places = folds.forward ? undefined : placesAmong(folds.rows, rows);
  if (!places) return undefined;
  const repeats = folds.assignments.map((codes) => restricted(codes, folds.count, places));
  // A fold that was left out belongs to one repeat, whose other folds do the tuning.
  const count = Math.min(...repeats.map((repeat) => repeat.count));
  const assignments = repeats.filter((repeat) => repeat.count === count).map(({ codes }) => codes);
  return count < LEAST_FOLDS ? undefined : { rows, count, assignments, label: (fold) => String(fold + 1) };
}
