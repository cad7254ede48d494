import { readPlainNumber } from '../../text/plain-number';
import type { SheetCells, Stored } from './sheet-cells';
import { type Attributes, escapedText, Malformed, MOST_TOKEN_BYTES } from './xml';

const [OPEN, CLOSE, SLASH, COLON, EQUALS, BANG, SPACE, POINT, QUOTE, APOSTROPHE, DOLLAR] = Array.from(
  '<>/:=! ."\'$',
  (character) => character.charCodeAt(0),
);
const [LOWER_R, LOWER_S, LOWER_T, LOWER_D, LOWER_N] = Array.from('rstdn', (letter) => letter.charCodeAt(0));
const ZERO = 48;
const UPPER_A = 65;

/** Names are told apart by a small number, so that none becomes a string. */
const nextHash = (hash: number, byte: number): number => (Math.imul(hash, 131) + byte) & 0x3fffffff;
const hashOf = (name: string): number => [...name].reduce((hash, c) => nextHash(hash, c.charCodeAt(0)), 0);
const [CELL, VALUE, FORMULA, TEXT, ROW, PHONETIC, INLINE, EXTENSIONS, DATA, MERGE, SHEET] =
  'c v f t row rPh is extLst sheetData mergeCell worksheet'.split(' ').map(hashOf);

