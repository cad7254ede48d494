import { type AsyncBuffer, type FileMetaData, parquetRead, type SchemaElement } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import type { Notice } from '../../notice/notice';
import { DAY_MS } from '../../table/cell-text';
import { type Cells, cellsFrom, type RawCell } from '../cells';
import { declaredTextNotice, sampleOf, secondsNotice, secondsPerUnit } from '../declared';
import type { ColumnChoice } from '../settings';
import { isDateText } from '../spelling/dates';
import { isNumberText } from '../spelling/numbers';
import { type Declared, periodStart } from './declared';

export interface Field extends Declared {
  element: SchemaElement;
  /** Its place among each row group's chunks. */
  leaf: number;
}

export interface StoredColumn {
  cells: Cells;
  /** A factor's, in their order. */
  levels: string[];
}

function rawCell(value: unknown): RawCell {
  if (typeof value === 'number') return value;
  if (typeof value === 'string' || value === null || value === undefined) return value;
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return value instanceof Date ? value.getTime() / DAY_MS : JSON.stringify(value);
}

/** The library selects columns by name, and names may repeat: so it is shown a file of one column. */
const narrowed = (metadata: FileMetaData, { element, leaf }: Field): FileMetaData => ({
  ...metadata,
  schema: [{ ...metadata.schema[0], num_children: 1 }, element],
  row_groups: metadata.row_groups.map((group) => ({ ...group, columns: [group.columns[leaf]] })),
});

export async function readColumn(
  file: AsyncBuffer,
  metadata: FileMetaData,
  field: Field,
  choice: ColumnChoice,
): Promise<StoredColumn> {
  const chunks: { rowStart: number; columnData: ArrayLike<unknown> }[] = [];
  const levels = new Set<string>();
  const decoder = new TextDecoder();
  // A dictionary is decoded before the rows that use it.
  const stringFromBytes = (bytes?: Uint8Array): string | undefined => {
    const text = bytes && decoder.decode(bytes);
    if (text) levels.add(text);
    return text;
  };
  await parquetRead({
    file,
    metadata: narrowed(metadata, field),
    compressors,
    ...(field.isFactor && { parsers: { stringFromBytes } }),
    onChunk: (chunk) => chunks.push(chunk),
  });
  chunks.sort((a, b) => b.rowStart - a.rowStart);
  const { frequency, ticksPerSecond } = field;
  const toDays = frequency ? periodStart(frequency) : undefined;
  const perUnit = ticksPerSecond && ticksPerSecond * secondsPerUnit(choice);
  const convert = perUnit ? (ticks: number) => ticks / perUnit : toDays;
  let areDates = toDays !== undefined;
  const cells = cellsFrom(Number(metadata.num_rows), (row) => {
    while (chunks.length > 1 && chunks[chunks.length - 2].rowStart <= row) chunks.pop();
    const chunk = chunks.at(-1);
    const value = chunk?.columnData[row - chunk.rowStart];
    if (value instanceof Date) areDates = true;
    return convert && value !== null && value !== undefined ? convert(Number(value)) : rawCell(value);
  });
  return { cells: { ...cells, plain: cells.plain && { ...cells.plain, areDates } }, levels: [...levels] };
}

/** How the file's types would have a column read, and what there is to say about that. */
export function declaredChoice(
  { name, isInHours }: ColumnChoice,
  { element, isFactor, ticksPerSecond }: Field,
  { texts }: Cells,
): { choice?: ColumnChoice; notice?: Notice } {
  if (ticksPerSecond) return isInHours ? {} : { notice: secondsNotice(name) };
  const choice: ColumnChoice = { name, kind: 'categorical', keepMarks: true };
  if (isFactor) return { choice };
  const hasLongNumbers = element.type === 'INT64' && texts.length > 0;
  if (element.type !== 'BYTE_ARRAY' && !hasLongNumbers) return {};
  if (element.converted_type === 'DECIMAL') return {};
  const sample = sampleOf(texts);
  // Dates are often stored as text, and mean nothing else.
  if (sample.length && sample.every((text) => isDateText(text) && !isNumberText(text))) return {};
  const tooLong = (example: string): string => `As a number, ${example} would lose some of its digits`;
  const notice = declaredTextNotice(name, texts, hasLongNumbers ? tooLong : undefined);
  return { choice, notice };
}
