import { type FileEntry, Reader, ZipReader } from '@zip.js/zip.js';
import { InputError } from '../../notice/notice';
import { checkpoint } from '../../runtime/host';
import { MOST_UNPACKED_BYTES } from '../limits';
import { type ByteSource, bytesOf } from '../source';
import { checkRepeats } from './repeats';

/** Enough to hold a sheet's closing tag. */
const ENDING_BYTES = 64;

/** A zip's files, by their paths in lower case. */
export type Archive = Map<string, FileEntry>;

function damaged(error: unknown): never {
  if (error instanceof InputError) throw error;
  throw new InputError('The workbook is damaged or cut short. Save or download it again.');
}

class SourceReader extends Reader<ByteSource> {
  constructor(private readonly source: ByteSource) {
    super(source);
    this.size = source.size;
  }

  override readUint8Array(start: number, length: number): Promise<Uint8Array> {
    return Promise.resolve(bytesOf(this.source, start, start + length));
  }
}

/** Reads only the zip's directory. Empty for a file that is no zip. */
export async function archiveOf(source: ByteSource): Promise<Archive> {
  const isZip = String.fromCharCode(...bytesOf(source, 0, 2)) === 'PK';
  const entries = isZip ? await new ZipReader(new SourceReader(source)).getEntries().catch(damaged) : [];
  const files = entries.filter((entry) => !entry.directory);
  return new Map(files.map((entry) => [entry.filename.replaceAll('\\', '/').toLowerCase(), entry]));
}

export function checkUnpackedSize(bytes: number, most = MOST_UNPACKED_BYTES): void {
  if (bytes > most)
    throw new InputError(
      `The workbook unpacks to ${Math.round(bytes / 1e6)} MB, and the limit is ${most / 1e6} MB. Save the sheet as CSV, which can be 2 GB.`,
    );
}

/** Hands over a file in pieces, until `take` throws. Fails at a wrong checksum, or as soon as it outgrows its stated size. */
export async function unpack(entry: FileEntry, take: (piece: Uint8Array) => void): Promise<void> {
  let stop: { reason: unknown } | undefined;
  function write(piece: Uint8Array): void {
    try {
      take(piece);
    } catch (reason) {
      stop = { reason };
      throw reason;
    }
  }
  await entry
    .getData(new WritableStream({ write }), { useWebWorkers: false, checkCrc32: true })
    .catch((error) => {
      if (stop) throw stop.reason;
      damaged(error);
    });
}

/** For a workbook that will be read whole. Refuses one that is too large, before any of it is held unpacked. */
export async function checkArchive(archive: Archive, fileSize: number): Promise<{ hasCutSheet: boolean }> {
  const unpackedSize = [...archive.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  checkUnpackedSize(Math.max(fileSize, unpackedSize));
  let hasCutSheet = false;
  for (const [path, entry] of archive) {
    const decoder = new TextDecoder();
    const holdsRepeats = path === 'content.xml';
    let text = '';
    await unpack(entry, (piece) => {
      checkpoint();
      if (holdsRepeats) text += decoder.decode(piece, { stream: true });
      else text = (text + decoder.decode(piece.subarray(-ENDING_BYTES))).slice(-ENDING_BYTES);
    });
    if (holdsRepeats) checkRepeats(text);
    const isSheet = /^xl\/worksheets\/[^/]+\.xml$/.test(path);
    hasCutSheet ||= isSheet && !/worksheet\s*>|<\/(\w+:)?sheetData>/.test(text);
  }
  return { hasCutSheet };
}
