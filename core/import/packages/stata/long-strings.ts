import { InputError } from '../../../notice/notice';
import { countText } from '../../../notice/phrases';
import { checkpoint } from '../../../runtime/host';
import { MOST_TEXTS } from '../../limits';
import { type Cursor, damaged } from '../cursor';
import type { Texts } from '../frame';
import { type Decode, terminated } from '../texts';

/** A strL is stored once, under the variable and row where it first occurs. Cells refer to it by those two. */
export type LongStrings = Map<number, Uint8Array>;

const keyOf = (variable: number, row: number): number => (variable < 2 ** 16 ? row * 2 ** 16 + variable : -1);

export function readLongStrings(cursor: Cursor, release: number): LongStrings {
  const strings: LongStrings = new Map();
  while (cursor.isAt('GSO')) {
    cursor.skip(3);
    const key = keyOf(cursor.uint32(), release === 117 ? cursor.uint32() : cursor.int64());
    cursor.skip(1);
    strings.set(key, cursor.take(cursor.uint32()));
    if (strings.size % 2 ** 16 === 0) checkpoint();
    if (strings.size > MOST_TEXTS)
      throw new InputError(`The file has more than the limit of ${countText(MOST_TEXTS)} long texts.`);
  }
  return strings;
}

function unsigned({ bytes, isLittleEndian }: Cursor, start: number, length: number): number {
  let value = 0;
  for (let i = 0; i < length; i++) value = 256 * value + bytes[start + (isLittleEndian ? length - 1 - i : i)];
  return value;
}

export interface References {
  data: Cursor;
  offset: number;
  rowBytes: number;
  rowCount: number;
}

/** `split` is how many of a reference's eight bytes number the variable. */
function resolved(
  { data, offset, rowBytes, rowCount }: References,
  strings: LongStrings,
  decode: Decode,
  split: number,
): Texts | undefined {
  const texts = [''];
  const codes = new Int32Array(rowCount);
  const codeOf = new Map([[keyOf(0, 0), 0]]);
  for (let row = 0, at = offset; row < rowCount; row++, at += rowBytes) {
    const key = keyOf(unsigned(data, at, split), unsigned(data, at + split, 8 - split));
    if (!codeOf.has(key)) {
      const bytes = strings.get(key);
      if (!bytes) return;
      codeOf.set(key, texts.push(decode(terminated(bytes))) - 1);
    }
    codes[row] = codeOf.get(key) ?? 0;
  }
  return { texts, codes };
}

export function longStringColumn(
  references: References,
  strings: LongStrings,
  decode: Decode,
  release: number,
): Texts {
  // haven splits the references of format 119 as those of 118 are.
  for (const split of release === 117 ? [4] : release === 118 ? [2] : [3, 2]) {
    const texts = resolved(references, strings, decode, split);
    if (texts) return texts;
  }
  return damaged('it refers to a text that it lacks');
}
