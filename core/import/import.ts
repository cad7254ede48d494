import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { InputError } from '../notice/notice';
import type { Imported } from './assemble';
import { formatOf } from './format';
import { checkFileSize, MOST_UNPACKED_BYTES } from './limits';
import type { ImportSettings } from './settings';
import { type ByteSource, bytesOf, sourceOf } from './source';
import { readText } from './text/read-text';

/** For pastes, examples and tests. */
export function importText(text: string, settings: ImportSettings = {}): Imported {
  return readText(sourceOf(utf8fromStringLoose(text)), settings);
}

async function decode(source: ByteSource, encoding: string): Promise<string> {
  const { legacyHookDecode, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  if (!normalizeEncoding(encoding)) throw new InputError(`There is no text encoding named ${encoding}.`);
  if (source.size > MOST_UNPACKED_BYTES)
    throw new InputError('Text of over 500 MB must be in UTF-8 or Windows-1252. Save it again as UTF-8.');
  return legacyHookDecode(bytesOf(source), encoding);
}

/** The format is told from the first bytes. The libraries for workbooks and Parquet load only when needed. */
export async function importSource(
  source: ByteSource,
  fileName: string,
  settings: ImportSettings = {},
): Promise<Imported> {
  checkFileSize(source.size);
  const format = formatOf(bytesOf(source, 0, 512), fileName);
  if (format === 'workbook') return (await import('./workbook')).readWorkbook(source, settings);
  if (settings.sheet !== undefined || settings.range !== undefined)
    throw new InputError(`A sheet or range can be chosen only in a workbook, and ${fileName} is not one.`);
  if (format === 'parquet') return (await import('./parquet')).readParquet(source, settings);
  const encoding = settings.encoding ?? (format === 'utf-16' ? format : undefined);
  return encoding ? importText(await decode(source, encoding), settings) : readText(source, settings);
}

/** The choices that a file which could not be read still offers. Throws if no setting could help. */
export async function outlineOf(source: ByteSource, fileName: string): Promise<Pick<Imported, 'sheets'>> {
  checkFileSize(source.size);
  const format = formatOf(bytesOf(source, 0, 512), fileName);
  if (format === 'parquet' || !source.size) throw new InputError(`No setting makes ${fileName} readable.`);
  return format === 'workbook'
    ? { sheets: (await (await import('./workbook')).bookOf(source)).SheetNames }
    : {};
}
