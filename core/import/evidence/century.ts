import { DAY_MS } from '../../table/cell-text';
import type { Extent } from '../../table/table';
import { USUAL_FIRST_YEAR } from '../spelling/dates';
import { hasWord, isFarLess } from './weigh';

/** Dates that would run on past this year are taken to be a century older. */
const LATEST_LIKELY_YEAR = 2040;

const PAST_NAMES = 'born|birth[a-z]*|dob|died|death|married|built|founded';
/** What lies ahead is not dated before this year. */
const FIRST_DUE_YEAR = 1980;
const FUTURE_NAMES = 'due|matur[a-z]*|expir[a-z]*|deadline|forecast|project(ed|ion)';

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
  const cut = gaps.indexOf(widest);
  const late = sorted[cut];
  const isNamedPast = hasWord(name, PAST_NAMES);
  if (hasWord(name, FUTURE_NAMES) && sorted[0] < FIRST_DUE_YEAR)
    return { firstYear: FIRST_DUE_YEAR, otherFirstYear: USUAL_FIRST_YEAR, isOpen: true };
  if (isNamedPast && sorted[0] >= 2000)
    return { firstYear: USUAL_FIRST_YEAR, otherFirstYear: 1900, isOpen: true };
  if (sorted.length < 2 || cut === 0) return;
  if (!isFarLess(gaps[0], widest))
    return isNamedPast && late > 2000
      ? { firstYear: late - 100, otherFirstYear: USUAL_FIRST_YEAR, isOpen: true }
      : undefined;
  const lastYear = sorted[cut - 1] + 100;
  const isPast = lastYear > LATEST_LIKELY_YEAR || isNamedPast;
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
