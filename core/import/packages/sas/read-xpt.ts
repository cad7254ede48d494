import { InputError } from '../../../notice/notice';
import { Cursor, damaged } from '../cursor';
import { checkFrame, type Frame, type Offer, type Reader } from '../frame';
import { type Decode, decoderFor, terminated } from '../texts';
import { checkVariables, type NumberAt, RowGatherer, type Variable } from './variables';

/** The file is a deck of records of this length. See SAS's paper TS-140, and its sequel for version 8. */
const RECORD = 80;
const LEAD = 'HEADER RECORD*******';

/** What the last bit of the fraction is worth, for each first byte: a sign, and a power of 16 plus 64. */
const UNITS = Float64Array.from(
  { length: 256 },
  (_, byte) => (byte > 127 ? -1 : 1) * 2 ** (4 * (byte % 128) - 312),
);

/** IBM's hexadecimal floating point. Of its 56 bits a double keeps 53, by the one rounding in the sum. */
const ibmNumber: NumberAt = (view, position, width) => {
  const first = view.getUint8(position);
  let high = 0;
  let low = 0;
  if (width === 8) {
    high = view.getUint32(position) & 0xffffff;
    low = view.getUint32(position + 4);
  } else
    for (let i = 1; i < width; i++)
      if (i < 4) high += view.getUint8(position + i) * 256 ** (3 - i);
      else low += view.getUint8(position + i) * 256 ** (7 - i);
  if (high || low) return (high * 2 ** 32 + low) * UNITS[first];
  // A missing value is a dot, an underscore or a letter, and then zeros.
  return first === 0x2e || first === 0x5f || (first >= 0x41 && first <= 0x5a) ? NaN : 0;
};

/** Passes the header of a section, and gives the figures at its end. */
function section(file: Cursor, name: string): string {
  const record = file.part(RECORD);
  record.expect(LEAD + name);
  return record.seek(48).ascii(32);
}

const endRecord = (file: Cursor): number => file.skip((RECORD - (file.position % RECORD)) % RECORD);
const textOf = (cursor: Cursor, length: number, decode: Decode): string =>
  decode(terminated(cursor.take(length))).trim();

function variablesOf(file: Cursor, size: number, isLong: boolean, decode: Decode): Variable[] {
  const count = file.fitting(Number(section(file, 'NAM').slice(0, 10)), size);
  checkFrame(0, count);
  let offset = 0;
  const variables = Array.from({ length: count }, (): Variable => {
    const entry = file.part(size);
    const type = entry.uint16();
    if (type !== 1 && type !== 2) damaged('a column is neither numbers nor text');
    const width = entry.seek(4).uint16();
    const [name, label, format] = [
      textOf(entry.seek(8), 8, decode),
      textOf(entry, 40, decode),
      textOf(entry, 8, decode),
    ];
    const longName = isLong ? textOf(entry.seek(88), 32, decode) : '';
    offset += width;
    return { name: longName || name, label, format, isText: type === 2, offset: offset - width, width };
  });
  endRecord(file);
  return variables;
}

/** Version 8 adds the labels of over 40 characters, and version 9 the formats of over 8. */
function addLongTexts(file: Cursor, variables: Variable[], decode: Decode): void {
  const hasFormats = file.isAt(`${LEAD}LABELV9`);
  for (let count = file.fitting(Number.parseInt(section(file, 'LABELV')), 6); count > 0; count--) {
    const variable = variables[file.uint16() - 1] ?? damaged('a label belongs to no column');
    const lengths = [file.uint16(), file.uint16()];
    // haven leaves out these two lengths where only the label is long, and no name starts with a zero.
    if (hasFormats && file.isAt('\0')) lengths.push(file.uint16(), file.uint16());
    const [, label, format] = lengths.map((length) => textOf(file, length, decode));
    variable.label = label || variable.label;
    variable.format = format || variable.format;
  }
  endRecord(file);
}

/** The rows run to the next member, or to the end of the file. */
function takeRows(file: Cursor): Cursor {
  const start = file.position;
  while (file.remaining && !(file.bytes[file.position] === LEAD.charCodeAt(0) && file.isAt(`${LEAD}MEMB`)))
    file.skip(RECORD);
  const length = file.position - start;
  return file.seek(start).part(length);
}

function frameOf(data: Cursor, variables: Variable[], statedRows: number, decode: Decode): Frame {
  const { bytes } = data;
  const rowLength = variables.reduce((sum, { width }) => sum + width, 0);
  if (!rowLength) return { rowCount: 0, columns: [] };
  checkVariables(variables, rowLength);
  // Blanks fill the last record. They could pass for rows, but no number is all blanks.
  const used = bytes.findLastIndex((byte) => byte !== 32) + 1;
  const least = variables.every(({ isText }) => isText) ? bytes.length - RECORD + 1 : 0;
  const rowCount = data.fitting(
    Math.max(statedRows, Math.ceil(Math.max(used, least) / rowLength)),
    rowLength,
  );
  const rows = new RowGatherer(variables, rowCount, decode, ibmNumber);
  for (let row = 0; row < rowCount; row++) rows.add(data, row * rowLength);
  return { rowCount, columns: rows.columns };
}

function memberOf(file: Cursor, decode: Decode): Offer {
  const isLong = file.isAt(`${LEAD}MEMBV8`);
  const size = Number(section(file, 'MEMB').slice(26));
  if (size !== 140 && size !== 136) damaged('it states an impossible size');
  section(file, 'DSC');
  const name = textOf(file.part(2 * RECORD).seek(8), isLong ? 32 : 8, decode);
  const variables = variablesOf(file, size, isLong, decode);
  if (file.isAt(`${LEAD}LABELV`)) addLongTexts(file, variables, decode);
  const statedRows = Number(section(file, 'OBS').slice(0, 15)) || 0;
  const data = takeRows(file);
  return { name, read: () => frameOf(data, variables, isLong ? statedRows : 0, decode) };
}

export const readXpt: Reader = (bytes, { fileName, encoding }) => {
  const file = new Cursor(bytes, false);
  if (file.isAt('**COMPRESSED**'))
    throw new InputError(
      `${fileName} was written by PROC CPORT, which only SAS can read. In SAS, run PROC CIMPORT and open the .sas7bdat file.`,
    );
  const decode = decoderFor(encoding);
  section(file, 'LIB');
  file.skip(2 * RECORD);
  const members = [memberOf(file, decode)];
  while (file.remaining) members.push(memberOf(file, decode));
  return members.length > 1 ? members : [{ read: members[0].read }];
};
