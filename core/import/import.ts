import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { InputError } from '../notice/notice';
import type { Imported } from './assemble';
import { decode } from './encoding';
import { FIRST_BYTES, formatOf } from './format';
import { checkFileSize } from './limits';
import type { ImportSettings } from './settings';
import { type ByteSource, bytesOf, sourceOf } from './source';
import { readText } from './text/read-text';

/** For pastes, examples and tests. */
export function importText(text: string, settings: ImportSettings = {}): Imported {
  return readText(sourceOf(utf8fromStringLoose(text)), settings);
}

/** The format is told from the first bytes. The libraries for workbooks, Parquet and statistics packages load only when needed. */
export async function importSource(
  source: ByteSource,
  fileName: string,
  settings: ImportSettings = {},
): Promise<Imported> {
  checkFileSize(source.size);
  const format = formatOf(bytesOf(source, 0, FIRST_BYTES), fileName);
  if (format === 'workbook') return (await import('./workbook/read-workbook')).readWorkbook(source, settings);
  if (format === 'package')
    return (await import('./packages/read-package')).readPackage(source, fileName, settings);
  if (settings.sheet !== undefined || settings.range !== undefined)
    throw new InputError(`A sheet or range can be chosen only in a workbook, and ${fileName} is not one.`);
  if (format === 'parquet') return (await import('./parquet/read-parquet')).readParquet(source, settings);
  const encoding = settings.encoding ?? (format === 'utf-16' ? format : undefined);
  const text = encoding ? sourceOf(utf8fromStringLoose(await decode(source, encoding))) : source;
  return readText(text, settings, /\.(tsv|tab)$/i.test(fileName));
}

export type Outline = Partial<Pick<Imported, 'sheets' | 'format'>>;

/** The choices that a file which could not be read still offers. Throws if no setting could help. */
export async function outlineOf(source: ByteSource, fileName: string): Promise<Outline> {
  checkFileSize(source.size);
  const format = formatOf(bytesOf(source, 0, FIRST_BYTES), fileName);
  if (format === 'parquet' || !source.size) throw new InputError(`No setting makes ${fileName} readable.`);
  if (format === 'package')
    return { format, sheets: await (await import('./packages/read-package')).tablesOf(source, fileName) };
  return format === 'workbook'
    ? { sheets: (await (await import('./workbook/book')).bookOf(source)).sheets.map(({ name }) => name) }
    : {};
}
