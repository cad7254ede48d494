import { InputError } from '../../../notice/notice';
import { type Cursor, damaged } from '../cursor';
import { checkFrame } from '../frame';

const NUMBER_WIDTHS = { byte: 1, int: 2, long: 4, float: 4, double: 8 };

export type NumberType = keyof typeof NUMBER_WIDTHS;

const NUMBER_TYPES = Object.keys(NUMBER_WIDTHS) as NumberType[];

/** Its texts are still bytes. */
export interface Variable {
  type: NumberType | 'str' | 'strL';
  width: number;
  name: Uint8Array;
  format: Uint8Array;
  labelSet: Uint8Array;
  label: Uint8Array;
}

export interface Layout {
  /** The format's number: 113 is Stata 8's, and from 117 on the sections are between tags. */
  release: number;
  rowCount: number;
  variables: Variable[];
}

export const nameBytes = (release: number): number => (release >= 118 ? 129 : release >= 110 ? 33 : 9);

/** Reads what stands between <tag> and </tag>. */
export function within<Result>(cursor: Cursor, tag: string, read: () => Result): Result {
  cursor.expect(`<${tag}>`);
  const result = read();
  cursor.expect(`</${tag}>`);
  return result;
}

function typeOf(code: number, release: number): Pick<Variable, 'type' | 'width'> {
  const place =
    release >= 117 ? 65530 - code : release >= 111 ? code - 251 : 'bilfd'.indexOf(String.fromCharCode(code));
  const type = NUMBER_TYPES[place] as NumberType | undefined;
  if (type) return { type, width: NUMBER_WIDTHS[type] };
  if (code === 32768) return { type: 'strL', width: 8 };
  const width = release >= 111 ? code : code - 127;
  return width >= 1 && width <= 2045 ? { type: 'str', width } : damaged('a variable is of no known type');
}

function readVariables(cursor: Cursor, release: number, count: number): Variable[] {
  checkFrame(0, cursor.fitting(count));
  const isTagged = release >= 117;
  const list = <Item>(tag: string, item: () => Item, length = count): Item[] => {
    const read = (): Item[] => Array.from({ length }, item);
    return isTagged ? within(cursor, tag, read) : read();
  };
  const types = list('variable_types', () => typeOf(isTagged ? cursor.uint16() : cursor.uint8(), release));
  const names = list('varnames', () => cursor.take(nameBytes(release)));
  list('sortlist', () => cursor.skip(release === 119 ? 4 : 2), count + 1);
  const formats = list('formats', () => cursor.take(release >= 118 ? 57 : release >= 114 ? 49 : 12));
  const labelSets = list('value_label_names', () => cursor.take(nameBytes(release)));
  const labels = list('variable_labels', () => cursor.take(release >= 118 ? 321 : 81));
  return types.map((type, i) => ({
    ...type,
    name: names[i],
    format: formats[i],
    labelSet: labelSets[i],
    label: labels[i],
  }));
}

function readTagged(cursor: Cursor, fileName: string): Layout {
  cursor.expect('<stata_dta><header>');
  const release = Number(within(cursor, 'release', () => cursor.ascii(3)));
  if (release > 119)
    throw new InputError(
      `${fileName} is in Stata’s format ${release}, which cannot be read here. In Stata, drop any alias variables and run saveold.`,
    );
  const order = within(cursor, 'byteorder', () => cursor.ascii(3));
  if (!(release >= 117) || !['LSF', 'MSF'].includes(order)) damaged('its header is not valid');
  cursor.isLittleEndian = order === 'LSF';
  const count = within(cursor, 'K', () => (release === 119 ? cursor.uint32() : cursor.uint16()));
  const rowCount = within(cursor, 'N', () => (release === 117 ? cursor.uint32() : cursor.int64()));
  within(cursor, 'label', () => cursor.skip(release === 117 ? cursor.uint8() : cursor.uint16()));
  within(cursor, 'timestamp', () => cursor.skip(cursor.uint8()));
  cursor.expect('</header>');
  within(cursor, 'map', () => cursor.skip(14 * 8));
  const variables = readVariables(cursor, release, count);
  within(cursor, 'characteristics', () => {
    while (cursor.isAt('<ch>')) within(cursor, 'ch', () => cursor.skip(cursor.uint32()));
  });
  return { release, rowCount, variables };
}

function readUntagged(cursor: Cursor, fileName: string): Layout {
  const [release, order, fileType] = cursor.take(4);
  if (release < 102 || release > 115 || order > 2 || fileType !== 1)
    damaged('it does not begin as such files do');
  if (release < 108)
    throw new InputError(
      `${fileName} is from Stata 5 or earlier, which cannot be read here. Save it again in a later Stata.`,
    );
  cursor.isLittleEndian = order !== 1;
  const count = cursor.uint16();
  const rowCount = cursor.uint32();
  // The data set's label, and when it was saved.
  cursor.skip(81 + 18);
  const variables = readVariables(cursor, release, count);
  // Notes and other characteristics, up to one of type 0.
  for (let type = 1; type;) {
    type = cursor.uint8();
    cursor.skip(release >= 110 ? cursor.int32() : cursor.int16());
  }
  return { release, rowCount, variables };
}

/** Leaves the cursor at the data. */
export const readLayout = (cursor: Cursor, fileName: string): Layout =>
  cursor.isAt('<stata_dta>') ? readTagged(cursor, fileName) : readUntagged(cursor, fileName);
