import { doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import { listText } from '../notice/phrases';
import {
  type ColumnChoice,
  type DateOrder,
  type Decimal,
  type Precedent,
  rereadFix,
  type Spelling,
} from './settings';
import { currencyOf, isAccountingZero, parseClock, parseNumber, unitOf } from './spelling/numbers';
import { quoted } from './spelling/words';

/** What the rest of the file says about a column whose own cells could be read two ways. */
export interface Hints {
  decimal?: Decimal;
  dateOrder?: DateOrder;
  /** Semicolons between fields usually mean commas in numbers. */
  leansToComma?: boolean;
  /** Some column has decimal points. */
  isPointShown?: boolean;
  precedent?: Precedent;
}

/** A column's distinct texts, with how many cells hold each. Missing marks are empty. */
export interface Tally {
  texts: readonly string[];
  counts: Uint32Array;
  /** How many cells hold a text. */
  filled: number;
  /** With more misfits than this the column is categorical, whatever its other cells say. */
  mostMisfits: number;
}

/** One way to read a column's texts. `values` is NaN where a text does not fit. */
export interface Reading {
  values: Float64Array;
  /** How many cells fit. */
  fitting: number;
  notices: Notice[];
  /** What its cells, or the user, settled. */
  spelling?: Spelling;
}

/** Gives up, with nothing fitting, once more than `mostMisfits` cells do not fit. */
export function readEach(
  { texts, counts }: Tally,
  parse: (text: string) => number,
  mostMisfits = Infinity,
): Reading {
  const values = new Float64Array(texts.length).fill(NaN);
  let fitting = 0;
  let misfits = 0;
  for (let code = 0; code < texts.length; code++) {
    if (!texts[code]) continue;
    if (!Number.isNaN((values[code] = parse(texts[code])))) fitting += counts[code];
    else if ((misfits += counts[code]) > mostMisfits)
      return { values: values.fill(NaN), fitting: 0, notices: [] };
  }
  return { values, fitting, notices: [] };
}

export const misfitsToBeat = ({ filled, mostMisfits }: Tally, { fitting }: Reading): number =>
  Math.min(mostMisfits, filled - fitting);

/** The reading that fits more cells, `usual` on a tie; and then also a text that the two read differently. */
export function better(usual: Reading, other: Reading): { reading: Reading; doubt: number } {
  if (usual.fitting !== other.fitting)
    return { reading: usual.fitting > other.fitting ? usual : other, doubt: -1 };
  return {
    reading: usual,
    doubt: usual.values.findIndex((value, code) => Math.abs(value - other.values[code]) > 0),
  };
}

const SHORT_NEGATIVE = /^\d\d?-$/;
const HIGHEST_GRADE = 20;

/** "5-" alone may be a grade. Beside other numbers that end in a minus, and some too large for grades, it is −5. */
function showsSignsLast(texts: readonly string[]): boolean {
  const signed = texts.filter((text) => text.endsWith('-') && /\d-$/.test(text));
  if (signed.length < 2 || texts.some((text) => /^-|\+$/.test(text))) return false;
  return texts.some((text) => parseFloat(text) > HIGHEST_GRADE) || signed.some((text) => text.length > 3);
}

export function readNumbers(tally: Tally, choice: ColumnChoice, hints: Hints): Reading {
  const { name } = choice;
  const { texts } = tally;
  const unit = choice.kind === 'numeric' ? sharedUnit(texts) : undefined;
  const hasSignsLast = showsSignsLast(texts);
  const parse = (text: string, decimal: Decimal): number => {
    const value = parseNumber(unit && text.endsWith(unit) ? text.slice(0, -unit.length) : text, decimal);
    if (!Number.isNaN(value)) return value;
    if (hasSignsLast && SHORT_NEGATIVE.test(text)) return -Number(text.slice(0, -1));
    return isAccountingZero(text) ? 0 : choice.kind === 'numeric' ? parseClock(text) : NaN;
  };
  const hasComma = texts.some((text) => text.includes(','));
  const earlier = hints.decimal ? undefined : hints.precedent?.decimal;
  const usual =
    choice.decimal ?? hints.decimal ?? earlier ?? (hints.leansToComma && hasComma ? 'comma' : 'point');
  const other = usual === 'comma' ? 'point' : 'comma';
  const first = readEach(tally, (text) => parse(text, usual), tally.mostMisfits);
  const isSettled =
    choice.decimal || (!hasComma && usual === 'point' && !hints.leansToComma && !texts.some(isGrouped));
  const second = isSettled
    ? first
    : readEach(tally, (text) => parse(text, other), misfitsToBeat(tally, first));
  const { reading, doubt } = better(first, second);
  // One stray "1,5" elsewhere in the file must not turn 1.375 into 1375 unannounced.
  const isUnsure = hints.decimal
    ? usual === 'comma' && !hasComma && !hints.leansToComma
    : hasComma || hints.leansToComma || usual === 'comma';
  if (doubt >= 0 && isUnsure) {
    const [text, value, otherValue] = [quoted(texts[doubt]), first.values[doubt], second.values[doubt]];
    reading.notices.push(
      doubtNotice({
        code: 'ambiguous-decimal',
        chosen: `In ${name}, ${text} was read as ${value}`,
        why: earlier
          ? `The data read before had a decimal ${earlier}`
          : `With a decimal ${other} it would be ${otherValue}, and no cell shows which is meant`,
        other: rereadFix(`Read it as ${otherValue}`, { columns: [{ name, decimal: other }] }),
        isOpen: !earlier,
        column: name,
        spelling: { decimal: usual },
      }),
    );
    if (earlier) reading.spelling = { decimal: earlier };
  }
  if (first.fitting !== second.fitting || choice.decimal)
    reading.spelling = { decimal: reading === first ? usual : other };
  if (reading.fitting) reading.notices.push(...signNotices(name, texts, reading.values));
  return reading;
}

/** Signs are left out of a number, which matters when its cells do not all have the same one. */
function signNotices(name: string, texts: readonly string[], values: Float64Array): Notice[] {
  const notices: Notice[] = [];
  const isAmount = (code: number): boolean => Math.abs(values[code]) > 0;
  const percent = texts.findIndex((text, code) => text.includes('%') && isAmount(code));
  if (percent >= 0) {
    const isMixed = texts.some((text, code) => !text.includes('%') && isAmount(code));
    notices.push({
      code: 'percent',
      tone: isMixed ? 'warning' : 'info',
      message: `In ${name}, ${quoted(texts[percent])} was read as ${values[percent]}, without its percent sign.${isMixed ? ' Other cells have no such sign, and were read as they stand.' : ''}`,
    });
  }
  const dash = texts.find((text, code) => values[code] === 0 && isAccountingZero(text));
  if (dash) {
    const message = `In ${name}, ${quoted(dash)} was read as 0, which is how the accounting format writes it.`;
    notices.push({ code: 'accounting-zero', tone: 'info', message });
  }
  const currencies: string[] = [];
  texts.forEach((text, code) => {
    const isNew = isAmount(code) && !currencies.some((sign) => text.includes(sign));
    const currency = isNew && currencyOf(text);
    if (currency) currencies.push(currency);
  });
  if (currencies.length > 1) {
    const message = `${name} mixes ${listText(currencies)}. Its amounts were read as they stand, and not converted.`;
    notices.push({ code: 'mixed-currencies', message });
  }
  return notices;
}

const isGrouped = (text: string): boolean => text.indexOf('.') !== text.lastIndexOf('.');

/** The unit that follows the number in every text that is not a bare number, if there is one. */
export function sharedUnit(texts: readonly string[]): string | undefined {
  const isWorded = (text: string): boolean => /[^-\d.,]/.test(text);
  const unit = unitOf(texts.find(isWorded) ?? '');
  return unit && texts.every((text) => !isWorded(text) || unitOf(text) === unit) ? unit : undefined;
}
