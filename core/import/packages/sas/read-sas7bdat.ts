import type { Notice } from '../../../notice/notice';
import { Cursor, damaged } from '../cursor';
import type { Reader } from '../frame';
import { decoderFor } from '../texts';
import { describe, type Description } from './description';
import { encodingOf, isKnownEncoding } from './encodings';
import { type Book, bookOf, type Page, pageAt, type Pointer, pointerAt, pointerStart, wordAt } from './pages';
import { type NumberAt, RowGatherer } from './variables';

/** The states of a pointer. A row that outgrew its page leaves a forward to where it is now. */
const [PLAIN, MOVED, FORWARD, COMPRESSED] = [0, 2, 3, 4];

/** Hears of each row that is not deleted. `packedLength` is 0 unless it is compressed. */
type Visit = (page: Cursor, start: number, packedLength: number) => void;

function numberReader(isLittleEndian: boolean): NumberAt {
  const whole = new DataView(new ArrayBuffer(8));
  return (view, position, width) => {
    if (width < 8) {
      whole.setFloat64(0, 0);
      for (let i = 0; i < width; i++)
        whole.setUint8(isLittleEndian ? 8 - width + i : i, view.getUint8(position + i));
    }
    const value = width < 8 ? whole.getFloat64(0, isLittleEndian) : view.getFloat64(position, isLittleEndian);
    // The missing values . and .A to .Z are NaNs with different bits.
    return Number.isNaN(value) ? NaN : value;
  };
}

function visitPacked(book: Book, page: Page, { rowLength }: Description, visit: Visit): void {
  const { cursor, rowCount } = page;
  let start = pointerStart(book, page.pointerCount);
  if (start % 8 && (!book.mayBeUnaligned || [0, 0x20202020].includes(cursor.seek(start).int32()))) start += 4;
  const length = rowLength * cursor.seek(start).fitting(rowCount, rowLength);
  // A bit for each row follows the rows and the page's unused bytes.
  const deleted = page.hasDeletedRows
    ? cursor.seek(start + length + wordAt(book, cursor, 3 * book.word)).take(Math.ceil(rowCount / 8))
    : undefined;
  for (let row = 0; row < rowCount; row++)
    if (!deleted || !(deleted[row >> 3] & (0x80 >> (row & 7)))) visit(cursor, start + row * rowLength, 0);
}

function visitPointed({ cursor }: Page, pointer: Pointer, { rowLength }: Description, visit: Visit): void {
  const { offset, length, state } = pointer;
  cursor.seek(offset).fitting(length);
  if (state & COMPRESSED ? !length : length !== rowLength) damaged('a row has the wrong length');
  visit(cursor, offset, state & COMPRESSED ? length : 0);
}

/** A forward holds the number of a page and of a pointer on it, each counted from 1. */
function forwarded(book: Book, { offset, length }: Pointer): [Page, Pointer] {
  const page = pageAt(book, offset - 1);
  const pointer =
    offset > 0 && length > 0 && length <= page.pointerCount && pointerAt(book, page, length - 1);
  return pointer && (pointer.state & ~COMPRESSED) === MOVED
    ? [page, pointer]
    : damaged('a row that was moved is lost');
}

function visitRows(book: Book, description: Description, visit: Visit): void {
  for (let index = 0; index < book.pageCount; index++) {
    const page = pageAt(book, index);
    for (let i = 0; i < page.pointerCount; i++) {
      const pointer = pointerAt(book, page, i);
      const { state, length } = pointer;
      if (state === FORWARD) visitPointed(...forwarded(book, pointer), description, visit);
      else if (state === COMPRESSED ? length : state === PLAIN && description.isPlainRow(page, pointer))
        visitPointed(page, pointer, description, visit);
    }
    if (page.rowCount) visitPacked(book, page, description, visit);
  }
}

const UNKNOWN_ENCODING: Notice = {
  code: 'encoding',
  message: 'The file’s text encoding is not one that is known here, so letters beyond A to Z may be wrong.',
};

export const readSas7bdat: Reader = (bytes, { encoding }) => {
  const book = bookOf(bytes);
  const decode = decoderFor(encoding ?? encodingOf(book.encodingCode));
  const description = describe(book, decode);
  const { variables, rowCount, rowLength, expand } = description;
  let count = 0;
  visitRows(book, description, () => count++);
  if (count !== rowCount) damaged('it does not hold the rows that it states, or they are encrypted');
  const rows = new RowGatherer(variables, rowCount, decode, numberReader(book.file.isLittleEndian));
  const expanded = new Cursor(new Uint8Array(rowLength));
  visitRows(book, description, (page, start, packedLength) => {
    if (!packedLength) return rows.add(page, start);
    if (!expand?.(page.bytes, start, start + packedLength, expanded.bytes))
      damaged('a row cannot be unpacked, or is encrypted');
    rows.add(expanded, 0);
  });
  const notices = encoding || isKnownEncoding(book.encodingCode) ? [] : [UNKNOWN_ENCODING];
  return [{ rowCount, columns: rows.columns, notices }];
};
