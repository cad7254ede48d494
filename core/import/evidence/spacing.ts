import { DAY_MS } from '../../table/cell-text';
import { DECISIVE, isFarLess } from './weigh';

/** Fewer dates than this fall on a grid by chance. */
const FEWEST_DATES = 4;
/** A month's first working day is up to this many days late. */
const MOST_DRIFT = 3;

/** The coarsest calendar grid that some dates lie on. */
interface Grid {
  dates: number;
  /** How many of its points lie from the first date to the last. */
  points: number;
  /** They are the first days of months, and no mere run from the first of January: they start later, or fill the year. */
  areFirsts: boolean;
}

const commonDivisor = (a: number, b: number): number => (b ? commonDivisor(b, a % b) : a);

function gridOf(values: Float64Array): Grid {
  const days = [...new Set(values.map(Math.floor))].filter(Number.isFinite).sort((a, b) => a - b);
  const dates = days.map((day) => new Date(day * DAY_MS));
  const months = dates.map((date) => 12 * date.getUTCFullYear() + date.getUTCMonth());
  const inMonth = [...new Set(dates.map((date) => date.getUTCDate()))];
  const isMonthly =
    Math.max(...inMonth) - Math.min(...inMonth) <= MOST_DRIFT && new Set(months).size === months.length;
  const places = isMonthly ? months : days;
  const step = places.reduce((divisor, place) => commonDivisor(place - places[0], divisor), 0) || 1;
  return {
    dates: days.length,
    points: (places[places.length - 1] - places[0]) / step + 1,
    areFirsts: isMonthly && inMonth.join() === '1' && (step * days.length === 12 || months[0] % 12 > 0),
  };
}

/** How many points a clock that ticks at the usual gap has from the first time to the last, for each time that there is. */
function ticksPerTime(values: Float64Array): number {
  const times = new Float64Array(new Set(values.filter(Number.isFinite))).sort();
  const gaps = times
    .subarray(1)
    .map((time, k) => time - times[k])
    .sort();
  const usual = gaps[gaps.length >> 1];
  return usual < 1 && times.length >= 2 * FEWEST_DATES
    ? (times[gaps.length] - times[0]) / usual / gaps.length
    : NaN;
}

/** Whether a reading of dates fills a grid, of the calendar or the clock, that the rival reading leaves mostly empty. */
export function spacingOf(values: Float64Array, rival: Float64Array): 'regular' | 'firsts' | undefined {
  const ticks = ticksPerTime(values);
  if (ticks < DECISIVE && isFarLess(ticks, ticksPerTime(rival))) return 'regular';
  const grid = gridOf(values);
  if (grid.dates < FEWEST_DATES || isFarLess(grid.dates, grid.points)) return;
  if (isFarLess(grid.points, gridOf(rival).points)) return 'regular';
  return grid.areFirsts ? 'firsts' : undefined;
}
