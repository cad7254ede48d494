import { type Expression, literal } from './expression';

const DAY = 86_400_000;

const dayText = (days: number): string => new Date(days * DAY).toISOString().slice(0, 10);

/** The days since 1970-01-01 of a text such as "2024-03-31". */
export function daysIn(text: string): number | undefined {
  const days = Date.parse(`${text}T00:00Z`) / DAY;
  return Number.isFinite(days) && dayText(days) === text ? days : undefined;
}

/** A value as a formula has it. A date with a time of day stays a number. */
export const valueLiteral = (value: number, isDate: boolean): Expression =>
  isDate && Number.isInteger(value) ? { type: 'text', value: dayText(value) } : literal(value);
