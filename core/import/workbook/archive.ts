import { type FileEntry, Reader, ZipReader } from '@zip.js/zip.js';
import { InputError } from '../../notice/notice';
import { checkpoint, inflated } from '../../runtime/host';
import { MOST_UNPACKED_BYTES } from '../limits';
import { type ByteSource, bytesOf } from '../source';
import { checkRepeats } from './repeats';

/** Enough to hold a sheet's closing tag. */
const ENDING_BYTES = 64;

const DEFLATE = 8;
const PIECE_BYTES = 2 ** 18;
const LOCAL_HEADER_BYTES = 30;

/** A file in a zip. */
export interface Part {
  /** Once unpacked, as the directory states it. */
  size: number;
  entry: FileEntry;
  source: ByteSource;
}

/** By their paths in lower case. */
export type Archive = Map<string, Part>;

function damaged(error?: unknown): never {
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
  return new Map(
    files.map((entry) => [
      entry.filename.replaceAll('\\', '/').toLowerCase(),
      { size: entry.uncompressedSize, entry, source },
    ]),
  );
}

export function checkUnpackedSize(bytes: number, most = MOST_UNPACKED_BYTES): void {
  if (bytes > most)
    throw new InputError(
      `The workbook unpacks to ${Math.round(bytes / 1e6)} MB, and the limit is ${most / 1e6} MB. Save the sheet as CSV, which can be 2 GB.`,
    );
}

/** A deflated file between gzip's header and trailer, so that zlib verifies its checksum and size. */
function* asGzip({ size, entry, source }: Part): Generator<Uint8Array> {
  const header = new DataView(bytesOf(source, entry.offset, entry.offset + LOCAL_HEADER_BYTES).buffer);
  const start = entry.offset + LOCAL_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  const end = Math.min(start + entry.compressedSize, source.size);
  yield Uint8Array.of(0x1f, 0x8b, DEFLATE, 0, 0, 0, 0, 0, 0, 0);
  for (let at = start; at < end; at += PIECE_BYTES)
    yield bytesOf(source, at, Math.min(at + PIECE_BYTES, end));
  yield new Uint8Array(Uint32Array.of(entry.crc32 ?? 0, size).buffer);
}

/** Hands over a file in pieces, until `take` throws. Fails at a wrong checksum, or as soon as it outgrows its stated size. */
export async function unpack(part: Part, take: (piece: Uint8Array) => void): Promise<void> {
  const { size, entry } = part;
  let done = 0;
  let isTaking = false;
  function write(piece: Uint8Array): void {
    if ((done += piece.length) > size) damaged();
    isTaking = true;
    take(piece);
    isTaking = false;
  }
  try {
    // The host's zlib is quicker than the zip library's streams.
    if (size > PIECE_BYTES && entry.compressionMethod === DEFLATE)
      for await (const piece of inflated(asGzip(part), 'gzip')) write(piece);
    else await entry.getData(new WritableStream({ write }), { useWebWorkers: false, checkCrc32: true });
  } catch (error) {
    if (isTaking) throw error;
    damaged(error);
  }
}

/** For a workbook that will be read whole. Refuses one that is too large, before any of it is held unpacked. */
export async function checkArchive(archive: Archive, fileSize: number): Promise<{ hasCutSheet: boolean }> {
  const unpackedSize = [...archive.values()].reduce((sum, { size }) => sum + size, 0);
  checkUnpackedSize(Math.max(fileSize, unpackedSize));
  let hasCutSheet = false;
  for (const [path, part] of archive) {
    const decoder = new TextDecoder();
    const holdsRepeats = path === 'content.xml';
    let text = '';
    await unpack(part, (piece) => {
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
