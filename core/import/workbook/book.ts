import sniffEncoding from 'html-encoding-sniffer';
import isUtf8 from 'isutf8';
import { decode } from '../encoding';
import { isArchive, wideEncodingOf } from '../format';
import { bytesOf, type ByteSource, sourceOf } from '../source';
import { archiveOf, checkArchive } from './archive';
import type { Book } from './grid';
import { libraryBook } from './library';
import { reportReading } from './progress';
import { checkRepeats } from './repeats';
import { type ReadParts, streamedBook } from './xlsx/streamed-book';

interface Kept {
  key: string;
  whole?: Book;
  parts: ReadParts;
}

/** What has been read of the latest workbook, for the next change of settings. Cancelled work leaves nothing here. */
let latest: Kept | undefined;

async function markupBook(bytes: Uint8Array, chosen?: string): Promise<Book> {
  const encoding =
    chosen ??
    wideEncodingOf(bytes) ??
    sniffEncoding(bytes, { defaultEncoding: isUtf8(bytes) ? 'utf-8' : 'windows-1252' });
  const text = await decode(sourceOf(bytes), encoding);
  if (!/<(\w+:)?Workbook[\s>]|<office:document\b/.test(text)) return (await import('./html')).htmlBook(text);
  checkRepeats(text);
  return libraryBook(text.trimStart());
}

/** The book may go on reading from `source`, so it lasts only as long as that does. */
export async function bookOf(source: ByteSource, encoding?: string): Promise<Book> {
  reportReading('texts', 0);
  const key = JSON.stringify([source.identity, encoding]);
  const kept: Kept = latest?.key === key ? latest : { key, parts: { grids: new Map() } };
  latest = source.identity === undefined ? undefined : kept;
  if (kept.whole) return kept.whole;
  if (!isArchive(bytesOf(source, 0, 4))) return (kept.whole = await markupBook(bytesOf(source), encoding));
  const archive = await archiveOf(source);
  const streamed = await streamedBook(archive, kept.parts);
  if (streamed) return streamed;
  const { hasCutSheet } = await checkArchive(archive, source.size);
  return (kept.whole = libraryBook(bytesOf(source), hasCutSheet));
}
