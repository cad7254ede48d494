import {
  type AsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { InputError } from '../notice/notice';
import { listText } from '../notice/phrases';
import { checkpoint } from '../runtime/host';
import { DAY_MS } from '../table/cell-text';
import { assemble, type Imported } from './assemble';
import { type Cells, cellsFrom, type RawCell } from './cells';
import { checkShape } from './limits';
import type { ImportSettings } from './settings';
import { type ByteSource, bytesOf } from './source';

function unreadable(error: unknown): never {
  throw new InputError(
    `The Parquet file is damaged or of a kind that cannot be read (${(error as Error).message}).`,
  );
}

function rawCell(value: unknown): RawCell {
  if (typeof value === 'number') return value;
  if (typeof value === 'string' || value === null || value === undefined) return value;
  if (typeof value === 'bigint') return Number(value);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return value instanceof Date ? value.getTime() / DAY_MS : JSON.stringify(value);
}

async function readColumn(file: AsyncBuffer, metadata: FileMetaData, name: string): Promise<Cells> {
  const chunks: { rowStart: number; columnData: ArrayLike<unknown> }[] = [];
  await parquetRead({
    file,
    metadata,
    compressors,
    columns: [name],
    onChunk: (chunk) => chunks.push(chunk),
  }).catch(unreadable);
  chunks.sort((a, b) => b.rowStart - a.rowStart);
  let areDates = false;
  const cells = cellsFrom(Number(metadata.num_rows), (row) => {
    while (chunks.length > 1 && chunks[chunks.length - 2].rowStart <= row) chunks.pop();
    const chunk = chunks.at(-1);
    const value = chunk?.columnData[row - chunk.rowStart];
    if (value instanceof Date) areDates = true;
    return rawCell(value);
  });
  return { ...cells, plain: cells.plain && { ...cells.plain, areDates } };
}

export async function readParquet(source: ByteSource, settings: ImportSettings): Promise<Imported> {
  const file: AsyncBuffer = {
    byteLength: source.size,
    slice: (start, end) => bytesOf(source, start, end).buffer,
  };
  const metadata = await parquetMetadataAsync(file).catch(unreadable);
  const fields = parquetSchema(metadata).children;
  const [header, nested] = [false, true].map((isNested) =>
    fields.filter(({ children }) => children.length > 0 === isNested).map(({ element }) => element.name),
  );
  const rowCount = Number(metadata.num_rows);
  checkShape(rowCount, header.length);
  const columns: Cells[] = [];
  for (const name of header) {
    checkpoint({ label: 'Reading the data', fraction: columns.length / header.length });
    columns.push(await readColumn(file, metadata, name));
  }
  const message = `Columns of lists or records were left out: ${listText(nested)}.`;
  const notices = nested.length ? [{ code: 'nested-columns', message }] : [];
  const read = assemble({ header, columns, rowCount, hints: {}, notices }, { ...settings, keepNotes: true });
  return { ...read, format: 'parquet', found: {} };
}
