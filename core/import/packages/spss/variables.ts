import { Cursor, damaged } from '../cursor';
import { checkFrame, checkLabelCount, type DeclaredColumn } from '../frame';
import { type Decode, decoderFor, isEncoding, terminated } from '../texts';
import { type Dictionary, EXTENSION, type LabelSet, type Variable } from './dictionary';

/** DATE, DATETIME, ADATE, JDATE, MOYR, QYR, WKYR, EDATE, SDATE and YMDHMS. */
const DATE_FORMATS = [20, 22, 23, 24, 28, 29, 30, 38, 39, 41];
/** TIME, DTIME and MTIME. */
const TIME_FORMATS = [21, 25, 40];

/** Dates are seconds since 14 October 1582. */
const toDays = (seconds: number): number => (seconds - 141_428 * 86_400) / 86_400;

const CODE_PAGES: Record<number, string> = {
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  10000: 'macintosh',
  20866: 'koi8-r',
  51932: 'euc-jp',
  51949: 'euc-kr',
  54936: 'gb18030',
  65001: 'utf-8',
};

const encodingOfPage = (page: number): string =>
  CODE_PAGES[page] ?? (page > 28590 ? `iso-8859-${page - 28590}` : `windows-${page}`);

export function decoderOf({ extensions }: Dictionary, chosen?: string): Decode {
  const record = extensions.get(EXTENSION.encoding)?.[0];
  const named = record?.ascii(Math.min(record.remaining, 40)) ?? '';
  const pages = [Number(/\d+$/.exec(named)), extensions.get(EXTENSION.integers)?.[0]?.seek(28).int32() ?? 0];
  const decode = decoderFor(chosen ?? [named, ...pages.map(encodingOfPage)].find(isEncoding));
  // SPSS cuts a text at its width in bytes, even within a character.
  return (bytes) =>
    decode(terminated(bytes))
      .trimEnd()
      .replace(/\uFFFD$/, '');
}

/** A column, and the variables that hold it: several for a string of over 255 bytes. */
export interface Field {
  name: string;
  width: number;
  segments: Variable[];
}

/** Short names are matched by their bytes, which need not be whole characters. */
const keyOf = (name: Uint8Array): string =>
  new Cursor(name)
    .ascii(Math.min(name.length, 8))
    .replace(/[ \0]+$/, '')
    .replace(/[a-z]/g, (letter) => letter.toUpperCase());

/** From records of NAME=value, with tabs between. */
function pairsIn(records: readonly Cursor[] = []): Map<string, Uint8Array> {
  const pairs = new Map<string, Uint8Array>();
  for (const { bytes } of records)
    for (let start = 0; start < bytes.length;) {
      const tab = bytes.indexOf(9, start);
      const pair = bytes.subarray(start, tab < 0 ? undefined : tab);
      const equals = pair.indexOf(61);
      if (equals > 0) pairs.set(keyOf(pair.subarray(0, equals)), pair.subarray(equals + 1));
      checkLabelCount(pairs.size);
      start += pair.length + 1;
    }
  return pairs;
}

function addLongStringRecords({ extensions }: Dictionary, fields: readonly Field[], decode: Decode): void {
  const byName = new Map<string, Variable>();
  for (const { segments } of fields) byName.set(decode(segments[0].shortName).toUpperCase(), segments[0]);
  for (const { name, segments } of fields) byName.set(name.toUpperCase(), segments[0]);
  const counted = (record: Cursor): Uint8Array => record.take(record.int32());
  const variableIn = (record: Cursor): Partial<Variable> =>
    byName.get(decode(counted(record)).toUpperCase()) ?? {};

  for (const record of extensions.get(EXTENSION.longStringLabels) ?? [])
    while (record.remaining) {
      const variable = variableIn(record);
      record.skip(4);
      const length = checkLabelCount(record.fitting(record.int32(), 8));
      variable.labelSet = Array.from({ length }, () => ({ value: counted(record), label: counted(record) }));
    }
  for (const record of extensions.get(EXTENSION.longStringMissing) ?? [])
    while (record.remaining) {
      const variable = variableIn(record);
      const count = record.uint8();
      const length = record.int32();
      variable.missing = Array.from({ length: count }, (_, i) => {
        // Some writers repeat the length before each value.
        if (i && record.int32() !== length) record.seek(record.position - 4);
        return record.take(length);
      });
    }
}

export function fieldsOf(dictionary: Dictionary, decode: Decode): Field[] {
  const { variables, extensions } = dictionary;
  const longNames = pairsIn(extensions.get(EXTENSION.longNames));
  const longWidths = pairsIn(extensions.get(EXTENSION.veryLongStrings));
  const fields: Field[] = [];
  for (let next = 0; next < variables.length;) {
    const { shortName, width: own } = variables[next];
    const longWidth = own === 255 ? longWidths.get(keyOf(shortName)) : undefined;
    const width = longWidth ? Number(decode(longWidth)) : own;
    const count = width > 255 ? Math.ceil(width / 252) : 1;
    const segments = variables.slice(next, next + count);
    if (
      !(width >= own) ||
      segments.length < count ||
      segments.slice(0, -1).some((segment) => segment.width !== 255)
    )
      damaged('a string’s width does not match its description');
    checkFrame(
      0,
      fields.push({ name: decode(longNames.get(keyOf(shortName)) ?? shortName), width, segments }),
    );
    next += count;
  }
  addLongStringRecords(dictionary, fields, decode);
  return fields;
}

/** What the file says of each field, apart from its values. */
export function declarationsOf(
  fields: readonly Field[],
  decode: Decode,
  isLittleEndian: boolean,
): Omit<DeclaredColumn, 'values'>[] {
  const numberOf = (bytes: Uint8Array): number => new Cursor(bytes, isLittleEndian).float64();
  // Many variables may share one set.
  const decoded = new Map<LabelSet | undefined, DeclaredColumn['valueLabels']>();
  return fields.map(({ name, width, segments: [{ label, labelSet, missing, hasRange, formatType }] }) => {
    const valueOf = width ? decode : numberOf;
    if (labelSet && !decoded.has(labelSet))
      decoded.set(labelSet, new Map(labelSet.map((entry) => [valueOf(entry.value), decode(entry.label)])));
    return {
      name,
      label: label && decode(label),
      valueLabels: decoded.get(labelSet),
      missing: missing.slice(hasRange ? 2 : 0).map((value) => valueOf(value)),
      // An end that is no number is open.
      missingRange:
        hasRange && !width
          ? [orElse(numberOf(missing[0]), -Infinity), orElse(numberOf(missing[1]), Infinity)]
          : undefined,
      toDays: DATE_FORMATS.includes(formatType) ? toDays : undefined,
      isSeconds: TIME_FORMATS.includes(formatType),
    };
  });
}

const orElse = (value: number, open: number): number => (Number.isNaN(value) ? open : value);
