import {
  type AsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetSchema,
  type SchemaTree,
} from 'hyparquet';
import { InputError, type Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { checkpoint } from '../../runtime/host';
import { createTable } from '../../table/table';
import { assemble, headerNames, type Imported } from '../assemble';
import { cellsFrom } from '../cells';
import { inOrder } from '../declared';
import { checkShape } from '../limits';
import { ROW_NAME, rowNumbersNotice } from '../row-names';
import { choiceFor, type ColumnChoice, type ImportSettings, mergeSettings } from '../settings';
import { type ByteSource, bytesOf } from '../source';
import { declarations, namedRanges } from './declared';
import { declaredChoice, type Field, readColumn, type StoredColumn } from './read-column';

/** What pandas calls an index that has no name. */
const UNNAMED_INDEX = /^__index_level_\d+__$/;

function unreadable(error: unknown): never {
  throw new InputError(
    `The Parquet file is damaged or of a kind that cannot be read (${(error as Error).message}).`,
  );
}

const leafCount = ({ children }: SchemaTree): number =>
  children.reduce((count, child) => count + leafCount(child), 0) || 1;

const isReadable = ({ children, element }: SchemaTree): boolean =>
  !children.length &&
  element.repetition_type !== 'REPEATED' &&
  !['BSON', 'INTERVAL'].includes(element.converted_type ?? '');

async function contentsOf(
  file: AsyncBuffer,
): Promise<{ metadata: FileMetaData; fields: Field[]; nested: string[] }> {
  const metadata = await parquetMetadataAsync(file);
  const trees = parquetSchema(metadata).children;
  const declared = declarations(
    metadata,
    trees.map(({ element }) => element),
  );
  const fields: Field[] = [];
  const nested: string[] = [];
  let leaf = 0;
  trees.forEach((tree, position) => {
    if (isReadable(tree)) fields.push({ ...declared[position], element: tree.element, leaf });
    else nested.push(tree.element.name);
    leaf += leafCount(tree);
  });
  return { metadata, fields, nested };
}

const holdsRowNumbers = ({ element, frequency, ticksPerSecond }: Field): boolean =>
  UNNAMED_INDEX.test(element.name) &&
  element.type === 'INT64' &&
  element.logical_type?.type !== 'TIMESTAMP' &&
  !frequency &&
  !ticksPerSecond;

/** pandas writes a name of two rows as ('height', 'mean'). */
function nameOf({ element: { name } }: Field): string {
  if (UNNAMED_INDEX.test(name)) return ROW_NAME;
  return /^\('.*'\)$/.test(name) ? name.slice(2, -2).split("', '").join(' ').trim() : name;
}

export async function readParquet(source: ByteSource, settings: ImportSettings): Promise<Imported> {
  const file: AsyncBuffer = {
    byteLength: source.size,
    slice: (start, end) => bytesOf(source, start, end).buffer,
  };
  const { metadata, fields: all, nested } = await contentsOf(file).catch(unreadable);
  const fields = all.filter((field) => settings.rowNames === false || !holdsRowNumbers(field));
  const ranges = namedRanges(metadata);
  const header = [...fields.map(nameOf), ...ranges.map(({ name }) => name)];
  const names = headerNames(header, header.length);
  const rowCount = Number(metadata.num_rows);
  checkShape(rowCount, header.length);

  const notices: Notice[] =
    fields.length < all.length ? [rowNumbersNotice('The file marks it as an index')] : [];
  const message = `Columns of lists or records were left out: ${listText(nested)}.`;
  if (nested.length) notices.push({ code: 'nested-columns', message });
  const stored = new Map<string, StoredColumn>();
  const choices: ColumnChoice[] = [];
  for (const [position, field] of fields.entries()) {
    checkpoint({ label: 'Reading the data', fraction: position / fields.length });
    const name = names[position];
    const own = choiceFor(name, settings);
    const column = await readColumn(file, metadata, field, own).catch(unreadable);
    stored.set(name, column);
    const { choice, notice } = declaredChoice(own, field, column.cells);
    if (choice) choices.push(choice);
    if (notice && !own.kind) notices.push(notice);
  }
  const columns = [
    ...Array.from(stored.values(), ({ cells }) => cells),
    ...ranges.map(({ start, step }) => cellsFrom(rowCount, (row) => start + step * row)),
  ];
  const chosen = mergeSettings({ columns: choices }, { ...settings, keepNotes: true });
  const read = assemble({ header, columns, rowCount, hints: {}, notices }, chosen);
  const ordered = read.table.columns.map((column) => inOrder(column, stored.get(column.name)?.levels ?? []));
  return { ...read, table: createTable(ordered, rowCount), format: 'parquet', found: {} };
}
