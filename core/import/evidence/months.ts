import type { Tally } from '../readings';
import { monthLabel } from '../spelling/dates';

/** Fewer labels than this may be months by chance. */
const FEWEST_LABELS = 4;
const MONTHS_IN_YEAR = 12;

/** The share of labels that follow another by one of these steps. */
function followingShare(places: readonly number[], steps: readonly number[]): number {
  const known = new Set(places);
  return (
    Math.max(...steps.map((step) => places.filter((place) => known.has(place - step)).length)) / places.length
  );
}

/**
 * Whether labels such as 2020-01, Jan-20 or 2020-Q1 run on from month to month, or from quarter to quarter. Seasons
 * such as 2010-11 and 2011-12 do not, nor do part numbers, nor days such as Jan-20 and Jan-21.
 */
export function showsMonths({ texts }: Pick<Tally, 'texts'>): boolean {
  const labels = texts.filter(Boolean);
  if (labels.length < FEWEST_LABELS || labels.slice(0, 20).every((text) => !monthLabel(text))) return false;
  const parsed = labels.map((text) => monthLabel(text)).filter((label) => label !== undefined);
  const places = [...new Set(parsed.map(([year, month]) => MONTHS_IN_YEAR * year + month))];
  if (places.length < FEWEST_LABELS || 5 * parsed.length < 4 * labels.length) return false;
  // Every day from the 1st to the 28th of some months would pass for as many years.
  const years = new Set(parsed.map(([year]) => year % 100));
  const mayBeDays =
    labels.every((text) => !/\d{4}/.test(text)) &&
    years.size >= 28 &&
    [...years].every((year) => year >= 1 && year <= 31);
  return !mayBeDays && followingShare(places, [1, 3, 6]) >= 0.5;
}
