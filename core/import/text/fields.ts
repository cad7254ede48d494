import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import isUtf8 from 'isutf8';
import type { Delimiter } from '../settings';

export const LF = 10;
export const CR = 13;
const TAB = 9;
const SPACE = 32;
export const QUOTE = 34;
const APOSTROPHE = 39;
const BACKSLASH = 92;

export const SEPARATORS: Record<Delimiter, string> = {
  tab: '\t',
  semicolon: ';',
  comma: ',',
  bar: '|',
  whitespace: ' \t',
  none: '',
};

/** Finds fields in bytes whose last is a line end. After `next`, the field is from `start` to `end`. */
export class FieldFinder {
  start = 0;
  end = 0;
  isQuoted = false;
  /** Whether quotes may hold line ends, and whether the latest ones did. */
  joinsLines = true;
  spansLines = false;
  /** A quote was still open where the bytes end. */
  ranOut = false;
  /** 1 for the bytes that end a field. */
  readonly stops = new Uint8Array(256);
  private readonly padding = new Uint8Array(256);
  readonly isSpaced: boolean;

  constructor(
    private readonly bytes: Uint8Array,
    delimiter: Delimiter,
  ) {
    this.isSpaced = delimiter === 'whitespace';
    for (const character of `\r\n${SEPARATORS[delimiter]}`) this.stops[character.charCodeAt(0)] = 1;
    this.padding[SPACE] = 1;
    this.padding[TAB] = delimiter === 'tab' ? 0 : 1;
  }

  skipPadding(from: number): number {
    let at = from;
    while (this.padding[this.bytes[at]] === 1) at++;
    return at;
  }

  /** Returns the position of the separator or line end that follows the field. */
  next(from: number): number {
    const { bytes, stops, padding } = this;
    const start = this.skipPadding(from);
    const opens = bytes[start] === QUOTE || (this.isSpaced && bytes[start] === APOSTROPHE);
    let stop = opens ? this.closeQuote(start) : -1;
    this.isQuoted = stop >= 0;
    if (stop < 0) {
      for (stop = start; stops[bytes[stop]] === 0;) stop++;
      this.end = stop;
    }
    this.start = this.isQuoted ? start + 1 : start;
    while (this.start < this.end && padding[bytes[this.start]] === 1) this.start++;
    while (this.start < this.end && padding[bytes[this.end - 1]] === 1) this.end--;
    return stop;
  }

  /** −1 unless a closing quote ends the field, so that a stray quote is text and swallows no rows. */
  private closeQuote(open: number): number {
    const { bytes, stops } = this;
    const quote = bytes[open];
    let isWithinEscaped = false;
    this.spansLines = false;
    for (let at = open + 1; at < bytes.length; at++) {
      if (bytes[at] > quote) continue;
      if (bytes[at] === LF || bytes[at] === CR) {
        if (quote === APOSTROPHE || !this.joinsLines) return -1;
        this.spansLines = true;
      }
      if (bytes[at] !== quote) continue;
      this.end = at;
      const stop = this.isSpaced ? at + 1 : this.skipPadding(at + 1);
      // R writes a quote inside quotes as \", and these come in pairs.
      const isEscaped = bytes[at - 1] === BACKSLASH;
      if (isEscaped && isWithinEscaped) isWithinEscaped = false;
      else if (bytes[at + 1] === quote) at++;
      else if (stops[bytes[stop]] === 1) return stop;
      else if (isEscaped) isWithinEscaped = true;
      else return -1;
    }
    this.ranOut = true;
    return -1;
  }

  /** From the byte that ended a field to the start of the next, or to −1 − the start of the next record. */
  advance(stop: number): number {
    const { bytes } = this;
    const at = this.isSpaced ? this.skipPadding(stop) : stop;
    const byte = bytes[at];
    if (byte === LF) return -2 - at;
    if (byte === CR) return bytes[at + 1] === LF ? -3 - at : -2 - at;
    return this.isSpaced ? at : at + 1;
  }
}

function joinedSize(spans: Int32Array): number {
  let size = 0;
  for (let i = 0; i < spans.length; i += 3) size += spans[i + 1] - spans[i] + 1;
  return size;
}

/** Returns how much of `joined` it used. */
function joinFields(bytes: Uint8Array, spans: Int32Array, joined: Uint8Array): number {
  let size = 0;
  for (let i = 0; i < spans.length; i += 3, size++)
    for (let at = spans[i], end = spans[i + 1]; at < end; at++) {
      // Inside quotes, "" and \" are one quote.
      if (at + 1 < end && bytes[at + 1] === QUOTE && spans[i + 2] === 1) {
        const isDoubled = at + 2 < end && bytes[at + 2] === QUOTE;
        if (bytes[at] === QUOTE || (bytes[at] === BACKSLASH && !isDoubled)) at++;
      }
      if (bytes[at] !== 0) joined[size++] = bytes[at];
    }
  return size;
}

/** Fields as one text with a zero character after each, from a list of start, end and 1 if quoted. */
export function decodeFields(bytes: Uint8Array, list: ArrayLike<number>): string {
  const spans = new Int32Array(list);
  const joined = new Uint8Array(joinedSize(spans));
  const size = joinFields(bytes, spans, joined);
  return legacyHookDecode(joined.subarray(0, size), isUtf8(joined) ? 'utf-8' : 'windows-1252');
}

export interface Records {
  rows: string[][];
  /** Where each row begins, and then where the last one ends. */
  starts: number[];
}

/** The first `most` records, empty ones included. The last byte must be a line end. */
export function splitRecords(
  bytes: Uint8Array,
  delimiter: Delimiter,
  most = Infinity,
  joinsLines = true,
): Records {
  const finder = new FieldFinder(bytes, delimiter);
  finder.joinsLines = joinsLines;
  const spans: number[] = [];
  const firsts = [0];
  const starts = [0];
  for (let at = 0; at < bytes.length && starts.length <= most;) {
    do {
      at = finder.advance(finder.next(at));
      spans.push(finder.start, finder.end, Number(finder.isQuoted));
    } while (at >= 0);
    starts.push((at = -1 - at));
    firsts.push(spans.length / 3);
  }
  const texts = decodeFields(bytes, spans).split('\0');
  return { rows: firsts.slice(1).map((end, row) => texts.slice(firsts[row], end)), starts };
}
