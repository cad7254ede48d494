import type { DatePart } from '../formula/date-parts';
import type { Expression } from '../formula/expression';
import { DAY_MS } from './cell-text';

/** To the millisecond, as dates are shown. */
const wholeDay = (days: number): number => Math.floor(days + 0.5 / DAY_MS);

// A Date for each of millions of rows is slow. Years here start in March, so that a leap day comes last.
const MARCH_OF_YEAR_0 = -719_468;
const daysBefore = (year: number): number =>
  365 * year + Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);

/** Months since January of the year 0. */
export function monthNumber(days: number): number {
  const day = wholeDay(days) - MARCH_OF_YEAR_0;
  const latest = Math.floor((day + 2) / 365.2425);
  const year = daysBefore(latest) > day ? latest - 1 : latest;
  return 12 * year + Math.floor((5 * (day - daysBefore(year)) + 2) / 153) + 2;
}

const yearOf = (days: number): number => Math.floor(monthNumber(days) / 12);
export const monthOf = (days: number): number => (monthNumber(days) % 12) + 1;
export const dayOfMonth = (days: number): number => new Date(wholeDay(days) * DAY_MS).getUTCDate();
/** From 1 for Monday to 7 for Sunday. Day 0 was a Thursday. */
export const weekdayOf = (days: number): number => (((wholeDay(days) % 7) + 10) % 7) + 1;

/** Each part as a number. Those that come round again count from 1, and have names. */
export const CALENDAR: Record<DatePart, { of: (days: number) => number; names?: readonly string[] }> = {
  year: { of: yearOf },
  quarter: { of: (days) => Math.ceil(monthOf(days) / 3), names: ['Q1', 'Q2', 'Q3', 'Q4'] },
  month: { of: monthOf, names: 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ') },
  weekday: { of: weekdayOf, names: 'Mon Tue Wed Thu Fri Sat Sun'.split(' ') },
};

export const isDatePart = (name: string): name is DatePart => Object.hasOwn(CALENDAR, name);

/** The names of the seasons, if this is a call such as `month(date)`. */
export const seasonsOf = (node: Expression): readonly string[] | undefined =>
  node.type === 'call' && isDatePart(node.name) ? CALENDAR[node.name].names : undefined;
