import { dateText } from '../../table/cell-text';
import type { Decimal, Spelling } from '../settings';
import { monthLabel, parseDate, parseMonth } from './dates';
import { quoted, tidy } from './words';

const LONGEST_NUMBER = 400;

/** Thousands come in threes with one kind of mark between them, or in India's twos and then three. */
const numberPattern = (mark: string, group: string): RegExp =>
  new RegExp(
    `^[-+]?(?=[${mark}]?\\d)(?:\\d*|[1-9]\\d{0,2}([${group}'’ ])\\d{3}(?:\\1\\d{3})*|[1-9]\\d?(?:,\\d\\d)+[${group}]\\d{3})(?:[${mark}]\\d*)?(?:e[-+]?\\d+)?$`,
    'i',
  );
const NUMBER: Record<Decimal, RegExp> = { point: numberPattern('.', ','), comma: numberPattern(',', '.') };

/** With ASCII in place of a true minus and of the wide characters that East Asian keyboards give. */
const plain = (text: string): string =>
  tidy(text)
    .replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–]/g, '-');

function numberWith(decimal: Decimal, text: string): number {
  if (text.length > LONGEST_NUMBER || !NUMBER[decimal].test(text)) return NaN;
  const bare = text.replace(decimal === 'comma' ? /[.'’ ]/g : /[,'’ ]/g, '').replace(',', '.');
  const value = Number(bare);
  if (value === 0) return /^[^e]*[1-9]/i.test(bare) ? NaN : 0;
  return Number.isFinite(value) ? value : NaN;
}

/**
 * The number that the whole of a typed or pasted text spells, or NaN. A lone mark before three digits parts thousands
 * only where the decimal point is settled: "1,380" may otherwise be 1.38, and results always show 1.38 as "1.380".
 */
export function readNumber(typed: string, { decimal }: Spelling): number {
  const text = plain(typed);
  const marks = text.replace(/[^.,]/g, '');
  const isDoubtful = decimal !== 'point' && marks === (decimal ? '.' : ',');
  return isDoubtful ? NaN : numberWith(decimal ?? 'point', text);
}

/**
 * The spelling to read these texts in. Results always show a point, so texts with points are read as results
 * where a decimal comma is the rule, provided that one of them has a point which cannot part thousands.
 */
export function spellingOfTexts(texts: readonly string[], spelling: Spelling): Spelling {
  if (spelling.decimal !== 'comma') return spelling;
  const asResults = { ...spelling, decimal: undefined };
  const numerals = texts.filter(isNumeral);
  const provesPoint = numerals.some((text) => Number.isNaN(numberWith('comma', plain(text))));
  return provesPoint && numerals.every((text) => !Number.isNaN(readNumber(text, asResults)))
    ? asResults
    : spelling;
}

/** For whole numbers, which every project shows with commas between thousands. */
export const readCount = (typed: string): number => readNumber(typed, { decimal: 'point' });

/** Whether the text is a number with either decimal mark. */
export const isNumeral = (typed: string): boolean =>
  !Number.isNaN(numberWith('point', plain(typed))) || !Number.isNaN(numberWith('comma', plain(typed)));

export const markOf = ({ decimal }: Spelling): '.' | ',' => (decimal === 'comma' ? ',' : '.');

/** A number that JavaScript wrote, with the project's decimal mark. */
export const withMark = (text: string, spelling: Spelling): string => text.replace('.', markOf(spelling));

/** In full, so that `readNumber` gives the same number back. */
export const writeNumber = (value: number, spelling: Spelling): string => withMark(String(value), spelling);

/** Days since 1970-01-01, or NaN. While the order is not settled, a date that could be two days is neither. */
export function readDate(typed: string, { dateOrder }: Spelling): number {
  const text = plain(typed);
  // Jan-20 may be a day, but 2020-01 is a month.
  if (/\d{4}/.test(text) && monthLabel(text)) return parseMonth(text);
  // Where dates have points, the day comes first.
  const order = dateOrder ?? (/^\d\d?\./.test(text) ? 'day-first' : undefined);
  if (order) return parseDate(text, order);
  const days = new Set(
    [parseDate(text, 'day-first'), parseDate(text, 'month-first')].filter(Number.isFinite),
  );
  return days.size === 1 ? [...days][0] : NaN;
}

/** Why `readNumber` refused the text. */
export function whyNoNumber(typed: string, spelling: Spelling): string {
  const text = plain(typed);
  const readings = [numberWith('point', text), numberWith('comma', text)].filter(Number.isFinite);
  if (!readings.length) return `${quoted(typed)} is not a number.`;
  const choices = readings.map((value) => writeNumber(value, spelling)).join(' or ');
  const cause =
    readings.length > 1
      ? 'can be read in two ways'
      : `is not a number with a decimal ${spelling.decimal ?? 'point'}`;
  return `${quoted(typed)} ${cause}. Write ${choices}.`;
}

/** Why `readDate` refused the text. */
export function whyNoDate(typed: string): string {
  const text = plain(typed);
  const readings = [parseDate(text, 'day-first'), parseDate(text, 'month-first')].filter(Number.isFinite);
  if (!readings.length) return `${quoted(typed)} is not a date. Write it like 2026-03-14.`;
  const cause = readings.length > 1 ? 'can be read in two ways' : 'has its day and month the other way round';
  return `${quoted(typed)} ${cause}. Write ${readings.map(dateText).join(' or ')}.`;
}

/** Semicolons part a typed list. Without one, so do spaces between numbers, and commas that are not inside a number. */
export function listedTexts(text: string, { decimal }: Spelling): string[] {
  const items = text.includes(';')
    ? text.split(';')
    : text.split(/(?<!\d),|,(?!\d)/).flatMap((item) => {
        const words = tidy(item).split(/\s+/);
        const parts = words.flatMap((word) =>
          decimal === 'point' && Number.isNaN(readNumber(word, { decimal })) ? word.split(',') : word,
        );
        return parts.every(isNumeral) ? parts : item;
      });
  return items.map(tidy).filter(Boolean);
}
