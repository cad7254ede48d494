import type { PlannedFactor } from '../../core/design/experiment/request';
import type { Spelling } from '../../core/import/settings';
import { readNumber, spellingOfTexts, writeNumber } from '../../core/import/spelling/typed';
import { InputError } from '../../core/notice/notice';

/** A row of the dialog. `levels` is a general factorial's list, in place of a low and a high. */
export interface TypedFactor extends Record<'name' | 'low' | 'high' | 'levels', string> {
  isText: boolean;
}

/** I is passed over, since it stands for the identity in a defining relation. */
export const LETTERS = 'ABCDEFGHJKLMNOP';

export const freshFactor = (others: readonly TypedFactor[]): TypedFactor => ({
  name: [...LETTERS].find((letter) => others.every(({ name }) => name !== letter)) ?? '',
  isText: false,
  low: '-1',
  high: '1',
  levels: '1, 2, 3',
});

/** Semicolons, where there are any, leave commas free to be decimal marks. */
export const listed = (text: string): string[] =>
  text
    .split(text.includes(';') ? ';' : ',')
    .map((part) => part.trim())
    .filter(Boolean);

/** The reverse of `listed`. */
export const listing = (texts: readonly string[]): string =>
  texts.join(texts.some((text) => text.includes(',')) ? '; ' : ', ');

/** The reverse of `plannedFactor`. */
export function typedFactor({ name, levels }: PlannedFactor, spelling: Spelling): TypedFactor {
  const texts = levels.map((level) => (typeof level === 'number' ? writeNumber(level, spelling) : level));
  const isText = typeof levels[0] === 'string';
  return { name, isText, low: texts[0], high: texts[texts.length - 1], levels: listing(texts) };
}

export function plannedFactor(typed: TypedFactor, isGeneral: boolean, spelling: Spelling): PlannedFactor {
  const { name } = typed;
  const texts = isGeneral ? listed(typed.levels) : [typed.low, typed.high].filter((text) => text.trim());
  if (typed.isText) return { name, levels: texts };
  const levels = texts.map((text) => readNumber(text, spellingOfTexts(texts, spelling)));
  const bad = levels.findIndex((level) => !Number.isFinite(level));
  if (bad >= 0)
    throw new InputError(`“${texts[bad]}” is not a number. Correct it, or make ${name} a text factor.`);
  return { name, levels };
}
