import type { Notice } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { checkpoint } from '../../../runtime/host';
import { sharedCopy } from '../../../runtime/shared';
import { ROW_NAME } from '../../row-names';
import { damaged } from '../cursor';
import { checkFrame, type DeclaredColumn, type Frame, type Texts } from '../frame';
import { isFrame, numbersOf, wordOf, wordsOf } from './attributes';
import { textsOf } from './number-texts';
import type { RObject } from './objects';
import { vectorOf } from './vectors';

/** Of data frames that are columns of data frames. */
const MOST_NESTING = 5;

interface Gathered extends Frame {
  notices: Notice[];
  leftOut: string[];
}

export const isMatrix = (object: RObject): boolean =>
  !!(object.numbers ?? object.texts) && object.attribute('dim')?.length === 2;

const sizeOf = (values: Float64Array | Texts): number =>
  (values instanceof Float64Array ? values : values.codes).length;

function dimensionNames(matrix: RObject): (RObject | undefined)[] {
  const [rows, columns] = matrix.attribute('dimnames')?.items?.() ?? [];
  return [rows, columns];
}

function slice(values: Float64Array | Texts, start: number, end: number): Float64Array | Texts {
  if (values instanceof Float64Array) return sharedCopy(values.subarray(start, end));
  return textsOf(values.codes.subarray(start, end), (code) => values.texts[code]);
}

/** A matrix gives a column for each of its own, and a data frame likewise, named as R prints them. */
function addColumns(frame: Gathered, name: string, object: RObject, depth: number): void {
  const { rowCount, columns } = frame;
  checkpoint();
  const within = (part: string): string => (name ? `${name}.${part}` : part);
  if (isFrame(object) && depth < MOST_NESTING) {
    checkFrame(rowCount, columns.length + frame.leftOut.length + object.length);
    const names = wordsOf(object.attribute('names'));
    [...(object.items?.() ?? [])].forEach((item, i) =>
      addColumns(frame, within(names[i] ?? ''), item, depth + 1),
    );
    return;
  }
  const dimensions = numbersOf(object.attribute('dim'));
  const width = dimensions.length === 2 ? dimensions[1] : 1;
  const isFlat =
    dimensions.length <= 2 && (object.items || !object.length || object.length === rowCount * width);
  if (!isFlat && dimensions.length <= 2) damaged('its columns differ in length');
  checkFrame(rowCount, columns.length + width);
  const vector = isFlat ? vectorOf(object) : undefined;
  if (!vector) return void frame.leftOut.push(name);
  const { remark, values, ...declared } = vector;
  if (sizeOf(values) !== rowCount * width) damaged('its columns differ in length');
  if (remark) frame.notices.push({ code: 'times', tone: 'info', message: `${name} ${remark}.` });
  if (width === 1 && name)
    return void columns.push({ ...declared, name, label: wordOf(object, 'label'), values });
  const names = wordsOf(dimensionNames(object)[1]);
  for (let i = 0; i < width; i++) {
    const part = names[i] || (name ? `${i + 1}` : depth ? '' : `V${i + 1}`);
    columns.push({
      ...declared,
      name: within(part),
      values: slice(values, i * rowCount, (i + 1) * rowCount),
    });
  }
}

/** Rows that are merely numbered are stored as NA and their count, which may be negated. */
function rowCountOf(object: RObject): number {
  if (isMatrix(object)) return numbersOf(object.attribute('dim'))[0];
  const names = object.attribute('row.names');
  const [mark, count] = names?.length === 2 ? numbersOf(names) : [];
  if (Number.isNaN(mark)) return Math.abs(count);
  const [first] = names?.length ? [names] : (object.items?.() ?? []);
  return first?.length ?? 0;
}

/** Row numbers that `rbind` or an older R turned into text name nothing. Years and codes lie mostly beyond the count of rows. */
function spellRowNumbers({ codes, texts }: Texts): boolean {
  const names = Array.from(codes, (code) => texts[code]);
  const small = names.filter((name) => Number(name) <= names.length);
  return 2 * small.length >= names.length && names.every((name) => /^[1-9]\d*$/.test(name));
}

function rowNames(names: RObject | undefined, rowCount: number): DeclaredColumn[] {
  const values = names?.length === rowCount ? names.texts?.() : undefined;
  if (!values || spellRowNumbers(values)) return [];
  return [{ name: ROW_NAME, values }];
}

/** A data frame or a matrix. */
export function frameOf(object: RObject): Frame {
  const rowCount = rowCountOf(object);
  checkFrame(rowCount, 1);
  const names = isMatrix(object) ? dimensionNames(object)[0] : object.attribute('row.names');
  const frame: Gathered = { rowCount, columns: rowNames(names, rowCount), notices: [], leftOut: [] };
  addColumns(frame, '', object, 0);
  const message = `Columns of lists, arrays or other objects were left out: ${listText(frame.leftOut)}.`;
  if (frame.leftOut.length) frame.notices.unshift({ code: 'nested-columns', message });
  return frame;
}
