import { Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { InputError } from '../../notice/notice';
import { MOST_UNPACKED_BYTES } from '../limits';

/** Enough to hold a sheet's closing tag. */
const ENDING_BYTES = 64;

function damaged(): never {
  throw new InputError('The workbook is damaged or cut short. Save or download it again.');
}

/** Refuses a workbook that is too large, from its zip directory and before any of it is held unpacked. */
export async function checkArchive(bytes: Uint8Array): Promise<{ hasCutSheet: boolean }> {
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b;
  const entries = isZip ? await new ZipReader(new Uint8ArrayReader(bytes)).getEntries().catch(damaged) : [];
  const size = Math.max(
    bytes.length,
    entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
  );
  if (size > MOST_UNPACKED_BYTES)
    throw new InputError(
      `The workbook unpacks to ${Math.round(size / 1e6)} MB, and the limit is 500 MB. Save the sheet as CSV, which can be 2 GB.`,
    );
  let hasCutSheet = false;
  for (const entry of entries) {
    if (entry.directory) continue;
    let ending: number[] = [];
    const write = (chunk: Uint8Array): void => {
      ending = [...ending, ...chunk.subarray(-ENDING_BYTES)].slice(-ENDING_BYTES);
    };
    // Unpacking fails as soon as an entry outgrows its stated size.
    await entry
      .getData(new WritableStream({ write }), { useWebWorkers: false, checkCrc32: true })
      .catch(damaged);
    const isSheet = /^xl\/worksheets\/[^/]+\.xml$/.test(entry.filename);
    hasCutSheet ||= isSheet && !/worksheet\s*>|<\/(\w+:)?sheetData>/.test(String.fromCharCode(...ending));
  }
  return { hasCutSheet };
}
