import { DAY_MS } from '../../table/cell-text';
import type { DateOrder } from '../settings';

/** In English, German, French, Spanish, Italian, Dutch and Portuguese. */
const MONTHS = [
  'january januar jänner janvier enero gennaio januari janeiro',
  'february februar février febrero febbraio februari fevereiro',
  'march märz mrz mars marzo maart mrt março',
  'april avril abril aprile',
  'may mai mayo maggio mei maio',
  'june juni juin junio giugno junho',
  'july juli juillet julio luglio julho',
  'august août agosto augustus',
  'september septembre septiembre settembre setembro',
  'october oktober octobre octubre ottobre outubro',
  'november novembre noviembre novembro',
  'december dezember décembre diciembre dicembre dezembro',
].map((names) => ` ${names}`);
const TIME =
  /(?:T|,? +|:(?=\d\d:\d\d:))(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?([a-zäéûç]{3,10})\.?,?[-/ ]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY =
  /^([a-zäéûç]{3,10})\.?[-/ ](?:(\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ]))?(\d{4}|(?<=\d\D+)\d\d)$/i;

/** As in spreadsheets, a two-digit year is from 1930 to 2029 unless its column shows otherwise. */
export const USUAL_FIRST_YEAR = 1930;

const fullYear = (year: string, firstYear: number): number =>
  year.length > 2 ? Number(year) : firstYear + ((Number(year) - (firstYear % 100) + 100) % 100);
/** From 1, or 0 for a word that begins no month's name. */
export const monthNamed = (name: string): number =>
  1 + MONTHS.findIndex((names) => names.includes(` ${name.toLowerCase()}`));

function yearMonthDay(text: string, order: DateOrder, firstYear: number): number[] | undefined {
  let parts = YEAR_FIRST.exec(text);
  if (parts) return [Number(parts[1]), Number(parts[3]), Number(parts[4])];
  if ((parts = YEAR_LAST.exec(text))) {
    const [first, second] = [Number(parts[1]), Number(parts[3])];
    // 1.2.10 is a version or a section.
    if (parts[2] === '.' && text.length < 8) return;
    return order === 'day-first'
      ? [fullYear(parts[4], firstYear), second, first]
      : [fullYear(parts[4], firstYear), first, second];
  }
  const named = text.replace(WEEKDAY, '');
  if ((parts = DAY_THEN_NAME.exec(named)))
    return [fullYear(parts[3], firstYear), monthNamed(parts[2]), Number(parts[1])];
  if ((parts = NAME_THEN_DAY.exec(named)))
    return [fullYear(parts[3], firstYear), monthNamed(parts[1]), Number(parts[2] ?? 1)];
}

const YEAR_THEN_MONTH = /^((?:1[6-9]|2[01])\d\d)(?:[-/]|[- ]?M)(\d\d?)$/i;
const MONTH_THEN_YEAR = /^(\d\d?)[-/]((?:1[6-9]|2[01])\d\d)$/;
const NAME_THEN_YEAR = /^([a-zäéûç]{3,10})\.?[-/ ]?'?(\d{4}|\d\d)$/i;
const YEAR_THEN_NAME = /^(\d{4})[-/ ]?([a-zäéûç]{3,10})$/i;
const QUARTER = /^(?:(\d{4})[-/ ]?Q([1-4])|Q([1-4])[-/ ](\d{4}))$/i;

function yearAndMonth(text: string, firstYear: number): [number, number] | undefined {
  const numbered = YEAR_THEN_MONTH.exec(text)?.slice(1) ?? MONTH_THEN_YEAR.exec(text)?.slice(1).reverse();
  if (numbered) return [Number(numbered[0]), Number(numbered[1])];
  const named = YEAR_THEN_NAME.exec(text)?.slice(1) ?? NAME_THEN_YEAR.exec(text)?.slice(1).reverse();
  if (named) return [fullYear(named[0], firstYear), monthNamed(named[1])];
  const quarter = QUARTER.exec(text)?.slice(1) as (string | undefined)[] | undefined;
  return quarter && [Number(quarter[0] ?? quarter[3]), 3 * Number(quarter[1] ?? quarter[2]) - 2];
}

/** The year and month of 2020-01, 1/2020, Jan-20 or 2020-Q1. One such text may as well be a code, or a day. */
export function monthLabel(text: string, firstYear = USUAL_FIRST_YEAR): [number, number] | undefined {
  const label = text.length > 16 ? undefined : yearAndMonth(text, firstYear);
  return label && label[1] >= 1 && label[1] <= 12 ? label : undefined;
}

/** The first day of a month or quarter, or NaN. */
export function parseMonth(text: string, firstYear = USUAL_FIRST_YEAR): number {
  const label = monthLabel(text, firstYear);
  return label ? Date.UTC(label[0], label[1] - 1) / DAY_MS : NaN;
}

function timeInMs([
  ,
  hours,
  minutes,
  seconds = '0',
  half,
  sign,
  zoneHours = '0',
  zoneMinutes = '0',
]: string[]): number {
  const second = Number(seconds.replace(',', '.'));
  if (Number(hours) > (half ? 12 : 24) || Number(minutes) > 59 || second >= 61) return NaN;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const zone = (sign === '-' ? -1 : 1) * (60 * Number(zoneHours) + Number(zoneMinutes));
  return 60_000 * (60 * hour + Number(minutes) - zone) + Math.round(1000 * second);
}

/** Days since 1970-01-01, or NaN. A time with a zone is brought to UTC; any other stays as it is written. */
export function parseDate(text: string, order: DateOrder, firstYear = USUAL_FIRST_YEAR): number {
  if (text.length < 6 || text.length > 60) return NaN;
  const time = text.includes(':') ? TIME.exec(text) : null;
  const parts = yearMonthDay(time ? text.slice(0, time.index) : text, order, firstYear);
  if (!parts) return NaN;
  const [year, month, day] = parts;
  const midnight = Date.UTC(year, month - 1, day);
  if (year < 100 || month < 1 || month > 12 || day < 1 || midnight >= Date.UTC(year, month, 1)) return NaN;
  return (midnight + (time ? timeInMs(time) : 0)) / DAY_MS;
}

/** The year of a date that gives only two digits of it, from 1930 to 2029. */
export function shortYearOf(text: string): number | undefined {
  if (text.length > 60) return;
  const day = text.includes(':') ? text.replace(TIME, '') : text;
  return /\D\d\d$/.test(day) && !/^\d{4}/.test(day)
    ? (yearMonthDay(day, 'day-first', USUAL_FIRST_YEAR) ?? monthLabel(day))?.[0]
    : undefined;
}

export const isDateText = (text: string): boolean =>
  !Number.isNaN(parseDate(text, 'day-first')) || !Number.isNaN(parseDate(text, 'month-first'));

/** Spreadsheets count from 1900, with a 29 February that never was, or from 1904. */
export function serialToDays(serial: number, from1904 = false): number {
  if (from1904) return serial - 24_107;
  return serial < 60 ? serial - 25_568 : serial < 61 ? NaN : serial - 25_569;
}

/** A number among dates: 20240131, or a spreadsheet's count of days. */
export const numberToDays = (value: number): number =>
  value < 1e7
    ? serialToDays(value)
    : parseDate(String(value).replace(/^(\d{4})(\d\d)/, '$1-$2-'), 'day-first');

export const daysToSerial = (days: number): number => days + (days < -25_508 ? 25_568 : 25_569);
