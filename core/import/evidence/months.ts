import type { Notice } from '../../notice/notice';
import { sharedCopy } from '../../runtime/shared';
import { DAY_MS } from '../../table/cell-text';
import { numberColumn, type NumberColumn } from '../../table/table';
import { kindNotice } from '../kind-doubt';
import type { Tally } from '../readings';
import type { Precedent } from '../settings';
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

/** The count of months since year 0 that 03.2019 stands for, or NaN. */
function dottedMonth(value: number): number {
  const [month, year] = [Math.floor(value), Math.round(1e4 * (value % 1))];
  const isLabel = month >= 1 && month <= MONTHS_IN_YEAR && year >= 1900 && year < 2100;
  return isLabel && Math.abs(month + year / 1e4 - value) < 1e-12 ? MONTHS_IN_YEAR * year + month - 1 : NaN;
}

/** Months written as 03.2019 pass for numbers, but no measurement runs on from one of them to the next. */
export function withDottedMonths(
  { name, values }: NumberColumn,
  precedent: Precedent,
): { column: NumberColumn; notices: Notice[] } | undefined {
  if (precedent.kind === 'numeric' || values.some((value) => value === value && !dottedMonth(value))) return;
  const months = values.map(dottedMonth);
  const places = [...new Set(months)].filter(Number.isFinite);
  const runOn = places.length >= FEWEST_LABELS && followingShare(places, [1, 3, 6]) >= 0.5;
  if (!places.length || (!runOn && precedent.kind !== 'date')) return;
  const days = sharedCopy(months.map((month) => Date.UTC(1970, month - MONTHS_IN_YEAR * 1970) / DAY_MS));
  const why = 'Every cell is a month and a year, with a point between them';
  const notice = kindNotice(name, 'date', 'numeric', { code: 'dotted-months', why, isOpen: false });
  return { column: numberColumn(name, days, 'date'), notices: [notice] };
}
