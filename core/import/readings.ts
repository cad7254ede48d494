import { doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import type { Hints } from './hints';
import { type ColumnChoice, type Decimal, DECIMALS, rereadFix, type Spelling } from './settings';
import { isAccountingZero, parseClock, parseNumber, unitOf } from './spelling/numbers';
import { quoted } from './spelling/words';
import { isShareIn, shifted, signNotices } from './signs';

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

/** For a column that was typed with both decimal marks, where no cell could be using one to part thousands. */
function withEitherMark(
  tally: Tally,
  parse: (text: string, decimal: Decimal) => number,
  name: string,
): Reading | undefined {
  const examples: Partial<Record<Decimal, string>> = {};
  let hasThousands = false;
  const parseEither = (text: string): number => {
    const [point, comma] = DECIMALS.map((decimal) => parse(text, decimal));
    if (Number.isNaN(point) !== Number.isNaN(comma))
      examples[Number.isNaN(point) ? 'comma' : 'point'] ??= text;
    hasThousands ||= /[.,].*[.,]/.test(text) || Math.abs(point - comma) > 0;
    return Number.isNaN(point) ? comma : point;
  };
  const reading = readEach(tally, parseEither, tally.mostMisfits);
  const { point, comma } = examples;
  if (!reading.fitting || hasThousands || !point || !comma) return;
  const notice = doubtNotice({
    code: 'mixed-decimals',
    chosen: `In ${name}, both ${quoted(point)} and ${quoted(comma)} were read as decimals`,
    why: 'No cell uses either mark to part thousands',
    other: rereadFix('Read only those with a point', { columns: [{ name, decimal: 'point' }] }),
    isOpen: true,
    column: name,
  });
  return { ...reading, notices: [notice] };
}

export function readNumbers(tally: Tally, choice: ColumnChoice, hints: Hints): Reading {
  const { name } = choice;
  const { texts } = tally;
  const unit = choice.kind === 'numeric' ? sharedUnit(texts) : undefined;
  const hasSignsLast = showsSignsLast(texts);
  const isShare = isShareIn(choice, hints);
  const parse = (text: string, decimal: Decimal): number => {
    const value = parseNumber(unit && text.endsWith(unit) ? text.slice(0, -unit.length) : text, decimal);
    if (!Number.isNaN(value)) return isShare && /[%％]/.test(text) ? shifted(value, -2) : value;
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
  const mixed =
    isSettled || reading.fitting === tally.filled ? undefined : withEitherMark(tally, parse, name);
  if (mixed)
    return { ...mixed, notices: [...mixed.notices, ...signNotices(texts, mixed.values, choice, hints)] };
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
  if (reading.fitting) reading.notices.push(...signNotices(texts, reading.values, choice, hints));
  return reading;
}

const isGrouped = (text: string): boolean => text.indexOf('.') !== text.lastIndexOf('.');

/** The unit that follows the number in every text that is not a bare number, if there is one. */
export function sharedUnit(texts: readonly string[]): string | undefined {
  const isWorded = (text: string): boolean => /[^-\d.,]/.test(text);
  const unit = unitOf(texts.find(isWorded) ?? '');
  return unit && texts.every((text) => !isWorded(text) || unitOf(text) === unit) ? unit : undefined;
}
