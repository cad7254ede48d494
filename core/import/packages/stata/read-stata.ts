import type { Notice } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { checkpoint } from '../../../runtime/host';
import { sharedFloats } from '../../../runtime/shared';
import { Cursor, damaged } from '../cursor';
import {
  checkFrame,
  checkLabelCount,
  type DeclaredColumn,
  type Frame,
  type ReadOptions,
  rowsPerBlock,
} from '../frame';
import { type Decode, decoderFor, terminated, TextGatherer } from '../texts';
import { datesOf } from './dates';
import { type Layout, nameBytes, readLayout, within } from './layout';
import { longStringColumn, type LongStrings, readLongStrings } from './long-strings';
import { numberReader, restoreDecimals } from './numbers';

type LabelSets = Map<string, Map<number, string>>;

/** Stata's own limit, in bytes. */
const LONGEST_LABEL = 32_000;

function readLabelSet(cursor: Cursor, release: number, decode: Decode, sets: LabelSets): void {
  // The set's length, which its parts give again.
  cursor.skip(4);
  const name = decode(terminated(cursor.take(nameBytes(release))));
  cursor.skip(3);
  const count = checkLabelCount(cursor.fitting(cursor.int32(), 8));
  const textLength = cursor.int32();
  const starts = cursor.part(4 * count);
  const values = cursor.part(4 * count);
  const text = cursor.part(textLength);
  const labels = new Map<number, string>();
  let decoded = 0;
  while (starts.remaining) {
    const label = terminated(text.seek(starts.int32()).take(Math.min(text.remaining, LONGEST_LABEL)));
    decoded += label.length;
    if (decoded > textLength) damaged('its value labels overlap');
    labels.set(values.int32(), decode(label));
  }
  sets.set(name, labels);
  checkLabelCount(sets.size);
}

interface Body {
  data: Cursor;
  strings: LongStrings;
  sets: LabelSets;
}

function readBody(cursor: Cursor, { release, rowCount }: Layout, rowBytes: number, decode: Decode): Body {
  const sets: LabelSets = new Map();
  const readData = (): Cursor => cursor.part(cursor.fitting(rowCount, rowBytes) * rowBytes);
  if (release < 117) {
    const data = readData();
    const end = cursor.bytes.findLastIndex((byte) => byte !== 0);
    while (cursor.position <= end) readLabelSet(cursor, release, decode, sets);
    return { data, strings: new Map(), sets };
  }
  const data = within(cursor, 'data', readData);
  const strings = within(cursor, 'strls', () => readLongStrings(cursor, release));
  within(cursor, 'value_labels', () => {
    while (cursor.isAt('<lbl>')) within(cursor, 'lbl', () => readLabelSet(cursor, release, decode, sets));
  });
  cursor.expect('</stata_dta>');
  return { data, strings, sets };
}

function readValues(
  { release, rowCount, variables }: Layout,
  { data, strings }: Body,
  rowBytes: number,
  decode: Decode,
): DeclaredColumn['values'][] {
  const fillers: ((first: number, end: number) => void)[] = [];
  let rowPart = 0;
  const columns = variables.map(({ type, width }) => {
    const offset = rowPart;
    rowPart += width;
    if (type === 'strL')
      return longStringColumn({ data, offset, rowBytes, rowCount }, strings, decode, release);
    if (type === 'str') {
      const texts = new TextGatherer(rowCount, decode);
      fillers.push((first, end) => {
        for (let row = first, at = first * rowBytes + offset; row < end; row++, at += rowBytes)
          texts.set(row, data.bytes, at, at + width);
      });
      return texts;
    }
    const values = sharedFloats(rowCount);
    const numberAt = numberReader(data, type, release);
    fillers.push((first, end) => {
      for (let row = first; row < end; row++) values[row] = numberAt(row * rowBytes + offset);
    });
    return values;
  });
  const step = rowsPerBlock(rowBytes);
  for (let first = 0; first < rowCount; first += step) {
    checkpoint({ label: 'Reading the data', fraction: first / rowCount });
    for (const fill of fillers) fill(first, Math.min(rowCount, first + step));
  }
  columns.forEach((values, position) => {
    checkpoint();
    if (values instanceof Float64Array && variables[position].type === 'float') restoreDecimals(values);
  });
  return columns;
}

/** The older formats have no ending, so a cut between two sets of labels shows only in this way. */
const absentLabelsNotice = (names: readonly string[]): Notice => ({
  code: 'absent-labels',
  message: `The file names value labels for ${listText(names)}, but does not hold them, so the numbers were kept. It may have been cut short.`,
});

/** .dta, as Stata's help describes it under "dta". */
export function readStata(bytes: Uint8Array, { fileName, encoding }: ReadOptions): Frame[] {
  const cursor = new Cursor(bytes);
  const layout = readLayout(cursor, fileName);
  const { release, rowCount, variables } = layout;
  // From 118 on text should be UTF-8, but Stata does not convert that of an older file when it saves it again.
  const decode = decoderFor(encoding);
  const textOf = (field: Uint8Array): string => decode(terminated(field));
  const rowBytes = variables.reduce((sum, { width }) => sum + width, 0);
  const body = readBody(cursor, layout, rowBytes, decode);
  checkFrame(rowCount, variables.length);
  const values = readValues(layout, body, rowBytes, decode);
  const columns = variables.map(({ name, label, labelSet, format }, position) => ({
    name: textOf(name),
    label: textOf(label),
    values: values[position],
    valueLabels: labelSet[0] ? body.sets.get(textOf(labelSet)) : undefined,
    ...datesOf(textOf(format)),
  }));
  const lacking = columns.filter(
    ({ valueLabels }, position) => release < 117 && variables[position].labelSet[0] && !valueLabels,
  );
  return [
    {
      rowCount,
      columns,
      notices: lacking.length ? [absentLabelsNotice(lacking.map(({ name }) => name))] : [],
    },
  ];
}
