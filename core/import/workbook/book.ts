import { type CellObject, type ParsingOptions, read, type WorkBook } from '@e965/xlsx';
import sniffEncoding from 'html-encoding-sniffer';
import isUtf8 from 'isutf8';
import { InputError } from '../../notice/notice';
import { checkpoint } from '../../runtime/host';
import { remember } from '../../runtime/remember';
import { decode } from '../encoding';
import { isArchive } from '../format';
import { bytesOf, type ByteSource, sourceOf } from '../source';
import { checkArchive } from './archive';
import { htmlBook } from './html';

export type Row = (CellObject | undefined)[];

export interface Book extends WorkBook {
  /** The sheets that are listed but could not be read. */
  damaged: string[];
  /** For each table of a page: how many rows its thead ends after. */
  headRows?: Map<string, number>;
}

export const rowsOf = (book: WorkBook, sheet: string): Row[] => book.Sheets[sheet]?.['!data'] ?? [];

export const isFilled = (cell?: CellObject): boolean =>
  cell !== undefined && (cell.f !== undefined || (cell.t !== 'z' && cell.v !== undefined && cell.v !== ''));

function parse(data: Uint8Array | string, options: ParsingOptions = {}): WorkBook {
  try {
    // Without stubs, a formula that has no stored value is dropped.
    return read(data, {
      dense: true,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      sheetStubs: true,
      ...options,
    });
  } catch (error) {
    const isLocked = /password|encrypt/i.test((error as Error).message);
    throw new InputError(
      isLocked
        ? 'The workbook is protected by a password. Save a copy without one.'
        : 'The file is damaged or is not a workbook. Save it again as xlsx or CSV.',
    );
  }
}

/** The library knows East Asian built-in date formats only when it writes out every cell, which is slow. */
const hasUnknownFormats = (book: WorkBook): boolean =>
  book.bookType !== 'ods' &&
  book.SheetNames.some((name) =>
    rowsOf(book, name).some((row) => row.some((cell) => cell?.t === 'n' && cell.z === undefined)),
  );

async function archivedBook(bytes: Uint8Array): Promise<Book> {
  const { hasCutSheet } = await checkArchive(bytes);
  const quick = parse(bytes);
  const book = hasUnknownFormats(quick) ? parse(bytes, { cellText: true }) : quick;
  // The library drops a sheet that it fails on, and finds no rows in one that is cut short.
  const damaged = book.SheetNames.filter(
    (name) => !book.Sheets[name] || (hasCutSheet && !rowsOf(book, name).length),
  );
  return { ...book, damaged };
}

async function markupBook(bytes: Uint8Array, chosen?: string): Promise<Book> {
  const encoding =
    chosen ?? sniffEncoding(bytes, { defaultEncoding: isUtf8(bytes) ? 'utf-8' : 'windows-1252' });
  const text = await decode(sourceOf(bytes), encoding);
  const isSpreadsheet = /<(\w+:)?Workbook[\s>]|<office:document\b/.test(text);
  return { ...(isSpreadsheet ? parse(text.trimStart(), { type: 'string' }) : htmlBook(text)), damaged: [] };
}

export function bookOf(source: ByteSource, encoding?: string): Promise<Book> {
  checkpoint({ label: 'Reading the workbook', fraction: 0 });
  const load = (bytes = bytesOf(source)): Promise<Book> =>
    isArchive(bytes) ? archivedBook(bytes) : markupBook(bytes, encoding);
  return source.identity === undefined ? load() : remember(bookOf, [source.identity, encoding], load);
}
