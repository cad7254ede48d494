import { type Cursor, damaged } from '../cursor';
import { checkFrame } from '../frame';
import { type Decode, terminated } from '../texts';
import { type Expand, expandRoss, expandRuns } from './expand';
import { type Book, type Page, pageAt, type Pointer, pointerAt, wordAt } from './pages';
import { checkVariables, type Variable } from './variables';

const SIGNATURES = { rows: -0x8080809, columns: -0x909090a, text: -3, names: -1, places: -4, format: -1026 };
/** Subheaders that say nothing which is needed here. */
const OTHER_SIGNATURES = [-1024, -2, -5, -6, -7];
const KNOWN = new Set([...Object.values(SIGNATURES), ...OTHER_SIGNATURES]);

const UNREADABLE = 'its pages cannot be read, as is also so when a data set is encrypted';

export interface Description {
  variables: Variable[];
  rowLength: number;
  /** Without the deleted ones. */
  rowCount: number;
  /** For a compressed file, which keeps each row in a subheader. */
  expand?: Expand;
  /** Tells a row that did not shrink, and so is kept as it is, from a subheader. */
  isPlainRow(page: Page, pointer: Pointer): boolean;
}

/** Of the two halves of a 64-bit signature, one may be only its sign. */
function signatureOf({ word }: Book, subheader: Cursor): number {
  if (subheader.bytes.length < word) return 0;
  const first = subheader.seek(0).int32();
  return word === 8 && !subheader.isLittleEndian && (first === 0 || first === -1) ? subheader.int32() : first;
}

/** The entries of a subheader that lists the columns, between its own head and tail. */
function entriesOf({ word }: Book, subheaders: Cursor[], size: number, count: number): Cursor[] {
  const entries: Cursor[] = [];
  for (const subheader of subheaders)
    for (subheader.seek(word + 8); subheader.remaining >= size + word + 4 && entries.length <= count;)
      entries.push(subheader.part(size));
  return entries.length === count ? entries : damaged('its columns are not all described');
}

function variablesOf(
  book: Book,
  found: (signature: number) => Cursor[],
  count: number,
  decode: Decode,
): Variable[] {
  const { word } = book;
  const blocks = found(SIGNATURES.text);
  /** A text is given by its block, its offset and its length. */
  const textAt = (reference: Cursor): string => {
    const [block, offset, length] = [reference.uint16(), reference.uint16(), reference.uint16()];
    if (!length) return '';
    const bytes = (blocks[block] ?? damaged('a name is out of place')).seek(word + offset).take(length);
    return decode(terminated(bytes)).trim();
  };
  const names = entriesOf(book, found(SIGNATURES.names), 8, count);
  const formats = found(SIGNATURES.format);
  return entriesOf(book, found(SIGNATURES.places), word + 8, count).map((place, i) => {
    const offset = wordAt(book, place, 0);
    const width = place.uint32();
    const type = place.seek(word + 6).uint8();
    if (type !== 1 && type !== 2) damaged('a column is neither numbers nor text');
    const shown = (formats[i] ?? damaged('its columns are not all described')).seek(3 * word + 22);
    return {
      name: textAt(names[i]),
      format: textAt(shown),
      label: textAt(shown),
      isText: type === 2,
      offset,
      width,
    };
  });
}

export function describe(book: Book, decode: Decode): Description {
  const { word } = book;
  const subheaders = new Map<number, Cursor[]>();
  const found = (signature: number): Cursor[] => subheaders.get(signature) ?? [];
  const places = new Set<number>();
  const placeOf = (page: Page, { offset }: Pointer): number => page.cursor.bytes.byteOffset + offset;
  let [rowLength, columnCount] = [NaN, NaN];
  for (let index = 0; index < book.pageCount; index++) {
    const page = pageAt(book, index);
    for (let i = 0; i < page.pointerCount; i++) {
      const pointer = pointerAt(book, page, i);
      const { offset, length, state } = pointer;
      if (state || !length) continue;
      // A row's first bytes can be those of a signature, but rows begin only once the columns are described.
      const isDescribed = found(SIGNATURES.format).length >= columnCount && page.kind !== 'amendment';
      if (isDescribed && length === rowLength) continue;
      if (offset < 0 || length < 0 || offset + length > book.pageLength) damaged(UNREADABLE);
      const subheader = page.cursor.seek(offset).part(length);
      const signature = signatureOf(book, subheader);
      if (!KNOWN.has(signature)) continue;
      checkFrame(0, found(signature).length);
      places.add(placeOf(page, pointer));
      subheaders.set(signature, found(signature));
      found(signature).push(subheader);
      if (signature === SIGNATURES.rows) rowLength = wordAt(book, subheader, 5 * word);
      if (signature === SIGNATURES.columns) columnCount = wordAt(book, subheader, word);
    }
  }
  if (Number.isNaN(rowLength + columnCount)) damaged(UNREADABLE);
  const [sizes] = found(SIGNATURES.rows);
  const rowCount = wordAt(book, sizes, 6 * word) - wordAt(book, sizes, 7 * word);
  checkFrame(rowCount, columnCount);
  const variables = variablesOf(book, found, columnCount, decode);
  checkVariables(variables, rowLength);
  if (rowLength < 0 || rowLength > book.pageLength) damaged('it states an impossible size');
  const lead = String.fromCharCode(...(found(SIGNATURES.text).at(0)?.bytes.subarray(0, 48) ?? []));
  const expand = lead.includes('SASYZCR2') ? expandRoss : lead.includes('SASYZCRL') ? expandRuns : undefined;
  const isPlainRow = (page: Page, pointer: Pointer): boolean =>
    !!expand && pointer.isVariable && pointer.length === rowLength && !places.has(placeOf(page, pointer));
  return { variables, rowLength, rowCount, expand, isPlainRow };
}
