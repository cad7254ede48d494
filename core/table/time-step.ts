import { dayOfMonth, monthNumber, monthOf, weekdayOf } from './calendar';
import type { NumberColumn } from './table';

/** The distance from one time to the next, where none is skipped. */
export interface TimeStep {
  size: number;
  unit: 'second' | 'day' | 'working day' | 'month' | 'number';
  /** How many steps a time is after the first. NaN for one that falls between two steps. */
  tickOf(time: number): number;
}

const DAY_SECONDS = 86_400;
/** A month's last Friday, or its first working day, moves by up to this many days. */
const MOST_DRIFT = 6;
/** With fewer dates, it may be chance that none is at a weekend. */
const FEWEST_WORKING_DAYS = 15;
/** Times such as 1990.083 are rounded. This is the share of a step by which they may miss it. */
const ROUNDING = 0.15;

const commonDivisor = (a: number, b: number): number => (b ? commonDivisor(b, a % b) : a);

/** The longest step that leads from the first time to every other. */
function wholeStep(times: Float64Array, unit: TimeStep['unit'], placeOf: (time: number) => number): TimeStep {
  const first = placeOf(times[0]);
  const size = times.reduce((divisor, time) => commonDivisor(placeOf(time) - first, divisor), 0) || 1;
  const tickOf = (time: number): number => {
    const tick = (placeOf(time) - first) / size;
    return Number.isInteger(tick) ? tick : NaN;
  };
  return { size, unit, tickOf };
}

function fractionalStep(times: Float64Array): TimeStep {
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
  const single = gaps.filter((gap) => gap < (1 + 2 * ROUNDING) * least);
  const rough = single.reduce((sum, gap) => sum + gap, 0) / single.length;
  const count = gaps.reduce((sum, gap) => sum + Math.round(gap / rough), 0);
  const size = (times[times.length - 1] - times[0]) / count || 1;
  const tickOf = (time: number): number => {
    const tick = (time - times[0]) / size;
    return Math.abs(tick - Math.round(tick)) <= ROUNDING ? Math.round(tick) : NaN;
  };
  return { size, unit: 'number', tickOf };
}

/** One date a month at most, at about the same place in each, counted from its start or from its end. */
function isMonthly(times: Float64Array): boolean {
  if (times.some((time, i) => i > 0 && monthNumber(time) === monthNumber(times[i - 1]))) return false;
  const isSteady = (days: Float64Array): boolean => Math.max(...days) - Math.min(...days) <= MOST_DRIFT;
  const isLate = (time: number): boolean => monthOf(time + MOST_DRIFT + 1) !== monthOf(time);
  return isSteady(times.map(dayOfMonth)) || times.every(isLate);
}

/** Day 4 was a Monday. */
const workingDayNumber = (days: number): number =>
  weekdayOf(days) > 5 ? NaN : 5 * Math.floor((days - 4) / 7) + weekdayOf(days);

function dateStep(times: Float64Array): TimeStep {
  if (times.length > 1 && isMonthly(times)) return wholeStep(times, 'month', monthNumber);
  const isDaily = times.every((time, i) => i === 0 || Math.floor(time) > Math.floor(times[i - 1]));
  if (!isDaily) return wholeStep(times, 'second', (time) => Math.round(time * DAY_SECONDS));
  const days = wholeStep(times, 'day', Math.floor);
  const skipsWeekends =
    days.size === 1 && times.length >= FEWEST_WORKING_DAYS && times.every((time) => weekdayOf(time) <= 5);
  return skipsWeekends ? wholeStep(times, 'working day', workingDayNumber) : days;
}

/** The values that occur, once each and in order. */
export function distinctTimes(values: Float64Array): Float64Array {
  const sorted = values.toSorted();
  return sorted.filter((time, i) => time === time && time !== sorted[i - 1]);
}

export function timeStepOf({ kind, values }: Pick<NumberColumn, 'kind' | 'values'>): TimeStep {
  const times = distinctTimes(values);
  if (kind === 'date') return dateStep(times);
  return times.every(Number.isInteger) ? wholeStep(times, 'number', (time) => time) : fractionalStep(times);
}
