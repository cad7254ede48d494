import { DAY_MS } from '../../../table/cell-text';
import type { DeclaredColumn } from '../frame';

/** Stata counts from 1 January 1960. */
const DAYS_TO_1970 = 3653;

/** The first day of a month that is counted from January 1960. */
const monthStart = (months: number): number => Date.UTC(1960, Math.floor(months)) / DAY_MS;
const fromClock = (milliseconds: number): number => (milliseconds - DAYS_TO_1970 * DAY_MS) / DAY_MS;

/** The years whose January, and whose July, began just after a leap second. */
const LEAP_JANUARIES = [
  1973, 1974, 1975, 1976, 1977, 1978, 1979, 1980, 1988, 1990, 1991, 1996, 1999, 2006, 2009, 2017,
];
const LEAP_JULIES = [1972, 1981, 1982, 1983, 1985, 1992, 1993, 1994, 1997, 2012, 2015];

/** When each leap second ended, on the clock that counts them. */
const LEAPS = [
  ...LEAP_JANUARIES.map((year) => Date.UTC(year, 0)),
  ...LEAP_JULIES.map((year) => Date.UTC(year, 6)),
]
  .sort((a, b) => a - b)
  .map((time, before) => time + DAYS_TO_1970 * DAY_MS + 1000 * (before + 1));

const UNITS: Record<string, Pick<DeclaredColumn, 'toDays' | 'period'>> = {
  d: { toDays: (days) => days - DAYS_TO_1970 },
  c: { toDays: fromClock },
  C: { toDays: (time) => fromClock(time - 1000 * (LEAPS.findLastIndex((leap) => leap <= time) + 1)) },
  // Every year has 52 weeks, and the last takes the days that are over.
  w: {
    period: 'week',
    toDays: (weeks) => monthStart(12 * Math.floor(weeks / 52)) + 7 * (((Math.floor(weeks) % 52) + 52) % 52),
  },
  m: { period: 'month', toDays: monthStart },
  q: { period: 'quarter', toDays: (quarters) => monthStart(3 * Math.floor(quarters)) },
  h: { period: 'half-year', toDays: (halves) => monthStart(6 * Math.floor(halves)) },
  y: { period: 'year', toDays: (year) => monthStart(12 * (Math.floor(year) - 1960)) },
};

/** From a display format, such as %tdCCYY-NN-DD or the older %d. Business calendars are in other files, so %tb stays a number. */
export function datesOf(format: string): Pick<DeclaredColumn, 'toDays' | 'period'> {
  const [, unit = ''] = /^%-?(?:t|(?=d))(.)/.exec(format) ?? [];
  return UNITS[unit] ?? {};
}
