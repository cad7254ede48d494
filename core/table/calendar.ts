import type { DatePart } from '../formula/date-parts';
import type { Expression } from '../formula/expression';
import { DAY_MS } from './cell-text';

const dateOf = (days: number): Date => new Date(Math.round(days * DAY_MS));

export const yearOf = (days: number): number => dateOf(days).getUTCFullYear();
export const monthOf = (days: number): number => dateOf(days).getUTCMonth() + 1;
export const dayOfMonth = (days: number): number => dateOf(days).getUTCDate();
/** From 1 for Monday to 7 for Sunday. */
export const weekdayOf = (days: number): number => ((dateOf(days).getUTCDay() + 6) % 7) + 1;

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