const STORED: Record<string, Stored | undefined> = {
  n: 'number',
  s: 'shared',
  b: 'boolean',
  e: 'error',
  d: 'date',
};
const STORED_BY_BYTE = Array.from({ length: 128 }, (_, byte) => STORED[String.fromCharCode(byte)]);
const ATTRIBUTE = /(\w+)\s*=\s*["']([^"']*)/g;
const BATCH_BYTES = 2 ** 16;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Finds a worksheet's cells in its bytes as they are unpacked. A general XML parser takes several times as long. */
export class SheetScanner {
  private bytes = new Uint8Array(4 * BATCH_BYTES);
  private length = 0;
  private unscanned = 0;
  private place: 'before' | 'within' | 'after' = 'before';
  private row = -1;
  /** The element whose text is wanted, and the one whose contents are all passed over; or 0. */
  private reading = 0;
  private skipping = 0;

  constructor(private readonly cell: SheetCells) {}

  write(piece: Uint8Array): void {
    const { bytes, length } = this;
    if (length + piece.length >= bytes.length)
      (this.bytes = new Uint8Array(2 * (length + piece.length))).set(bytes.subarray(0, length));
    this.bytes.set(piece, length);
    this.length += piece.length;
    if ((this.unscanned += piece.length) >= BATCH_BYTES) this.scanBatch();
  }

  end(): void {
    if (this.bytes.subarray(0, this.length).findLast((byte) => byte > SPACE) === CLOSE)
      this.write(Uint8Array.of(OPEN));
    this.scanBatch();
    if (this.place !== 'after') throw new Malformed();
  }

  /** Every tag and text before the last "<" is whole. The rest waits for more. */
  private scanBatch(): void {
    const { bytes, length } = this;
    const done = this.scan(Math.max(0, bytes.subarray(0, length).lastIndexOf(OPEN)));
    bytes.copyWithin(0, done, length);
    this.length -= done;
    this.unscanned = 0;
    if (this.length > MOST_TOKEN_BYTES) throw new Malformed();
  }

  private scan(end: number): number {
    const { bytes, cell } = this;
    const words = new DataView(bytes.buffer);
    let at = 0;
    while (at < end) {
      if (bytes[at] !== OPEN) {
        const start = at;
        while (bytes[at] !== OPEN) at++;
        if (this.reading) this.addText(this.textOf(start, at));
        continue;
      }
      if (bytes[at + 1] === BANG) {
        const next = this.passSection(at, end);
        if (next < 0) return at;
        at = next;
        continue;
      }
      const closes = bytes[++at] === SLASH;
      if (closes) at++;
      let name = 0;
      for (
        let byte = bytes[at];
        byte > SPACE && byte !== CLOSE && byte !== SLASH && at < end;
        byte = bytes[++at]
      )
        name = byte === COLON ? 0 : nextHash(name, byte);
      const isInData = this.place === 'within' && !this.skipping;
      const start = at;
      if (bytes[at] !== CLOSE)
        at = this.passAttributes(at, end, isInData && (name === CELL || name === ROW) ? name : 0);
      else if (!closes && isInData && (name === CELL || name === ROW)) this.passAttributes(at, end, name);
      const isEmpty = bytes[at++ - 1] === SLASH;
      if (!isInData) this.passOutside(name, closes, isEmpty, start, at);
      else if (closes || isEmpty) {
        this.reading = 0;
        if (name === CELL) cell.finish();
        else if (name === DATA) this.place = 'after';
        else if (name === FORMULA && isEmpty)
          cell.formula = { text: '', attributes: this.attributesOf(start, at) };
      } else if (name === VALUE) {
        const isNumeric = cell.stored === 'number' || cell.stored === 'shared';
        const after = isNumeric ? readPlainNumber(bytes, words, at, POINT, cell.number, 0) : -1;
        // The byte after a last "<" may not have come yet.
        cell.hasNumber = after >= 0 && after < end && bytes[after] === OPEN && bytes[after + 1] === SLASH;
        if (cell.hasNumber) at = after;
        else this.reading = VALUE;
      } else if (name !== CELL) this.openInData(name, start, at);
    }
    return at;
  }

  private openInData(name: number, start: number, end: number): void {
    if (name === FORMULA) this.cell.formula = { text: '', attributes: this.attributesOf(start, end) };
    if (name === FORMULA || name === TEXT) this.reading = name;
    else if (name === PHONETIC || name === EXTENSIONS) this.skipping = name;
    else if (name === INLINE) {
      this.cell.stored = 'text';
      this.cell.text = '';
    }
  }

  private passOutside(name: number, closes: boolean, isEmpty: boolean, start: number, end: number): void {
    if (this.skipping) {
      if (closes && name === this.skipping) this.skipping = 0;
    } else if (name === MERGE && !closes) this.cell.addMerge(this.attributesOf(start, end).ref);
    else if (name === DATA && !closes) this.place = isEmpty ? 'after' : 'within';
    else if (name === SHEET && (closes || isEmpty)) this.place = 'after';
  }

  /** Returns where the tag's ">" is. Notes the attributes of `name`, if that is a row or a cell. */
  private passAttributes(start: number, end: number, name: number): number {
    const { bytes, cell } = this;
    if (name === ROW) {
      this.row++;
      cell.c = -1;
    } else if (name === CELL) {
      cell.r = this.row;
      cell.c++;
    }
    let [letter, letters] = [0, 0];
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte === CLOSE) return at;
      if (byte === QUOTE || byte === APOSTROPHE) {
        const first = ++at;
        while (at < end && bytes[at] !== byte) at++;
        if (name && letters === 1) this.noteAttribute(name, letter, first, at);
        letters = 0;
      } else if (byte === OPEN) break;
      else if (byte > SPACE && byte !== EQUALS) {
        letter = byte;
        letters++;
      }
    }
    throw new Malformed();
  }

  private noteAttribute(name: number, letter: number, start: number, end: number): void {
    const { bytes, cell } = this;
    if (letter === LOWER_T && name === CELL) {
      const first = bytes[start];
      const isShort = end - start === 1 || first === LOWER_D || first === LOWER_N;
      if (end > start) cell.stored = (isShort && STORED_BY_BYTE[first]) || 'text';
      return;
    }
    if (letter !== LOWER_R && (letter !== LOWER_S || name === ROW)) return;
    let column = 0;
    let number = 0;
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if ((byte - ZERO) >>> 0 < 10) number = 10 * number + byte - ZERO;
      else if (((byte & ~SPACE) - UPPER_A) >>> 0 < 26) column = 26 * column + (byte & 31);
      else if (byte !== DOLLAR && byte > SPACE) throw new Malformed();
    }
    if (letter === LOWER_S) cell.style = number;
    else if (name === ROW) this.row = number - 1;
    else {
      if (column) cell.c = column - 1;
      if (number) cell.r = number - 1;
    }
  }

  /** Returns where a comment, CDATA section or declaration ends, or −1 if that is yet to come. */
  private passSection(start: number, end: number): number {
    const { bytes } = this;
    const mark = bytes[start + 2];
    const isData = mark === '['.charCodeAt(0);
    const ending = isData ? ']'.charCodeAt(0) : mark === '-'.charCodeAt(0) ? mark : 0;
    for (let at = start + 2; at < end; at++) {
      if (bytes[at] !== CLOSE || (ending && (bytes[at - 1] !== ending || bytes[at - 2] !== ending))) continue;
      if (isData && this.reading) this.addText(escapedText(this.textOf(start + '<![CDATA['.length, at - 2)));
      return at + 1;
    }
    return -1;
  }

  private addText(xml: string): void {
    const { cell } = this;
    if (this.reading === FORMULA && cell.formula) cell.formula.text += xml;
    else cell.text += xml;
  }

  private attributesOf(start: number, end: number): Attributes {
    const attributes: Attributes = {};
    if (end - start > 2)
      for (const [, name, value] of this.textOf(start, end).matchAll(ATTRIBUTE)) attributes[name] = value;
    return attributes;
  }

  /** The decoder is slow to start, so short ASCII is spelled out here. */
  private textOf(start: number, end: number): string {
    const { bytes } = this;
    let text = '';
    let at = start;
    if (end - start < 13) for (; at < end && bytes[at] < 128; at++) text += String.fromCharCode(bytes[at]);
    return at === end ? text : decoder.decode(bytes.subarray(start, end));
  }
}
