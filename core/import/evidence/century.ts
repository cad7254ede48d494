import { DAY_MS } from '../../table/cell-text';
import type { Extent } from '../../table/table';
import { USUAL_FIRST_YEAR } from '../spelling/dates';
import { hasWord, isFarLess } from './weigh';

/** Dates that would run on past this year are taken to be a century older. */
const LATEST_LIKELY_YEAR = 2040;

export interface Century {
  /** The first of the hundred years that the dates fall in. */
  firstYear: number;
  /** The same dates, a century earlier or later. */
  otherFirstYear: number;
  isOpen: boolean;
}

/**
 * Two-digit years lie on a circle, which is cut at its widest gap. Undefined where the usual cut is about as good.
 * `years` are distinct, and as the usual cut reads them.
 */
export function centuryOf(name: string, years: readonly number[]): Century | undefined {
  const sorted = years.toSorted((a, b) => a - b);
  const gaps = sorted.map((year, i) => year - (i ? sorted[i - 1] : sorted[sorted.length - 1] - 100));
  const [widest, nextWidest] = gaps.toSorted((a, b) => b - a);
  if (sorted.length < 2 || !isFarLess(gaps[0], widest)) return;
  const cut = gaps.indexOf(widest);
  const late = sorted[cut];
  const lastYear = sorted[cut - 1] + 100;
  const isPast = lastYear > LATEST_LIKELY_YEAR || hasWord(name, 'born|birth[a-z]*|dob');
  const isOpen = !isFarLess(nextWidest, widest);
  // Scattered dates are moved into neither the future nor the nineteenth century.
  if (isOpen && (!isPast || late < 2000))
    return { firstYear: USUAL_FIRST_YEAR, otherFirstYear: isPast ? late - 100 : late, isOpen };
  return { firstYear: isPast ? late - 100 : late, otherFirstYear: isPast ? late : late - 100, isOpen };
}

/** The hundred years that hold these dates, with most of the room after them, where later data will lie. */
export function firstYearAround({ min, max }: Extent): number | undefined {
  const [first, last] = [min, max].map((days) => new Date(days * DAY_MS).getUTCFullYear());
  const room = 99 - (last - first);
  return room >= 0 ? first - Math.floor(room / 3) : undefined;
}
