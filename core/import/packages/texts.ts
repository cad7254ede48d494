import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import isUtf8 from 'isutf8';
import { InputError } from '../../notice/notice';
import { checkTextCount } from '../limits';
import { HashSlots, hashOf } from '../hash-slots';
import type { Texts } from './frame';

export type Decode = (bytes: Uint8Array) => string;

export const isEncoding = (name: string): boolean => !['replacement', null].includes(normalizeEncoding(name));

/** With no encoding, a text is UTF-8 if it can be, and otherwise Windows-1252. */
export function decoderFor(encoding?: string): Decode {
  if (encoding && !isEncoding(encoding)) throw new InputError(`There is no text encoding named ${encoding}.`);
  const usual = new TextDecoder(encoding || 'utf-8');
  const western = new TextDecoder('windows-1252');
  return (bytes) => (encoding || isUtf8(bytes) ? usual : western).decode(bytes);
}

/** The bytes before the first zero. */
export function terminated(bytes: Uint8Array): Uint8Array {
  const end = bytes.indexOf(0);
  return end < 0 ? bytes : bytes.subarray(0, end);
}

/** Builds a column of text from fields of bytes, so that a repeated text is decoded only once. */
export class TextGatherer implements Texts {
  readonly texts = [''];
  readonly codes: Int32Array;
  private readonly slots = new HashSlots();
  /** Each distinct field's bytes, one after another, and where each ends. */
  private kept = new Uint8Array(64);
  private readonly ends = [0];

  constructor(
    rowCount: number,
    private readonly decode: Decode,
  ) {
    this.codes = new Int32Array(rowCount);
  }

  /** The field stops at its first zero byte, and loses its padding. `bytes` may be reused afterwards. */
  set(row: number, bytes: Uint8Array, start: number, end: number): void {
    let stop = start;
    for (let at = start; at < end && bytes[at] !== 0; at++) if (bytes[at] !== 32) stop = at + 1;
    this.codes[row] = stop > start ? this.codeOf(bytes, start, stop) : 0;
  }

  private codeOf(bytes: Uint8Array, start: number, end: number): number {
    const { slots, ends, kept } = this;
    const hash = hashOf(0, bytes, start, end);
    for (let entry = slots.find(hash); entry >= 0; entry = slots.findNext(hash)) {
      const shift = ends[entry] - start;
      if (ends[entry + 1] !== end + shift) continue;
      let at = start;
      while (at < end && bytes[at] === kept[at + shift]) at++;
      if (at === end) return entry + 1;
    }
    checkTextCount(ends.length);
    const field = bytes.subarray(start, end);
    const used = ends[ends.length - 1];
    if (used + field.length > kept.length) {
      this.kept = new Uint8Array(2 * used + field.length);
      this.kept.set(kept.subarray(0, used));
    }
    this.kept.set(field, used);
    ends.push(used + field.length);
    this.texts.push(this.decode(field));
    return slots.add(hash) + 1;
  }
}
