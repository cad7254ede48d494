import type { Notice } from '../../notice/notice';
import type { Extent, NumberColumn } from '../../table/table';
import type { Hints } from '../hints';
import { type Grounds, kindNotice } from '../kind-doubt';
import type { Tally } from '../readings';
import { quoted } from '../spelling/words';
import { DECISIVE, hasWord, isFarLess } from './weigh';

/** Whether texts that could be numbers are labels instead. */
export interface LabelVerdict {
  areLabels: boolean;
  doubt: Grounds;
}

const CODE_NAMES = 'zip|zip ?code|post(al)? ?code|plz|postleitzahl|cp|cap|fips|code|id|sku|phone';
const AMOUNT_NAMES =
  'weight|mass|height|length|size|volume|price|cost|amount|income|salary|wage|rent|sales|revenue|yield|count|score|distance';
/** A slip of the hand is in no more than this share of the cells. */
const MOST_STRAY = 0.05;

export const isPadded = (text: string): boolean => text[0] === '0' && /^0\d\d+$/.test(text);

export const mayBeIdentifiers = (extent?: Extent): boolean =>
  !!extent && extent.min >= 1e14 && extent.max > Number.MAX_SAFE_INTEGER && extent.max < 1e24;

/** For long numbers that were stored as numbers, or written with exponents. */
export function identifierNotices({ name, kind, extent }: NumberColumn): Notice[] {
  if (kind !== 'numeric' || !mayBeIdentifiers(extent)) return [];
  const why = 'They have more than 15 digits, so if they are identifiers their last digits are lost';
  return [kindNotice(name, kind, 'categorical', { code: 'long-numbers', why, isOpen: true })];
}

function longVerdict(texts: readonly string[]): LabelVerdict | undefined {
  if (!texts.every((text) => !text || (text.length > 14 && text.length < 25))) return;
  const long = texts.find((text) => !Number.isSafeInteger(Number(text)));
  if (!long) return;
  const why = `As a number, ${quoted(long)} would lose some of its digits`;
  return { areLabels: true, doubt: { code: 'codes', why, isOpen: false } };
}

/** Whole numbers with leading zeros are codes, unless the zeros are a slip, or pad amounts that dip below 100 or 1000. */
function paddedVerdict(name: string, { texts, counts, filled }: Tally): LabelVerdict | undefined {
  const example = texts.find(isPadded);
  if (!example) return;
  let padded = 0;
  let isOneWidth = true;
  let isRepeated = false;
  let low = Infinity;
  let high = 0;
  texts.forEach((text, code) => {
    if (!text) return;
    isOneWidth &&= text.length === example.length;
    low = Math.min(low, Number(text));
    high = Math.max(high, Number(text));
    if (!isPadded(text)) return;
    padded += counts[code];
    isRepeated ||= counts[code] > 1;
  });
  const isFew = filled - padded >= (padded === 1 ? 2 : DECISIVE * padded);
  const isSlip = isFew && padded <= Math.max(1, MOST_STRAY * filled) && !(isOneWidth && isRepeated);
  const isDip = isFew && example.length < 5 && !isFarLess(low, high);
  const isCodeWidth = isOneWidth && example.length > 3 && !hasWord(name, AMOUNT_NAMES);
  if (hasWord(name, CODE_NAMES) || !(isDip || (isSlip && !isCodeWidth))) {
    const why = `As a number, ${quoted(example)} would lose its leading zero`;
    return { areLabels: true, doubt: { code: 'codes', why, isOpen: false } };
  }
  const why = `${quoted(example)} has a leading zero, but the other cells are plain numbers`;
  return { areLabels: false, doubt: { code: 'leading-zero', why, isOpen: false } };
}

export const mayBeLists = (texts: readonly string[]): boolean =>
  texts.every((text) => !text || /^[1-9]\d?(, ?[1-9]\d?)*$/.test(text)) &&
  texts.some((text) => text.includes(','));

/** Answers such as "1,3" to a question with several choices: the same few numbers stand before and after the commas. */
function listVerdict({ texts }: Tally, { isPointShown, leansToComma }: Hints): LabelVerdict | undefined {
  if (!mayBeLists(texts)) return;
  const lists = texts.filter(Boolean).map((text) => text.split(',').map(Number));
  if (lists.some((list) => new Set(list).size < list.length)) return;
  const leading = new Set(lists.map(([first]) => first));
  const following = [...new Set(lists.flatMap((list) => list.slice(1)))];
  const unseen = following.filter((choice) => !leading.has(choice)).length;
  const areShared = lists.length >= DECISIVE && 2 * unseen <= following.length;
  const isShown = lists.some((list) => list.length > 2) || (areShared && isPointShown);
  const areInOrder = lists.every(([first, second = Infinity]) => first < second);
  if (!isShown && !(areShared && !unseen && areInOrder && !leansToComma)) return;
  const example = texts.find((text) => text.includes(',')) ?? '';
  const why = `Cells such as ${quoted(example)} look like lists of choices`;
  return { areLabels: true, doubt: { code: 'lists', why, isOpen: !isShown } };
}

export function labelVerdict(name: string, tally: Tally, hints: Hints): LabelVerdict | undefined {
  const areWhole = tally.texts.every((text) => /^\d*$/.test(text));
  const long = areWhole ? longVerdict(tally.texts) : undefined;
  if (long || hints.precedent?.kind === 'numeric') return long;
  return areWhole ? paddedVerdict(name, tally) : listVerdict(tally, hints);
}
