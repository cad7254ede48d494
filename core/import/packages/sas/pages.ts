import { Cursor, damaged } from '../cursor';

const SIGNATURE = `${'\0'.repeat(12)}\xC2\xEA\x81\x60\xB3\x14\x11\xCF\xBD\x92\x08\0\x09\xC7\x31\x8C\x18\x1F\x10\x11`;

/** A sas7bdat file is a header and then pages of one size. Its layout follows the vignette of R's package sas7bdat. */
export interface Book {
  file: Cursor;
  /** The bytes in an offset or a count: 4 or 8. */
  word: number;
  headerLength: number;
  pageLength: number;
  pageCount: number;
  encodingCode: number;
  /** Stat/Transfer, which gives its release as 8.0000M0 or 9.0000M0, does not always align rows as SAS does. */
  mayBeUnaligned: boolean;
}

export interface Page {
  cursor: Cursor;
  /** An index has neither subheaders nor rows. An amendment holds later changes to the columns' descriptions. */
  kind: 'meta' | 'data' | 'mix' | 'amendment' | 'index';
  hasDeletedRows: boolean;
  pointerCount: number;
  /** The rows that follow the pointers, deleted ones included. */
  rowCount: number;
}

export interface Pointer {
  offset: number;
  length: number;
  /** A sum of flags: 1 the bytes are not in use, 2 the row has moved, 4 it is compressed. */
  state: number;
  isVariable: boolean;
}

export const wordAt = ({ word }: Book, cursor: Cursor, position: number): number =>
  word === 8 ? cursor.seek(position).int64() : cursor.seek(position).int32();

export function bookOf(bytes: Uint8Array): Book {
  const file = new Cursor(bytes, bytes[37] === 1);
  if (!file.isAt(SIGNATURE)) damaged('it lacks the mark of a data set, as one that is encrypted may');
  const word = bytes[32] === 0x33 ? 8 : 4;
  const shift = bytes[35] === 0x33 ? 4 : 0;
  const headerLength = file.seek(196 + shift).uint32();
  const pageLength = file.uint32();
  const pageCount = word === 8 ? file.int64() : file.int32();
  file.skip(8);
  const mayBeUnaligned = /^[89]\.0000M0/.test(file.ascii(8));
  if (Math.min(headerLength, pageLength) < 512) damaged('it states an impossible size');
  file.seek(headerLength).fitting(pageCount, pageLength);
  return { file, word, headerLength, pageLength, pageCount, encodingCode: bytes[70], mayBeUnaligned };
}

const KINDS: Partial<Record<number, Page['kind']>> = { 0: 'meta', 1: 'data', 2: 'mix', 4: 'amendment' };

export function pageAt(book: Book, index: number): Page {
  const { file, word, headerLength, pageLength } = book;
  const cursor = file.seek(headerLength + index * pageLength).part(pageLength);
  const type = cursor.seek(4 * word).uint16();
  const kind = type & 0x9000 ? 'index' : (KINDS[(type >> 8) & 15] ?? 'meta');
  const blockCount = cursor.uint16();
  const pointerCount = kind === 'index' || kind === 'data' ? 0 : cursor.uint16();
  const rowCount = kind === 'data' || kind === 'mix' ? Math.max(0, blockCount - pointerCount) : 0;
  return { cursor, kind, hasDeletedRows: !!(type & 0x80), pointerCount, rowCount };
}

export const pointerStart = ({ word }: Book, index: number): number => 4 * word + 8 + 3 * word * index;

export function pointerAt(book: Book, { cursor }: Page, index: number): Pointer {
  const start = pointerStart(book, index);
  const offset = wordAt(book, cursor, start);
  const length = wordAt(book, cursor, start + book.word);
  return { offset, length, state: cursor.uint8(), isVariable: cursor.uint8() === 1 };
}
