import { type Cursor, damaged } from '../cursor';
import { checkFrame, checkLabelCount } from '../frame';

/** A row is a run of slots of this many bytes: one for a number, and as many as a string needs. */
export const SLOT = 8;

const RECORD = { variable: 2, labels: 3, labelled: 4, document: 6, extension: 7, end: 999 };

export const EXTENSION = {
  integers: 3,
  floats: 4,
  longNames: 13,
  veryLongStrings: 14,
  rowCount: 16,
  encoding: 20,
  longStringLabels: 21,
  longStringMissing: 22,
};

export type LabelSet = { value: Uint8Array; label: Uint8Array }[];

/** Its texts are still bytes, since the encoding is told later in the file. */
export interface Variable {
  shortName: Uint8Array;
  label?: Uint8Array;
  /** 0 for a number. */
  width: number;
  slot: number;
  formatType: number;
  /** If `hasRange`, the first two are its ends. */
  missing: Uint8Array[];
  hasRange: boolean;
  labelSet?: LabelSet;
}

export interface Dictionary {
  compression: 'none' | 'bytecode' | 'zlib';
  /** Negative if it is unknown. */
  rowCount: number;
  /** What bytecode adds to small whole numbers. */
  bias: number;
  /** −1 if the rows have no weights. */
  weightSlot: number;
  slotCount: number;
  variables: Variable[];
  /** The contents of the extension records, by their subtype. */
  extensions: Map<number, Cursor[]>;
}

const padded = (length: number, unit: number): number => unit * Math.ceil(length / unit);

function readHeader(cursor: Cursor): Pick<Dictionary, 'compression' | 'rowCount' | 'bias' | 'weightSlot'> {
  if (!cursor.isAt('$FL2') && !cursor.isAt('$FL3')) damaged('it does not begin as such files do');
  // The layout code is 2 or 3, which shows the byte order.
  cursor.isLittleEndian = cursor.seek(64).uint8() !== 0;
  if (![2, 3].includes(cursor.seek(64).int32())) damaged('its header is not valid');
  cursor.skip(4);
  const compression =
    (['none', 'bytecode', 'zlib'] as const)[cursor.int32()] ?? damaged('its header is not valid');
  const header = {
    compression,
    weightSlot: cursor.int32() - 1,
    rowCount: cursor.int32(),
    bias: cursor.float64(),
  };
  if (!Number.isFinite(header.bias)) damaged('its header is not valid');
  cursor.seek(176);
  return header;
}

function readVariable(cursor: Cursor, slot: number): Variable {
  const width = cursor.int32();
  const hasLabel = cursor.int32();
  const missingCount = cursor.int32();
  const formatType = (cursor.int32() >> 16) & 0xff;
  if (width < -1 || width > 255 || hasLabel >>> 1 || missingCount === -1 || Math.abs(missingCount) > 3)
    damaged('a variable’s description is not valid');
  cursor.skip(4);
  const shortName = cursor.take(8);
  const labelLength = hasLabel ? cursor.uint32() : 0;
  const label = cursor.take(padded(labelLength, 4)).subarray(0, labelLength);
  const missing = Array.from({ length: Math.abs(missingCount) }, () => cursor.take(SLOT));
  return { shortName, label, width, slot, formatType, missing, hasRange: missingCount < 0 };
}

function readLabelSet(cursor: Cursor, bySlot: ReadonlyMap<number, Variable>): void {
  const labelSet = Array.from({ length: checkLabelCount(cursor.fitting(cursor.int32(), 2 * SLOT)) }, () => {
    const value = cursor.take(SLOT);
    const length = cursor.uint8();
    return { value, label: cursor.take(padded(length + 1, SLOT) - 1).subarray(0, length) };
  });
  if (cursor.int32() !== RECORD.labelled) damaged('its parts are out of place');
  for (let left = cursor.fitting(cursor.int32(), 4); left > 0; left--) {
    const variable = bySlot.get(cursor.int32() - 1) ?? damaged('it has labels for a variable that it lacks');
    variable.labelSet = labelSet;
  }
}

/** Leaves the cursor at the data. */
export function readDictionary(cursor: Cursor): Dictionary {
  const header = readHeader(cursor);
  const bySlot = new Map<number, Variable>();
  const extensions = new Map(Object.values(EXTENSION).map((subtype) => [subtype, [] as Cursor[]]));
  let slotCount = 0;
  // A string's further slots each have a record, whose width is −1.
  let awaited = 0;
  for (let type = cursor.int32(); type !== RECORD.end; type = cursor.int32()) {
    if (type === RECORD.variable) {
      const variable = readVariable(cursor, slotCount++);
      if (variable.width < 0 !== awaited > 0) damaged('a string’s width does not match its description');
      awaited = variable.width < 0 ? awaited - 1 : Math.max(0, Math.ceil(variable.width / SLOT) - 1);
      if (variable.width >= 0) bySlot.set(variable.slot, variable);
      // The longest string is written as 131 variables.
      checkFrame(0, Math.floor(bySlot.size / 131));
    } else if (type === RECORD.labels) readLabelSet(cursor, bySlot);
    else if (type === RECORD.document) cursor.skip(80 * cursor.int32());
    else if (type === RECORD.extension) {
      const subtype = cursor.int32();
      const contents = cursor.part(cursor.uint32() * cursor.uint32());
      if (contents.remaining) extensions.get(subtype)?.push(contents);
    } else damaged('its parts are out of place');
  }
  cursor.skip(4);
  if (awaited || !slotCount) damaged('its list of variables is incomplete');
  const longCount = extensions.get(EXTENSION.rowCount)?.[0]?.seek(8).int64();
  const rowCount = header.rowCount < 0 ? (longCount ?? -1) : header.rowCount;
  return { ...header, rowCount, slotCount, variables: [...bySlot.values()], extensions };
}
