import { MOST_ROWS } from '../../limits';
import { damaged } from '../cursor';
import type { RObject } from './objects';

/** A compact sequence can claim any length, so no attribute is expanded beyond what a table could use. */
const fitting = (object?: RObject): RObject | undefined =>
  object && object.length > MOST_ROWS ? damaged('it states an impossible size') : object;

export function wordsOf(object?: RObject): string[] {
  const { texts = [], codes = [] } = fitting(object)?.texts?.() ?? {};
  return Array.from(codes, (code) => texts[code]);
}

export const numbersOf = (object?: RObject): number[] => Array.from(fitting(object)?.numbers?.() ?? []);

export const valuesOf = (object?: RObject): (string | number)[] =>
  object?.texts ? wordsOf(object) : numbersOf(object);

export const wordOf = (object: RObject, name: string): string | undefined =>
  wordsOf(object.attribute(name)).at(0);

/** An S4 class that extends an older one names that in .S3Class. */
export const classesOf = (object: RObject): string[] =>
  ['class', '.S3Class'].flatMap((name) => wordsOf(object.attribute(name)));

export const isFrame = (object: RObject): boolean =>
  !!object.items && classesOf(object).includes('data.frame');
